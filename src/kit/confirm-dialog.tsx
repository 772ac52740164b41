import { Trash } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button, IconButton } from './button';
import { Dialog } from './dialog';
import { t } from './i18n';
import { useTask } from './use-task';

interface ConfirmDialogProps {
  title: string;
  /** What is lost. */
  text: string;
  label?: string;
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
}

/** Only for what cannot be undone. It stays open if that fails. */
export function ConfirmDialog({
  title,
  text,
  label = t('common.delete'),
  onConfirm,
  onClose,
}: ConfirmDialogProps): ReactElement {
  const [busy, start] = useTask();
  const actions = (
    <>
      <Button onClick={onClose}>{t('common.cancel')}</Button>
      <Button variant="danger" disabled={busy} onClick={() => start(() => onConfirm().then(onClose))}>
        {label}
      </Button>
    </>
  );
  return (
    <Dialog title={title} actions={actions} onClose={onClose}>
      <p>{text}</p>
    </Dialog>
  );
}

interface DeleteButtonProps extends Pick<ConfirmDialogProps, 'text' | 'onConfirm'> {
  name: string;
}

/** For what does not go to the trash. */
export function DeleteButton({ name, ...props }: DeleteButtonProps): ReactElement {
  const [asking, setAsking] = useState(false);
  const title = t('common.deleteNamed', { name });
  return (
    <>
      <IconButton icon={Trash} label={title} onClick={() => setAsking(true)} />
      {asking && <ConfirmDialog title={title} onClose={() => setAsking(false)} {...props} />}
    </>
  );
}
