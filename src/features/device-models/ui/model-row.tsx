import { Download, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { OfferedModel } from '@/core/models/device/offered';
import { DEVICE_PROVIDER, type ModelFile } from '@/core/models/records';
import { act, attempt } from '@/kit/attempt';
import { Badge } from '@/kit/badge';
import { Button, IconButton } from '@/kit/button';
import { ConfirmDialog } from '@/kit/confirm-dialog';
import { useSettings } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { formatSize } from '@/kit/format-size';
import { describeFailure, t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { ProgressBar } from '@/kit/progress-bar';
import { useTask } from '@/kit/use-task';

/** Asks the browser not to evict gigabytes that took long to fetch. It may refuse, which stops nothing. */
export function keepStorage(): void {
  void attempt(() => navigator.storage.persist());
}

/** It asks, since the only undo is another download. */
function RemoveButton({ name }: { name: string }): ReactElement {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <IconButton icon={Trash2} label={t('device.remove', { name })} onClick={() => setAsking(true)} />
      {asking && (
        <ConfirmDialog
          title={t('device.remove', { name })}
          text={t('device.removeText')}
          label={t('common.remove')}
          onConfirm={() => invoke('remove_device_model', { name })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

function Actions({ name, file, offered, recommended }: ModelRowProps): ReactElement {
  const chosen = useSettings()?.defaultModel;
  const [starting, start] = useTask();
  if (!file && offered) {
    const download = (): void => {
      keepStorage();
      start(() => invoke('download_device_model', { link: offered.link }));
    };
    return (
      <Button
        variant={recommended ? 'primary' : 'plain'}
        icon={Download}
        disabled={starting}
        onClick={download}
      >
        {t('device.download')}
      </Button>
    );
  }
  if (!file) return <RemoveButton name={name} />;
  if (file.status !== 'ready') {
    const canRetry = file.status === 'failed' && (file.link || file.received === file.bytes);
    return (
      <>
        {canRetry && (
          <Button onClick={() => act('retry_device_model', { name })}>{t('common.tryAgain')}</Button>
        )}
        <Button onClick={() => act('remove_device_model', { name })}>
          {t(file.status === 'failed' ? 'common.remove' : 'common.cancel')}
        </Button>
      </>
    );
  }
  return (
    <>
      {chosen?.providerId === DEVICE_PROVIDER && chosen.model === name ? (
        <Badge tone="accent">{t('providers.default')}</Badge>
      ) : (
        <Button onClick={() => act('choose_device_model', { name })}>{t('providers.makeDefault')}</Button>
      )}
      <RemoveButton name={name} />
    </>
  );
}

function stateOf({ file, offered }: ModelRowProps): string {
  if (!file) return offered ? t(`device.role.${offered.role}`) : t('device.elsewhere');
  if (file.status === 'ready') return t(file.tools ? 'device.ready' : 'device.noTools');
  if (file.status === 'checking') return t('device.checking');
  const done = formatSize(file.received);
  if (file.status === 'failed') return t('device.failed');
  return file.bytes ? t('device.progress', { done, all: formatSize(file.bytes) }) : done;
}

interface ModelRowProps {
  name: string;
  file?: ModelFile;
  offered?: OfferedModel;
  recommended: boolean;
}

export function ModelRow(props: ModelRowProps): ReactElement {
  const { name, file, offered, recommended } = props;
  const bytes = file?.bytes || offered?.bytes;
  return (
    <li aria-label={name} className="space-y-2 px-3 py-2.5">
      <div className="flex items-center gap-2">
        <div className="min-w-0 flex-1">
          <p className="flex flex-wrap items-baseline gap-x-2">
            <span className="font-medium wrap-anywhere">{name}</span>
            {bytes !== undefined && <span className="text-xs text-muted">{formatSize(bytes)}</span>}
            {recommended && !file && <Badge tone="accent">{t('device.recommended')}</Badge>}
          </p>
          <p className="text-xs text-muted tabular-nums">{stateOf(props)}</p>
        </div>
        <Actions {...props} />
      </div>
      {(file?.status === 'fetching' || file?.status === 'checking') && (
        <ProgressBar
          label={t('transfer.progress')}
          share={file.status === 'fetching' && file.bytes ? file.received / file.bytes : undefined}
        />
      )}
      {file?.failure && <Notice tone="bad" text={describeFailure(file.failure)} />}
    </li>
  );
}
