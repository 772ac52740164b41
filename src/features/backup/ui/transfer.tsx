import { useState, type ReactElement } from 'react';
import { toFailure } from '@/base/errors';
import { act } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { describeFailure, t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { ProgressBar } from '@/kit/progress-bar';
import { useDevice } from '@/kit/use-device';
import { useTask } from '@/kit/use-task';

export interface Outcome {
  tone: 'plain' | 'warn' | 'bad';
  text: string;
}

function Progress(): ReactElement {
  const share = useDevice('transfer')?.share;
  return (
    <div className="flex items-center gap-3">
      <ProgressBar label={t('transfer.progress')} share={share || undefined} />
      <Button onClick={() => act('cancel_transfer', {})}>{t('common.cancel')}</Button>
    </div>
  );
}

interface Transfer {
  busy: boolean;
  start: (work: () => Promise<Outcome>) => void;
  /** The progress while it runs, and then how it went. */
  view: ReactElement | null;
}

export function useTransfer(): Transfer {
  const [busy, startTask] = useTask();
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  function onError(error: unknown): void {
    const failure = toFailure(error);
    setOutcome({
      tone: failure.code === 'transfer_cancelled' ? 'plain' : 'bad',
      text: describeFailure(failure),
    });
  }
  return {
    busy,
    start: (work) => startTask(() => work().then(setOutcome, onError)),
    view: busy ? <Progress /> : outcome && <Notice {...outcome} />,
  };
}
