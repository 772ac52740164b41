import { DeskhandError } from '@/base/errors';
import { mountOf, underMount } from '@/base/paths';
import type { FileChange, Folder, FolderPath } from '@/core/workspace/records';

/** The folder on this device that an id stands for. What the user said outranks a folder that has gone missing. */
export function folderFor(folders: Folder[], identity: string): Folder | undefined {
  return (
    folders.find(({ aliases }) => aliases?.some(({ id }) => id === identity)) ??
    folders.find(({ id }) => id === identity)
  );
}

/** Whether a path leads into the folder that it was made for. */
export function isAtHome(folders: Folder[], { folderId, path }: FolderPath): boolean {
  return folderFor(folders, folderId)?.name === mountOf(path);
}

/** A change with its paths under the name that its folder has on this device. */
export function localised<Change extends FolderPath & Partial<FileChange>>(
  folders: Folder[],
  change: Change,
): Change {
  const name = folderFor(folders, change.folderId)?.name;
  if (name === undefined || name === mountOf(change.path)) return change;
  const { path, renamedFrom: from } = change;
  const renamedFrom = from && mountOf(from) === mountOf(path) ? underMount(name, from) : from;
  return { ...change, path: underMount(name, path), renamedFrom };
}

export function folderUnknown({ folderId, path }: FolderPath): DeskhandError {
  const folder = mountOf(path);
  return new DeskhandError(
    'folder_unknown',
    `These changes were made in a folder called "${folder}" that this browser does not know. The user has to say which folder that is.`,
    { folder, identity: folderId },
  );
}
