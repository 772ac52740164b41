import { useLiveQuery } from 'dexie-react-hooks';
import { RefreshCw } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { EmptyState, Spinner } from '@/kit/states';
import { installUpdate, useUpdate } from '@/kit/versions';

function InstallButton({ label, disabled }: { label: string; disabled?: boolean }): ReactElement {
  // The new version may first have to be downloaded.
  const [installing, setInstalling] = useState(false);
  return (
    <Button
      variant="primary"
      disabled={disabled || installing}
      onClick={() => (setInstalling(true), void installUpdate())}
    >
      {installing && <Spinner />}
      {label}
    </Button>
  );
}

export function UpdateNotice(): ReactElement | null {
  const { ready, needed } = useUpdate();
  const running = useLiveQuery(() => db.runs.where('state.status').equals('running').count());
  if (!ready) return null;
  return (
    <div className="border-b p-2">
      <Notice
        tone={needed ? 'warn' : 'accent'}
        text={t(needed ? 'update.needed' : running ? 'update.afterRun' : 'update.ready')}
      >
        {/* Once it is needed, a running chat may be waiting for it, as for a sub-agent that has paused. */}
        <InstallButton label={t('update.install')} disabled={!needed && running !== 0} />
      </Notice>
    </div>
  );
}

/** In place of the whole app. */
export function Outdated(): ReactElement {
  return (
    <main className="flex h-dvh">
      <EmptyState icon={RefreshCw} title={t('outdated.title')} text={t('outdated.text')}>
        <InstallButton label={t('common.reload')} />
      </EmptyState>
    </main>
  );
}
