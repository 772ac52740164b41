import { clsx } from 'clsx';
import type { ReactElement, ReactNode } from 'react';

const TONES = { plain: 'bg-sunken', accent: 'bg-accent-soft', warn: 'bg-warn-soft', bad: 'bg-bad-soft' };

interface NoticeProps {
  tone?: keyof typeof TONES;
  text: string;
  /** What the user can do about it. */
  children?: ReactNode;
}

export function Notice({ tone = 'plain', text, children }: NoticeProps): ReactElement {
  return (
    <div className={clsx('flex flex-wrap items-center gap-2 rounded-lg border px-3 py-2', TONES[tone])}>
      <p
        role={tone === 'bad' ? 'alert' : 'status'}
        className="min-w-40 flex-1 whitespace-pre-line wrap-anywhere"
      >
        {text}
      </p>
      {children}
    </div>
  );
}
