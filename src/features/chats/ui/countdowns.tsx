import { useEffect, useState, type ReactElement } from 'react';
import type { RetryWait } from '@/core/chat/records';
import { act } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { t } from '@/kit/i18n';
import { describeModelFailure } from '@/kit/models/model-failure';
import { Notice } from '@/kit/notice';

/** A `timer` is not read aloud at every tick, as the notice's own text would be. */
function Countdown({
  until,
  label,
}: {
  until: number;
  label: 'retry.in' | 'approval.rejectsIn';
}): ReactElement {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.ceil((until - now) / 1000));
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  return (
    <span role="timer" className="font-medium tabular-nums">
      {t(label, { time })}
    </span>
  );
}

export function RetryNotice({
  chatId,
  retry: { failure, attempt, of, until },
}: {
  chatId: string;
  retry: RetryWait;
}): ReactElement {
  return (
    <Notice tone="warn" text={`${describeModelFailure(failure)}\n${t('retry.attempt', { attempt, of })}`}>
      <Countdown until={until} label="retry.in" />
      <Button variant="primary" onClick={() => act('retry_now', { chat_id: chatId })}>
        {t('retry.now')}
      </Button>
      <Button onClick={() => act('stop_run', { chat_id: chatId })}>{t('common.cancel')}</Button>
    </Notice>
  );
}

export function DeadlineNotice({ until }: { until: number }): ReactElement {
  return (
    <Notice tone="warn" text={t('approval.deadline')}>
      <Countdown until={until} label="approval.rejectsIn" />
    </Notice>
  );
}
