import { DeskhandError } from '@/base/errors';
import { isInGitDirectory, MIRROR_PREFIX } from '@/core/workspace/guards';
import type { Folder } from '@/core/workspace/records';
import { isBuiltInSecret } from '@/core/workspace/veil/names';
import { readDevice } from '@/store/device-records';
import type { Store } from '@/store/store';

/** Paths start with the folder's name, so it has to be one plain segment that no other folder has. */
async function freeName({ db }: Store, wanted: string): Promise<string> {
  const base =
    wanted
      .replace(/[\\/\p{Cc}]/gu, '')
      .replace(/^\.+$/, '')
      .trim() || 'folder';
  if (isBuiltInSecret(base) || isInGitDirectory(base)) {
    throw new DeskhandError('secret_folder', `"${base}" may hold secrets, so it cannot be granted.`, {
      folder: base,
    });
  }
  const taken = new Set((await db.folders.toArray()).map(({ name }) => name.toLowerCase()));
  let name = base;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${base}-${copy}`;
  return name;
}

export async function knownAs({ db }: Store, handle: FileSystemDirectoryHandle): Promise<Folder | undefined> {
  for (const folder of await db.folders.toArray())
    if (await folder.handle?.isSameEntry(handle)) return folder;
  return undefined;
}

export async function assertNotMirror({ db }: Store, handle: FileSystemDirectoryHandle): Promise<void> {
  const below = await (await readDevice(db, 'mirror'))?.handle.resolve(handle);
  if (!below || (below[0] !== undefined && !below[0].startsWith(MIRROR_PREFIX))) return;
  throw new DeskhandError('folder_is_mirror', `"${handle.name}" belongs to the mirror.`, {
    folder: handle.name,
  });
}

/** Records a directory, or a new folder in browser storage. A directory that is known keeps its name. */
export function registerFolder(
  store: Store,
  name: string,
  handle: FileSystemDirectoryHandle | null,
  id = store.newId(),
): Promise<Folder> {
  return store.withLock('folders', async () => {
    if (handle) await assertNotMirror(store, handle);
    const known = (handle && (await knownAs(store, handle))) ?? {
      id,
      name: await freeName(store, name),
    };
    const folder = { ...known, handle, updatedAt: store.now() };
    await store.db.folders.put(folder);
    return folder;
  });
}
