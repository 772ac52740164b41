import type { ReactElement } from 'react';
import type { ValueOf } from '@/core/operations/names';
import { Button } from '@/kit/button';
import { Dialog } from '@/kit/dialog';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { pathList } from '@/kit/path-list';
import { useTask } from '@/kit/use-task';

export interface Warning extends ValueOf<'preview_move'> {
  act: 'rename' | 'delete';
  name: string;
  goOn: () => Promise<void>;
}

/** Says, before anything is written, what a rename or a deletion cannot do. */
export function MoveWarning({
  act,
  name,
  leaves,
  rewritten,
  goOn,
  onClose,
}: Warning & { onClose: () => void }): ReactElement {
  const [busy, start] = useTask();
  const actions = (
    <>
      <Button onClick={onClose}>{t('common.cancel')}</Button>
      <Button variant="primary" disabled={busy} onClick={() => start(() => goOn().then(onClose))}>
        {t(`files.anyway.${act}`)}
      </Button>
    </>
  );
  return (
    <Dialog title={t(`files.ask.${act}`, { name })} actions={actions} onClose={onClose}>
      {leaves.length > 0 && <Notice tone="warn" text={t('changes.leaves', { names: pathList(leaves) })} />}
      {rewritten.length > 0 && (
        <Notice tone="warn" text={t('files.losesModes', { names: pathList(rewritten) })} />
      )}
    </Dialog>
  );
}
