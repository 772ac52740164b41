import type { ReactElement } from 'react';
import { Button } from '@/kit/button';
import { t } from '@/kit/i18n';
import { showToast } from '@/kit/toasts';
import type { Typing } from './use-typed';

/** For a Cancel button: a slip of the hand loses nothing. */
export function discardWithUndo({ isTyped, discard }: Typing): void {
  const restore = discard();
  if (isTyped) showToast({ text: t('typed.discarded'), action: { label: t('typed.restore'), run: restore } });
}

const textOf = (value: unknown): string =>
  (typeof value === 'string' ? value : JSON.stringify(value ?? '', null, 2)) || t('typed.empty');

interface ChangedProps {
  typed: Typing;
  /** Runs once the user has chosen their own text. */
  onKeep?: () => void;
}

/** Shows what was saved from elsewhere during the typing, and lets the user choose. */
export function ChangedMeanwhile({ typed, onKeep }: ChangedProps): ReactElement | null {
  if (typed.changed.length === 0) return null;
  return (
    <div className="mt-1.5 w-full space-y-2 rounded-lg border bg-warn-soft px-3 py-2">
      <p role="alert">{t('typed.changed')}</p>
      <blockquote
        tabIndex={0}
        className="max-h-40 overflow-y-auto rounded-md bg-raised px-2 py-1 whitespace-pre-wrap wrap-anywhere"
      >
        {typed.changed.map(textOf).join('\n\n')}
      </blockquote>
      <div className="flex flex-wrap gap-2">
        <Button
          onClick={() => {
            typed.keepMine();
            onKeep?.();
          }}
        >
          {t('typed.keepMine')}
        </Button>
        <Button onClick={() => discardWithUndo(typed)}>{t('typed.useTheirs')}</Button>
      </div>
    </div>
  );
}
