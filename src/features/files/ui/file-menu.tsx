import { Download, Ellipsis, FileArchive, FilePlus, Pencil, Trash2, Upload } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { found } from '@/base/errors';
import { baseName, childOf, parentOf, segmentsOf } from '@/base/paths';
import { OWN_FILES } from '@/core/workspace/records';
import { attempt } from '@/kit/attempt';
import { IconButton } from '@/kit/button';
import { chooseFiles } from '@/kit/choose-files';
import { db } from '@/kit/db';
import { download } from '@/kit/download';
import { invoke } from '@/kit/engine';
import { Field, Input } from '@/kit/field';
import { FormDialog } from '@/kit/form-dialog';
import { t } from '@/kit/i18n';
import { Menu, MenuItem } from '@/kit/menu';
import { pathList } from '@/kit/path-list';
import { actionOf } from '@/kit/slots';
import { showToast } from '@/kit/toasts';
import { useTyped } from '@/kit/typed/use-typed';
import { MoveWarning, type Warning } from './move-warning';
import { trueBytes } from './true-bytes';
import { folderIdOf } from './unsaved';

function offerUndo(text: string, turnId: string): void {
  const run = (): void =>
    void attempt(() => actionOf('changes.undo')({ chat_id: OWN_FILES, turn_id: turnId }));
  showToast({ text, action: { label: t('changes.undo'), run } });
}

/** A directory can turn out to hold something that no listing shows, so the journal is asked what stayed. */
async function reportMove(
  act: Warning['act'],
  name: string,
  turnId: string,
  leaves: string[],
): Promise<void> {
  const { left = [] } = (await db.changeSets.get(turnId)) ?? {};
  const sentences = [
    leaves.length > 0 && t('files.stillThere', { names: pathList(leaves) }),
    left.length > 0 && t('changes.left', { names: pathList(left.map((path) => `${path}/`)) }),
  ].filter(Boolean);
  const whole = act === 'rename' ? 'files.renamed' : 'files.deleted';
  offerUndo(
    [t(sentences.length > 0 ? `files.inPart.${act}` : whole, { name }), ...sentences].join(' '),
    turnId,
  );
}

async function upload(path: string): Promise<void> {
  const files = (await chooseFiles('multiple')).map((content) => ({ name: content.name, content }));
  if (files.length > 0)
    offerUndo(
      t('files.uploaded', { count: files.length }),
      await invoke('upload_files', { path, files }, OWN_FILES),
    );
}

export async function downloadFile(chatId: string, path: string): Promise<void> {
  const bytes = found((await trueBytes(chatId, path)) ?? undefined, 'file');
  download(new File([bytes], baseName(path), { type: 'application/octet-stream' }));
}

interface NameDialogProps {
  title: string;
  initial: string;
  /** The key that its typing is kept under. */
  keep: string;
  onName: (name: string) => Promise<void>;
  onClose: () => void;
}

function NameDialog({ title, initial, keep, onName, onClose }: NameDialogProps): ReactElement {
  const typed = useTyped(keep, { name: initial });
  const { name } = typed.values;
  return (
    <FormDialog
      title={title}
      label={title}
      typed={typed}
      ready={Boolean(name.trim()) && name !== initial}
      onSubmit={() => onName(name.trim())}
      onClose={onClose}
    >
      <Field label={t('files.name')}>
        <Input {...typed.bind('name')} />
      </Field>
    </FormDialog>
  );
}

interface FileMenuProps {
  chatId: string;
  path: string;
  isDirectory: boolean;
  /** It is, or holds, part of the chat's draft, which is decided in Changes. */
  drafted: boolean;
  onOpen: (path: string) => void;
}

export function FileMenu({ chatId, path, isDirectory, drafted, onOpen }: FileMenuProps): ReactElement {
  const [naming, setNaming] = useState<'rename' | 'newFile' | null>(null);
  const [warning, setWarning] = useState<Warning>();
  const name = baseName(path);
  async function renameOrDelete(newName?: string): Promise<void> {
    const to = newName && childOf(parentOf(path), newName);
    const act = to ? 'rename' : 'delete';
    const { leaves, rewritten } = await invoke('preview_move', { path, new_path: to }, OWN_FILES);
    async function goOn(): Promise<void> {
      const turnId = await (to
        ? invoke('move_path', { path, new_path: to }, OWN_FILES)
        : invoke('remove_path', { path }, OWN_FILES));
      await reportMove(act, newName ?? name, turnId, leaves);
    }
    if (leaves.length + rewritten.length === 0) return goOn();
    setWarning({ act, name, leaves, rewritten, goOn });
  }
  async function onName(typed: string): Promise<void> {
    if (naming === 'rename') return renameOrDelete(typed);
    await invoke('upload_files', { path, files: [{ name: typed, content: new Blob() }] }, OWN_FILES);
    onOpen(childOf(path, typed));
  }
  return (
    <>
      <Menu
        trigger={
          <IconButton
            icon={Ellipsis}
            label={t('files.actions', { name })}
            className="opacity-0 group-hover:opacity-100 focus-visible:opacity-100 data-popup-open:opacity-100 pointer-coarse:opacity-100"
          />
        }
      >
        {isDirectory ? (
          <>
            <MenuItem icon={FilePlus} label={t('files.newFile')} onClick={() => setNaming('newFile')} />
            <MenuItem icon={Upload} label={t('files.upload')} onClick={() => attempt(() => upload(path))} />
            <MenuItem
              icon={FileArchive}
              label={t('files.zip')}
              hint={t('files.zipHint')}
              onClick={() => attempt(async () => download(await invoke('zip_directory', { path }, chatId)))}
            />
          </>
        ) : (
          <MenuItem
            icon={Download}
            label={t('files.download')}
            onClick={() => attempt(() => downloadFile(chatId, path))}
          />
        )}
        {segmentsOf(path).length > 1 && !drafted && (
          <>
            <MenuItem icon={Pencil} label={t('files.rename')} onClick={() => setNaming('rename')} />
            <MenuItem
              danger
              icon={Trash2}
              label={t('files.delete')}
              onClick={() => attempt(renameOrDelete)}
            />
          </>
        )}
      </Menu>
      {warning && <MoveWarning {...warning} onClose={() => setWarning(undefined)} />}
      {naming && (
        <NameDialog
          title={t(`files.${naming}`)}
          initial={naming === 'rename' ? name : ''}
          keep={`${chatId}:${folderIdOf(path)}:${naming}:${path}`}
          onName={onName}
          onClose={() => setNaming(null)}
        />
      )}
    </>
  );
}
