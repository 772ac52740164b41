import { useLiveQuery } from 'dexie-react-hooks';
import { useEffect, useState, type ReactElement } from 'react';
import { toFailure, type Failure } from '@/base/errors';
import { canRunModels, hasGraphicsCard, threadCount } from '@/core/models/device/abilities';
import { readModelFiles } from '@/core/models/device/files';
import { OFFERED } from '@/core/models/device/offered';
import { DEVICE_PROVIDER } from '@/core/models/records';
import { attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { FileButton } from '@/kit/file-button';
import { describeFailure, t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { Loading } from '@/kit/states';
import { useDevice } from '@/kit/use-device';
import { DeviceOptions } from './device-options';
import { keepStorage, ModelRow } from './model-row';

/** Gets, lists and removes the models that run in the browser. For the first run and for Settings. */
export function DeviceModels(): ReactElement {
  const stored = useLiveQuery(async () => ({
    files: (await readModelFiles(db)).filter(({ status }) => status !== 'removing'),
    listed: (await db.providers.get(DEVICE_PROVIDER))?.models.map(({ id }) => id) ?? [],
  }));
  const options = useDevice('modelOptions');
  const [hasCard, setHasCard] = useState<boolean>();
  const [more, setMore] = useState(false);
  const [failure, setFailure] = useState<Failure>();
  useEffect(() => void attempt(() => hasGraphicsCard().then(setHasCard)), []);
  if (!canRunModels()) return <Notice tone="warn" text={t('errors.device_unsupported')} />;
  if (!stored || options === undefined || hasCard === undefined) return <Loading />;

  const { files, listed } = stored;
  const onCard = hasCard && !options?.processorOnly;
  const advised = OFFERED.find(({ role }) => role === (onCard ? 'ablest' : 'smallest'));
  const names = new Set([...[...OFFERED, ...files].map(({ name }) => name), ...listed]);
  async function reporting(work: Promise<unknown>): Promise<boolean> {
    setFailure(undefined);
    return work.then(
      () => true,
      (error: unknown) => {
        setFailure(toFailure(error));
        return false;
      },
    );
  }

  return (
    <div className="space-y-3">
      <p className="text-muted">
        {t('device.honest')} {onCard ? t('device.onCard') : t('device.onProcessor', { count: threadCount() })}
      </p>
      <ul className="divide-y rounded-lg border bg-raised">
        {[...names].map((name) => (
          <ModelRow
            key={name}
            name={name}
            recommended={name === advised?.name}
            file={files.find((file) => file.name === name)}
            offered={OFFERED.find((model) => model.name === name)}
          />
        ))}
      </ul>
      <div className="flex flex-wrap gap-2">
        <FileButton
          label={t('device.openFile')}
          accept=".gguf"
          disabled={false}
          onFiles={([file]) => {
            keepStorage();
            void reporting(invoke('import_device_model', { file }));
          }}
        />
        <Button variant="ghost" aria-expanded={more} onClick={() => setMore(!more)}>
          {t('device.more')}
        </Button>
      </div>
      {more && <DeviceOptions options={options ?? {}} hasCard={hasCard} reporting={reporting} />}
      {failure && <Notice tone="bad" text={describeFailure(failure)} />}
    </div>
  );
}
