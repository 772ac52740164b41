import { DeskhandError, found, hasCode } from '@/base/errors';
import { mountOf } from '@/base/paths';
import type { Disk, FileStore } from '@/core/workspace/disk/disk';
import { folderFor, folderUnknown, isAtHome } from '@/core/workspace/disk/folder-ids';
import { mountsOf } from '@/core/workspace/disk/grants';
import { isInGitDirectory } from '@/core/workspace/guards';
import { recognise } from '@/core/workspace/identity';
import type { Folder, FolderPath } from '@/core/workspace/records';
import { readHiddenFiles } from '@/core/workspace/veil/hidden';
import { isBuiltInSecret } from '@/core/workspace/veil/names';

export interface Disks {
  at: (path: string) => Disk;
  folderAt: (path: string) => Folder;
}

export function changedOnDisk(path: string): DeskhandError {
  return new DeskhandError(
    'changed_on_disk',
    `${path} changed on disk after the diff was made, and was left as it is. Read it again.`,
    { path },
  );
}

/** Finds again, where that can be proved, the folders of these changes that are unknown or missing. True if it found one. */
export async function recogniseAll(store: FileStore, chatId: string, files: FolderPath[]): Promise<boolean> {
  let isFound = false;
  for (const identity of new Set(files.map(({ folderId }) => folderId)))
    if (await recognise(store, chatId, identity)) isFound = true;
  return isFound;
}

function assertAllowed(path: string, isAllowed: (path: string) => boolean): void {
  if (isBuiltInSecret(path) && !isAllowed(path))
    throw new DeskhandError('secret_file', `Refused: ${path} may hold secrets, and is hidden.`, { path });
  if (isInGitDirectory(path))
    throw new DeskhandError('git_directory', 'Refused: nothing inside .git can be changed.', { path });
}

async function openDisks(store: FileStore, chatId: string, files: FolderPath[]): Promise<Disks> {
  // No workspace makes such a change, but a draft or a change set from a backup can name any path.
  const { isAllowed } = await readHiddenFiles(store.db);
  for (const { path } of files) assertAllowed(path, isAllowed);
  const [mounts, folders] = [await mountsOf(store.db, chatId), await store.db.folders.toArray()];
  const opened = new Map<string, { disk: Disk; folder: Folder }>();
  for (const file of files) {
    if (!isAtHome(folders, file)) throw folderUnknown(file);
    const folder = found(folderFor(folders, file.folderId), 'folder');
    const { id, name } = folder;
    if (opened.has(name)) continue;
    if (!mounts.some((mount) => mount.folder.id === id && mount.writable)) {
      throw new DeskhandError('not_granted', `This chat may no longer write to "${name}".`, { folder: name });
    }
    const disk = store.openDisk(folder);
    await disk.assertWritable();
    opened.set(name, { disk, folder });
  }
  return {
    at: (path) => found(opened.get(mountOf(path)), 'folder').disk,
    folderAt: (path) => found(opened.get(mountOf(path)), 'folder').folder,
  };
}

/** The chat's writable disks. Grants are read afresh: one may have been revoked since the draft was made. */
export function writableDisks(store: FileStore, chatId: string, files: FolderPath[]): Promise<Disks> {
  return openDisks(store, chatId, files).catch((error: unknown) => {
    // The folder that the user then names has to be granted to this chat.
    if (!hasCode(error, 'folder_missing', 'folder_unknown')) throw error;
    throw new DeskhandError(error.code, error.message, { ...error.details, chat: chatId });
  });
}
