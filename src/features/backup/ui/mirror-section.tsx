import { useLiveQuery } from 'dexie-react-hooks';
import { Folder, FolderOpen } from 'lucide-react';
import type { DragEvent, ReactElement } from 'react';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { canPickFolders, droppedDirectory, pickDirectory } from '@/kit/folders/access';
import { describeFailure, formatTime, t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { Section } from '@/kit/page';
import { Spinner } from '@/kit/states';
import { useDevice } from '@/kit/use-device';
import { useTask } from '@/kit/use-task';

async function startMirror(choosing: Promise<FileSystemDirectoryHandle | null>): Promise<void> {
  const handle = await choosing;
  if (!handle) return;
  await handle.requestPermission({ mode: 'readwrite' });
  await invoke('start_mirror', { handle });
}

function MirrorState({ name, busy }: { name: string; busy: boolean }): ReactElement {
  const status = useDevice('mirrorStatus');
  const waiting = useLiveQuery(() => db.changes.count());
  const chats = useLiveQuery(async () => (busy ? db.chats.count() : undefined), [busy]);
  const facts = [
    chats === undefined
      ? status?.mirroredAt && t('mirror.last', { time: formatTime(status.mirroredAt) })
      : t('mirror.working', { count: chats }),
    waiting === 0 && !busy ? t('mirror.current') : waiting && t('mirror.waiting', { count: waiting }),
  ];
  return (
    <>
      <p className="flex flex-wrap items-center gap-2">
        {busy ? <Spinner /> : <Folder className="text-muted" />}
        <span className="font-medium">{name}</span>
        <span role="status" className="text-muted">
          {facts.filter(Boolean).join(' · ')}
        </span>
      </p>
      {status && status.skipped.length > 0 && (
        <Notice
          tone="warn"
          text={[
            t('mirror.skipped', { count: status.skipped.length }),
            ...new Set(status.skipped.slice(0, 5).map(({ failure }) => describeFailure(failure))),
          ].join('\n')}
        />
      )}
    </>
  );
}

export function MirrorSection(): ReactElement {
  const mirror = useDevice('mirror');
  const [busy, start] = useTask();
  const onDrop = ({ dataTransfer }: DragEvent): void =>
    start(() => startMirror(droppedDirectory(dataTransfer)));
  return (
    <div onDrop={onDrop}>
      <Section title={t('mirror.title')} hint={t('mirror.hint')}>
        {mirror && <MirrorState name={mirror.name} busy={busy} />}
        {canPickFolders ? (
          <div className="flex flex-wrap items-center gap-2">
            <Button
              variant={mirror ? 'plain' : 'primary'}
              icon={FolderOpen}
              disabled={busy}
              onClick={() => start(() => startMirror(pickDirectory(true)))}
            >
              {t(mirror ? 'mirror.change' : 'mirror.choose')}
            </Button>
            {mirror ? (
              <>
                <Button disabled={busy} onClick={() => start(() => invoke('sync_mirror', {}))}>
                  {t('mirror.syncNow')}
                </Button>
                <Button
                  variant="ghost"
                  disabled={busy}
                  onClick={() => start(() => invoke('stop_mirror', {}))}
                >
                  {t('mirror.turnOff')}
                </Button>
              </>
            ) : (
              <span className="text-muted">{t('mirror.orDrop')}</span>
            )}
          </div>
        ) : (
          <Notice text={t('mirror.noPicker')} />
        )}
      </Section>
    </div>
  );
}
