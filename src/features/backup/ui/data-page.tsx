import { Download } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { download } from '@/kit/download';
import { invoke } from '@/kit/engine';
import { FileButton } from '@/kit/file-button';
import { formatSize } from '@/kit/format-size';
import { describeFailure, isStringKey, t } from '@/kit/i18n';
import { Section } from '@/kit/page';
import { MirrorSection } from './mirror-section';
import { RestoreSection } from './restore-section';
import { useTransfer, type Outcome } from './transfer';

async function exportBackup(): Promise<Outcome> {
  const file = await invoke('export_backup', {});
  download(file);
  return { tone: 'plain', text: t('backup.exported', { name: file.name, size: formatSize(file.size) }) };
}

async function importBackup(file: File): Promise<Outcome> {
  return { tone: 'plain', text: t('backup.imported', { ...(await invoke('import_backup', { file })) }) };
}

async function importChats(files: File[]): Promise<Outcome> {
  const { skipped, failures, ...counts } = await invoke('import_chats', { files });
  const leftOut = Object.entries(skipped).map(([kind, count]) => {
    const key = `import.skipped.${kind}`;
    return isStringKey(key) ? t(key, { count }) : kind;
  });
  const lines = [
    t('import.done', counts),
    ...(leftOut.length > 0 ? [t('import.skipped', { list: leftOut.join('; ') })] : []),
    ...failures.slice(0, 20).map(({ name, failure }) => `${name}: ${describeFailure(failure)}`),
  ];
  return { tone: failures.length > 0 ? 'warn' : 'plain', text: lines.join('\n') };
}

interface StorageState extends StorageEstimate {
  persisted: boolean;
}

async function readStorage(): Promise<StorageState> {
  return { ...(await navigator.storage.estimate()), persisted: await navigator.storage.persisted() };
}

function StorageSection(): ReactElement | null {
  const [storage, setStorage] = useState<StorageState>();
  const [refused, setRefused] = useState(false);
  useEffect(() => void attempt(() => readStorage().then(setStorage)), []);
  if (!storage) return null;
  const { usage = 0, quota = 0, persisted } = storage;
  async function persist(): Promise<void> {
    setRefused(!(await navigator.storage.persist()));
    setStorage(await readStorage());
  }
  return (
    <Section
      title={t('storage.title')}
      hint={t(persisted ? 'storage.persisted' : refused ? 'storage.refused' : 'storage.evictable')}
    >
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p>{t('storage.use', { used: formatSize(usage), quota: formatSize(quota) })}</p>
        {!persisted && <Button onClick={() => attempt(persist)}>{t('storage.persist')}</Button>}
      </div>
    </Section>
  );
}

export function DataPage(): ReactElement {
  const backup = useTransfer();
  const chats = useTransfer();
  const busy = backup.busy || chats.busy;
  return (
    <>
      {!backup.busy && <RestoreSection />}
      <MirrorSection />
      <Section title={t('backup.title')} hint={t('backup.hint')}>
        <div className="flex flex-wrap gap-2">
          <Button icon={Download} disabled={busy} onClick={() => backup.start(exportBackup)}>
            {t('backup.export')}
          </Button>
          <FileButton
            label={t('backup.import')}
            accept=".zip"
            disabled={busy}
            onFiles={([file]) => backup.start(() => importBackup(file))}
          />
        </div>
        {backup.view}
      </Section>
      <Section title={t('import.title')} hint={t('import.hint')}>
        <FileButton
          label={t('import.choose')}
          accept=".zip,.json,.jsonl,.zst"
          multiple
          disabled={busy}
          onFiles={(files) => chats.start(() => importChats(files))}
        />
        {chats.view}
      </Section>
      <StorageSection key={String(busy)} />
    </>
  );
}
