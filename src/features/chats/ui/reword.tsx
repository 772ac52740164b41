import type { ReactElement } from 'react';
import { Button } from '@/kit/button';
import { Textarea } from '@/kit/field';
import { t } from '@/kit/i18n';
import { ChangedMeanwhile, discardWithUndo } from '@/kit/typed/notices';
import { useTyped } from '@/kit/typed/use-typed';
import { useTask } from '@/kit/use-task';

interface RewordProps {
  /** The key that its typing is kept under. */
  keep: string;
  text: string;
  action: string;
  /** If it fails, the field stays open with the new wording. */
  onSubmit: (text: string) => Promise<unknown>;
  onClose: () => void;
}

/** Edits a message in place. Escape keeps the new wording for later, and Cancel discards it. */
export function Reword({ keep, text: original, action, onSubmit, onClose }: RewordProps): ReactElement {
  const typed = useTyped(keep, { text: original });
  const { text } = typed.values;
  const [busy, start] = useTask();
  const submit = (): unknown =>
    text.trim() && start(() => typed.save(() => onSubmit(text)).then((isSaved) => isSaved && onClose()));
  return (
    <div className="w-full space-y-1.5">
      <Textarea
        autoFocus
        rows={2}
        aria-label={t('branch.wording')}
        className="block field-sizing-content max-h-[40dvh] resize-none text-base"
        value={text}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        onChange={({ target }) => typed.set({ text: target.value })}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing) return;
          if (event.key === 'Escape') onClose();
          if (event.key !== 'Enter' || event.shiftKey) return;
          event.preventDefault();
          submit();
        }}
      />
      <ChangedMeanwhile typed={typed} />
      <div className="flex justify-end gap-2">
        <Button onClick={() => (discardWithUndo(typed), onClose())}>{t('common.cancel')}</Button>
        <Button variant="primary" disabled={busy || !text.trim()} onClick={submit}>
          {action}
        </Button>
      </div>
    </div>
  );
}
