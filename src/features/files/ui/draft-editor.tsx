import { useEffect, useState, type ReactElement } from 'react';
import type { Bytes } from '@/base/entries';
import { found } from '@/base/errors';
import { decodeText, isBinary, isLossless } from '@/base/text';
import { bytesOf } from '@/core/workspace/blobs';
import type { DraftFile, Version } from '@/core/workspace/records';
import { attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { Dialog } from '@/kit/dialog';
import { CodeEditor } from '@/kit/editor/code-editor';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { Loading } from '@/kit/states';
import { useTask } from '@/kit/use-task';
import { useDraftEditing } from './draft-editing';
import { onMoves } from './moves';
import { SaveObstacle } from './save-obstacle';
import { keepEdit, settleEdit, useEdit } from './unsaved';
import { useSave } from './use-save';

const close = (): void => useDraftEditing.setState({ file: null });

onMoves((relocate) =>
  useDraftEditing.setState(({ file }) => {
    const path = file && relocate(file.path);
    return { file: file && path && path !== file.path ? { ...file, path } : file };
  }),
);

export function DraftEditorDialog({ file }: { file: DraftFile }): ReactElement {
  const { chatId, path, after, encoding } = file;
  // Read once: the version leaves the database when the agent replaces it.
  const [opened, setOpened] = useState<{ bytes: Bytes; text: string; editable: boolean }>();
  useEffect(() => {
    void attempt(async () => {
      const bytes = found((await bytesOf(db, after)) ?? undefined, 'version');
      const text = decodeText(bytes, encoding);
      setOpened({ bytes, text, editable: await isLossless(text, bytes, encoding) });
    });
  }, [after, encoding]);
  const edit = useEdit(chatId, path);
  const { obstacle, save, drop } = useSave();
  const [leaving, setLeaving] = useState(false);
  const [busy, start] = useTask();

  function onChange(text: string): void {
    const original = edit?.original ?? opened?.bytes;
    if (original) keepEdit({ ...edit, chatId, path, original, encoding, text });
    setLeaving(false);
  }
  function saveAndClose(over?: Version): void {
    if (edit) start(async () => (await save(edit, 'draft', over)) && settleEdit(edit).then(close));
  }
  const leave = (): void => (edit ? setLeaving(!leaving) : close());

  const text = edit?.text ?? opened?.text;
  const readOnly = !edit && opened?.editable === false;
  const actions =
    edit && leaving ? (
      <>
        <p role="alert" className="mr-auto self-center">
          {t('edit.leaving')}
        </p>
        <Button onClick={() => (drop(edit), close())}>{t('files.revert')}</Button>
        <Button onClick={close}>{t('edit.later')}</Button>
        <Button variant="primary" onClick={() => setLeaving(false)}>
          {t('edit.goOn')}
        </Button>
      </>
    ) : (
      <div className="flex flex-wrap justify-end gap-2">
        <Button onClick={leave}>{t('common.cancel')}</Button>
        <Button variant="primary" disabled={busy || !edit} onClick={() => saveAndClose()}>
          {t('review.saveToDraft')}
        </Button>
      </div>
    );
  return (
    <Dialog wide holdsTyping={Boolean(edit)} title={path.slice(1)} actions={actions} onClose={leave}>
      {obstacle && (
        <SaveObstacle
          obstacle={obstacle}
          to="draft"
          encoding={encoding}
          busy={busy}
          onSaveAnyway={() => saveAndClose(obstacle.version)}
        />
      )}
      {text === undefined ? (
        <Loading />
      ) : !edit && isBinary(text) ? (
        <p>{t('files.binary')}</p>
      ) : (
        <>
          {readOnly && <Notice tone="warn" text={t('files.notUtf8')} />}
          <div className="flex h-[55dvh] overflow-hidden rounded-lg border">
            <CodeEditor
              key={edit?.arrival}
              autoFocus
              path={path}
              initial={text}
              readOnly={readOnly}
              onChange={onChange}
              onSave={() => saveAndClose()}
            />
          </div>
        </>
      )}
    </Dialog>
  );
}
