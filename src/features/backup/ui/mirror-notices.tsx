import { HardDrive } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { Link } from 'react-router';
import { attempt } from '@/kit/attempt';
import { Button, buttonClass } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { describeFailure, formatTime, t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { useDevice } from '@/kit/use-device';

/** Above every screen, for as long as the mirror cannot be written. */
export function MirrorFault(): ReactElement | null {
  const mirror = useDevice('mirror');
  const failure = useDevice('mirrorStatus')?.failure;
  if (!mirror || !failure) return null;
  const reconnect = async (): Promise<void> => {
    await mirror.handle.requestPermission({ mode: 'readwrite' });
    await invoke('sync_mirror', {});
  };
  return (
    <div className="border-b p-2">
      <Notice tone="warn" text={t('mirror.failing', { cause: describeFailure(failure) })}>
        {failure.code === 'lapsed_grant' ? (
          <Button variant="primary" onClick={() => attempt(reconnect)}>
            {t('mirror.reconnect')}
          </Button>
        ) : (
          <Link to="/settings/data" className={buttonClass()}>
            {t('settings.data')}
          </Link>
        )}
      </Notice>
    </div>
  );
}

/** Under a list of chats that has any: whether they exist anywhere but in this browser. */
export function MirrorLink(): ReactElement {
  const status = useDevice('mirrorStatus');
  // Now there is something to lose. The Data page shows the browser's answer.
  useEffect(() => void navigator.storage.persist(), []);
  const troubled = Boolean(status?.failure || status?.skipped.length);
  return (
    <Link
      to="/settings/data"
      className={`flex items-center gap-2 border-t px-4 py-2 text-xs hover:bg-hover ${troubled ? 'text-warn' : 'text-muted'}`}
    >
      <HardDrive className="size-3.5" />
      <span className="truncate">
        {troubled
          ? t('mirror.troubled')
          : status?.mirroredAt
            ? t('mirror.last', { time: formatTime(status.mirroredAt) })
            : t('mirror.off')}
      </span>
    </Link>
  );
}
