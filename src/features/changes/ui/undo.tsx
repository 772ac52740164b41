import { useState, type ReactElement } from 'react';
import { create } from 'zustand';
import type { InputOf } from '@/core/operations/names';
import type { FileChange } from '@/core/workspace/records';
import { Button } from '@/kit/button';
import { Dialog } from '@/kit/dialog';
import { invoke } from '@/kit/engine';
import { Checkbox } from '@/kit/field';
import { t } from '@/kit/i18n';
import { pathList } from '@/kit/path-list';
import { deferred } from '@/kit/slots';
import { Loading, Pane } from '@/kit/states';
import { showToast } from '@/kit/toasts';
import { useTask } from '@/kit/use-task';

const DiffList = deferred(async () => (await import('@/kit/diff/file-diff')).DiffList, Loading);

interface Collision {
  operation: 'undo_turn' | 'redo_turn';
  request: InputOf<'undo_turn'>;
  conflicts: FileChange[];
  unseen: FileChange[];
}

const useCollision = create<{ collision: Collision | null }>(() => ({ collision: null }));

/** Undoes a turn, or its undo. If later edits collide with that, nothing is written until the user has chosen. */
export async function undoTurn(
  request: InputOf<'undo_turn'>,
  operation: Collision['operation'] = 'undo_turn',
): Promise<void> {
  const { conflicts, unseen, stayed, rewritten } = await invoke(operation, request);
  if (stayed.length > 0) showToast({ text: t('changes.stayed', { names: pathList(stayed) }) });
  if (rewritten.length > 0) showToast({ text: t('changes.lostModes', { names: pathList(rewritten) }) });
  useCollision.setState({
    collision: conflicts.length + unseen.length > 0 ? { operation, request, conflicts, unseen } : null,
  });
}

const close = (): void => useCollision.setState({ collision: null });

function UnseenDialog({ operation, request, unseen }: Collision): ReactElement {
  const [busy, start] = useTask();
  const actions = (
    <>
      <Button onClick={close}>{t('common.cancel')}</Button>
      <Button
        variant="primary"
        disabled={busy}
        onClick={() => start(() => undoTurn({ ...request, seen: unseen }, operation))}
      >
        {t('changes.writeUnseen')}
      </Button>
    </>
  );
  return (
    <Dialog wide title={t('changes.unseenTitle')} actions={actions} onClose={close}>
      <p className="text-muted">{t('changes.unseenText')}</p>
      <Pane>
        <DiffList changes={unseen} />
      </Pane>
    </Dialog>
  );
}

function CollisionDialog({ operation, request, conflicts }: Collision): ReactElement {
  const [restored, setRestored] = useState<FileChange[]>([]);
  const [busy, start] = useTask();
  const act = operation === 'undo_turn' ? 'undo' : 'redo';
  const overwrite = conflicts.filter((file) => restored.includes(file));
  const keep = [
    ...(request.keep ?? []),
    ...conflicts.filter((file) => !restored.includes(file)).map(({ path }) => path),
  ];
  const actions = (
    <>
      <Button onClick={close}>{t('common.cancel')}</Button>
      <Button
        variant="primary"
        disabled={busy}
        onClick={() => start(() => undoTurn({ ...request, keep, overwrite }, operation))}
      >
        {t(overwrite.length > 0 ? `changes.${act}Overwriting` : `changes.${act}Rest`)}
      </Button>
    </>
  );
  return (
    <Dialog wide title={t('changes.conflictTitle')} actions={actions} onClose={close}>
      <p className="text-muted">{t(act === 'undo' ? 'changes.conflictText' : 'changes.redoConflictText')}</p>
      <Pane>
        <DiffList
          changes={conflicts}
          renderAction={(files) => (
            <Checkbox
              label={t('changes.restoreAnyway')}
              checked={files.every((file) => restored.includes(file))}
              onChange={({ target }) =>
                setRestored(
                  target.checked ? [...restored, ...files] : restored.filter((file) => !files.includes(file)),
                )
              }
            />
          )}
        />
      </Pane>
    </Dialog>
  );
}

export function UndoDialog(): ReactElement | null {
  const collision = useCollision((state) => state.collision);
  if (!collision) return null;
  return collision.unseen.length > 0 ? <UnseenDialog {...collision} /> : <CollisionDialog {...collision} />;
}
