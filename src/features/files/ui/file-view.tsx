import { useLiveQuery } from 'dexie-react-hooks';
import { Download, FileQuestion, FileX } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { Bytes } from '@/base/entries';
import { endingOf, imageTypeOf } from '@/base/media';
import { baseName, parentOf } from '@/base/paths';
import { decodeText, isBinary, isLossless } from '@/base/text';
import { isPacked } from '@/core/documents/formats';
import { versionOf } from '@/core/workspace/blobs';
import { draftOf } from '@/core/workspace/draft/drafts';
import type { Version } from '@/core/workspace/records';
import { attempt } from '@/kit/attempt';
import { Badge } from '@/kit/badge';
import { Button, IconButton } from '@/kit/button';
import { db } from '@/kit/db';
import { Picture } from '@/kit/diff/picture';
import { CodeEditor } from '@/kit/editor/code-editor';
import { t } from '@/kit/i18n';
import { LoadFailure } from '@/kit/load-failure';
import { DocumentView } from '@/kit/markdown/document-view';
import { Notice } from '@/kit/notice';
import { Slot } from '@/kit/slots';
import { EmptyState, Loading } from '@/kit/states';
import { useFromDisk, useRevision } from '@/kit/use-files';
import { useTask } from '@/kit/use-task';
import { downloadFile } from './file-menu';
import { SaveObstacle } from './save-obstacle';
import { trueBytes } from './true-bytes';
import { keepEdit, settleEdit, useEdit } from './unsaved';
import { useSave } from './use-save';

const PREVIEWED = ['html', 'htm', 'md', 'markdown', 'svg'];

interface Opened {
  bytes: Bytes;
  version: string | null;
  text: string;
  /** Whether saving the text would keep every other byte. */
  editable: boolean;
}

async function open(chatId: string, path: string): Promise<Opened | null> {
  const bytes = await trueBytes(chatId, path);
  if (!bytes) return null;
  const text = decodeText(bytes);
  return { bytes, text, version: await versionOf(bytes), editable: await isLossless(text, bytes) };
}

interface FileViewProps {
  chatId: string;
  path: string;
  /** The line to show first. */
  line?: number;
  onOpen: (path: string) => void;
  /** Goes before the file's name. */
  children?: ReactNode;
}

/** One file, as the chat sees it. Give it the path as its key. */
export function FileView({ chatId, path, line, onOpen, children }: FileViewProps): ReactElement {
  const revision = useRevision(chatId);
  const { value: file, failure, reload } = useFromDisk(revision, () => open(chatId, path));
  const drafted = useLiveQuery(
    async () => (await draftOf(db, chatId)).find((one) => one.path === path),
    [chatId, path],
  );
  const edit = useEdit(chatId, path);
  const saver = useSave();
  const ending = endingOf(path);
  const [previewing, setPreviewing] = useState(PREVIEWED.includes(ending) && !edit && !line);
  const [busy, start] = useTask();

  // The editor starts afresh only for text that it does not hold already, so that saving keeps the cursor.
  const [editor, setEditor] = useState({ round: 0, text: edit?.text, arrival: edit?.arrival });
  if (file && !edit && !busy && editor.text !== file.text)
    setEditor({ round: editor.round + 1, text: file.text, arrival: undefined });
  if (edit?.arrival && edit.arrival !== editor.arrival)
    setEditor({ round: editor.round + 1, text: edit.text, arrival: edit.arrival });

  function onChange(text: string): void {
    setEditor({ ...editor, text });
    const original = edit?.original ?? file?.bytes;
    if (original) keepEdit({ ...edit, chatId, path, original, text });
  }

  const to = drafted ? 'draft' : 'disk';
  // A file that is known to be gone is said to be so at once, and saving then makes it again.
  const isGone = file === null && !drafted;
  const obstacle = isGone ? ({ cause: 'deleted', version: null, bytes: null } as const) : saver.obstacle;

  function save(over: Version | undefined = isGone ? null : undefined): void {
    if (!edit) return;
    start(async () => {
      const saved = await saver.save(edit, to, over);
      await reload();
      if (saved) await settleEdit(edit);
    });
  }

  function content(): ReactElement {
    if (failure && !edit) return <LoadFailure failure={failure} reload={reload} />;
    if (file === undefined && !edit) return <Loading />;
    const text = edit?.text ?? file?.text;
    if (text === undefined) return <EmptyState icon={FileX} title={t('files.gone')} />;
    if (file && imageTypeOf(path) && (previewing || ending !== 'svg')) {
      return (
        <div className="m-auto p-4">
          <Picture path={path} bytes={edit ? new TextEncoder().encode(text) : file.bytes} />
        </div>
      );
    }
    if (file && !edit && isPacked(path))
      return (
        <div key={file.version} tabIndex={0} className="overflow-y-auto p-5">
          <Slot of="document.preview" name={baseName(path)} bytes={file.bytes} />
        </div>
      );
    if (isBinary(text))
      return (
        <EmptyState
          icon={FileQuestion}
          title={t('files.binary')}
          text={t('files.size', { count: file?.bytes.length ?? 0 })}
        />
      );
    if (previewing && ending.startsWith('htm'))
      return <Slot of="previews.file" chatId={chatId} path={path} html={text} onOpen={onOpen} />;
    if (previewing) {
      return (
        <div tabIndex={0} className="overflow-y-auto p-5">
          <DocumentView text={text} chatId={chatId} directory={parentOf(path)} />
        </div>
      );
    }
    const readOnly = !edit && file?.editable === false;
    return (
      <>
        {readOnly && <Notice tone="warn" text={t('files.notUtf8')} />}
        <CodeEditor
          key={editor.round}
          path={path}
          initial={text}
          line={line}
          readOnly={readOnly}
          onChange={onChange}
          onSave={() => save()}
        />
      </>
    );
  }

  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="flex flex-wrap items-center gap-1.5 border-b px-3 py-1.5">
        {children}
        <span className="min-w-24 flex-1 truncate font-mono text-xs">{path.slice(1)}</span>
        {drafted && <Badge tone="accent">{t('files.inDraft')}</Badge>}
        {edit && (
          <>
            <Button variant="ghost" disabled={busy} onClick={() => saver.drop(edit)}>
              {t('files.revert')}
            </Button>
            <Button variant="primary" disabled={busy} onClick={() => save()}>
              {t(to === 'draft' ? 'review.saveToDraft' : 'files.save')}
            </Button>
          </>
        )}
        {PREVIEWED.includes(ending) && (
          <Button onClick={() => setPreviewing(!previewing)}>
            {t(previewing ? 'files.source' : 'files.preview')}
          </Button>
        )}
        <IconButton
          icon={Download}
          label={t('files.download')}
          disabled={!file}
          onClick={() => attempt(() => downloadFile(chatId, path))}
        />
      </div>
      {edit && obstacle && (
        <div className="border-b p-2">
          <SaveObstacle
            obstacle={obstacle}
            to={to}
            encoding={edit.encoding}
            busy={busy}
            onSaveAnyway={() => save(obstacle.version)}
          />
        </div>
      )}
      {content()}
    </div>
  );
}
