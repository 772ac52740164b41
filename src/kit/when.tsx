import { clsx } from 'clsx';
import type { ReactElement } from 'react';
import { formatDate, formatTime, useLanguage } from './i18n';

function shortly(time: number): string {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString(useLanguage.getState(), { timeStyle: 'short' })
    : formatDate(time);
}

/** For the end of a row: the time if it was today, and otherwise the day. */
export function When({ time, className }: { time: number; className?: string }): ReactElement {
  return (
    <time title={formatTime(time)} className={clsx('shrink-0 text-xs text-muted', className)}>
      {shortly(time)}
    </time>
  );
}
