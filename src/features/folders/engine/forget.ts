import { isInside } from '@/base/paths';
import { folderFor } from '@/core/workspace/disk/folder-ids';
import type { FileStore } from '@/core/workspace/disk/disk';
import type { Folder, FolderPath } from '@/core/workspace/records';
import { erase, erasing } from '@/store/erase';

/** Held while a folder in browser storage is made, copied into rows, filled from them or erased. */
export const COPIES_LOCK = 'folder-copies';

/** Forgets a folder with its grants, drafts and undo history. One in browser storage is erased. */
export async function forget(store: FileStore, folder: Folder): Promise<void> {
  const { db } = store;
  // The files first: without the folder's row, nothing would know of them after a crash.
  await store.openDisk(folder).erase?.();
  await erasing(store, async () => {
    const folders = await db.folders.toArray();
    const inside = (change: FolderPath): boolean => folderFor(folders, change.folderId)?.id === folder.id;
    await db.drafts.filter(inside).delete();
    await db.trails.filter(inside).delete();
    await db.discards.filter(({ trails }) => trails.some(inside)).delete();
    // Another folder may get this name later.
    await db.seen.filter(({ path }) => isInside(path, `/${folder.name}`)).delete();
    await db.changeSets
      .filter(({ files }) => files.some(inside))
      .modify((set) => {
        set.files = set.files.filter((file) => !inside(file));
      });
    await erase(store, { folders: [folder.id] });
  });
}
