import { useId, type ReactElement, type ReactNode } from 'react';
import { Button } from './button';
import { Dialog } from './dialog';
import { t } from './i18n';
import { ChangedMeanwhile, DiscardButton } from './typed/notices';
import type { Typing } from './typed/use-typed';
import { useTask } from './use-task';

interface FormDialogProps {
  title: string;
  wide?: boolean;
  /** Of the button that submits. */
  label?: string;
  ready?: boolean;
  /** Its fields, from `useTyped`. Closing the dialog keeps them, and submitting it forgets them. */
  typed?: Typing;
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Enter submits it, or in a text area Ctrl/Cmd+Enter. It closes once that has worked. */
export function FormDialog({
  label = t('common.save'),
  ready = true,
  typed,
  onSubmit,
  children,
  ...props
}: FormDialogProps): ReactElement {
  const id = useId();
  const [busy, start] = useTask();
  const canSubmit = ready && !typed?.changed.length;
  const actions = (
    <>
      {typed && <DiscardButton typed={typed} />}
      <Button type="submit" form={id} variant="primary" disabled={busy || !canSubmit}>
        {label}
      </Button>
    </>
  );
  return (
    <Dialog holdsTyping actions={actions} {...props}>
      <form
        id={id}
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          if (canSubmit) start(() => (typed ? typed.save(onSubmit) : onSubmit()).then(props.onClose));
        }}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) =>
          key === 'Enter' && (ctrlKey || metaKey) && currentTarget.requestSubmit()
        }
      >
        {children}
        {typed && <ChangedMeanwhile typed={typed} />}
      </form>
    </Dialog>
  );
}
