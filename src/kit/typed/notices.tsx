import type { ReactElement } from 'react';
import { Button } from '@/kit/button';
import { t } from '@/kit/i18n';
import { showToast } from '@/kit/toasts';
import type { Typing } from './use-typed';

/** For a Cancel button: a slip of the hand loses nothing. */
export function discardWithUndo(
  { isTyped, discard }: Pick<Typing, 'isTyped' | 'discard'>,
  reopen?: () => void,
): void {
  const restore = discard();
  function run(): void {
    restore();
    reopen?.();
  }
  if (isTyped) showToast({ text: t('typed.discarded'), action: { label: t('typed.restore'), run } });
}

function textOf(value: unknown): string {
  if (typeof value === 'object' && value !== null)
    return [...new Set(Object.values(value).map(textOf))].join('\n');
  return (typeof value === 'string' ? value : JSON.stringify(value ?? undefined)) || t('typed.empty');
}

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

/** Since kept text looks like saved text, it also says that this is not saved. */
export function DiscardButton({
  typed,
}: {
  typed: Pick<Typing, 'isTyped' | 'discard'>;
}): ReactElement | null {
  if (!typed.isTyped) return null;
  return (
    <span className="mr-auto flex items-center gap-1">
      <span className="text-xs text-warn">{t('typed.unsaved')}</span>
      <Button variant="ghost" onClick={() => discardWithUndo(typed)}>
        {t('typed.discard')}
      </Button>
    </span>
  );
}

interface SaveRowProps {
  typed: Typing;
  busy: boolean;
  /** Of the button that submits. */
  label?: string;
}

/** The foot of a form on a page. */
export function SaveRow({ typed, busy, label = t('common.save') }: SaveRowProps): ReactElement {
  return (
    <>
      <ChangedMeanwhile typed={typed} />
      <div className="flex flex-wrap items-center gap-2">
        <Button type="submit" variant="primary" disabled={busy || typed.changed.length > 0}>
          {label}
        </Button>
        {!busy && <DiscardButton typed={typed} />}
      </div>
    </>
  );
}
