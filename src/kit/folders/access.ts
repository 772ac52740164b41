import { DeskhandError, found } from '@/base/errors';
import { chooseFiles } from '@/kit/choose-files';
import { db } from '@/kit/db';
import { download } from '@/kit/download';
import { invoke } from '@/kit/engine';

/** Firefox and Safari cannot give a page a folder on the disk. */
export const canPickFolders = 'showDirectoryPicker' in globalThis;

/** Rebuilt from a lock file, and often larger than all the rest. */
const LEFT_OUT_OF_IMPORTS = /(^|\/)(node_modules|\.git)\//;

export interface Chosen {
  folderId: string;
  /** False if the user told the browser not to allow changes. */
  writable: boolean;
}

async function permitted(handle: FileSystemDirectoryHandle, writable: boolean): Promise<boolean> {
  const wanted = { mode: writable ? 'readwrite' : 'read' } as const;
  return (
    (await handle.queryPermission(wanted)) === 'granted' ||
    (await handle.requestPermission(wanted)) === 'granted'
  );
}

export async function adoptFolder(handle: FileSystemDirectoryHandle, writable: boolean): Promise<Chosen> {
  const mayWrite = writable && (await permitted(handle, true));
  return { folderId: await invoke('add_folder', { handle }), writable: mayWrite };
}

/** Null if the user cancels. */
export function pickDirectory(writable: boolean): Promise<FileSystemDirectoryHandle | null> {
  return showDirectoryPicker({ mode: writable ? 'readwrite' : 'read' }).catch((error: unknown) => {
    if (error instanceof DOMException && error.name === 'AbortError') return null;
    throw error;
  });
}

export async function pickFolder(writable: boolean): Promise<Chosen | null> {
  const handle = await pickDirectory(writable);
  return handle && adoptFolder(handle, writable);
}

/** Copies a folder into browser storage. Null if the user cancels. */
export async function importFolder(): Promise<Chosen | null> {
  const picked = await chooseFiles('webkitdirectory');
  const name = picked[0]?.webkitRelativePath.split('/')[0];
  if (name === undefined) return null;
  const files = picked
    .map((content) => ({ path: content.webkitRelativePath.slice(name.length + 1), content }))
    .filter(({ path }) => !LEFT_OUT_OF_IMPORTS.test(path));
  return { folderId: await invoke('import_folder', { name, files }), writable: true };
}

/** The folder itself where the browser can give one, and a copy elsewhere. */
export function chooseFolder(writable: boolean): Promise<Chosen | null> {
  return canPickFolders ? pickFolder(writable) : importFolder();
}

export async function createSample(): Promise<Chosen> {
  return { folderId: await invoke('create_sample_folder', {}), writable: true };
}

/** For a folder in browser storage, whose secrets are in the ZIP too. */
export async function downloadFolder(folderId: string): Promise<void> {
  download(await invoke('zip_folder', { folder_id: folderId }));
}

/** Asks the browser again for a known folder, which needs a click. */
export async function reopenFolder(folderId: string, writable: boolean): Promise<Chosen> {
  const { handle, name } = found(await db.folders.get(folderId), 'folder');
  if (handle && !(await permitted(handle, writable))) {
    throw new DeskhandError('permission_refused', `The browser did not allow "${name}".`, { folder: name });
  }
  return { folderId, writable };
}

export async function reconnect(name: string): Promise<void> {
  const { id } = found(await db.folders.get({ name }), 'folder');
  const grants = await db.grants.where({ folderId: id }).toArray();
  await reopenFolder(
    id,
    grants.some(({ writable }) => writable),
  );
  await invoke('reconnect_folder', { folder_id: id });
}

/** Call it within the drop event: its items are gone afterwards. */
export async function droppedDirectory({ items }: DataTransfer): Promise<FileSystemDirectoryHandle> {
  if (!('getAsFileSystemHandle' in DataTransferItem.prototype)) {
    throw new DeskhandError(
      'no_folder_access',
      'This browser cannot open a folder on the disk. Import a copy.',
    );
  }
  const handles = await Promise.all([...items].map((item) => item.getAsFileSystemHandle()));
  const directory = handles.find((handle) => handle instanceof FileSystemDirectoryHandle);
  if (!directory) throw new DeskhandError('not_a_folder', 'Drop a folder, not a file.');
  return directory;
}
