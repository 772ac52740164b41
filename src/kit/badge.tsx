import { clsx } from 'clsx';
import type { ReactElement, ReactNode } from 'react';

const TONES = {
  plain: 'bg-hover text-muted',
  accent: 'bg-accent-soft text-accent',
  good: 'bg-good-soft text-good',
  warn: 'bg-warn-soft text-warn',
  bad: 'bg-bad-soft text-bad',
};

export type Tone = keyof typeof TONES;

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactElement {
  return (
    <span className={clsx('max-w-48 shrink-0 truncate rounded px-1.5 text-xs leading-5', TONES[tone])}>
      {children}
    </span>
  );
}
