import { useId, type ReactElement, type ReactNode } from 'react';
import { Button } from './button';
import { Dialog } from './dialog';
import { t } from './i18n';
import { useTask } from './use-task';

interface FormDialogProps {
  title: string;
  wide?: boolean;
  /** Of the button that submits. */
  label?: string;
  ready?: boolean;
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Enter submits it, or in a text area Ctrl/Cmd+Enter. It closes once that has worked. */
export function FormDialog({
  label = t('common.save'),
  ready = true,
  onSubmit,
  children,
  ...props
}: FormDialogProps): ReactElement {
  const id = useId();
  const [busy, start] = useTask();
  const submit = (
    <Button type="submit" form={id} variant="primary" disabled={busy || !ready}>
      {label}
    </Button>
  );
  return (
    <Dialog holdsTyping actions={submit} {...props}>
      <form
        id={id}
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          if (ready) start(() => onSubmit().then(props.onClose));
        }}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) =>
          key === 'Enter' && (ctrlKey || metaKey) && currentTarget.requestSubmit()
        }
      >
        {children}
      </form>
    </Dialog>
  );
}
