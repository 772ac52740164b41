import { liveQuery } from 'dexie';
import { rootChatId } from '@/core/chat/family';
import { ALWAYS, type Folder, OWN_FILES } from '@/core/workspace/records';
import type { Db } from '@/store/db';
import type { Disk } from './disk';

export interface Mount {
  folder: Folder;
  writable: boolean;
  /** For files that are in no folder of the user's. */
  disk?: Disk;
}

/** The folders that a chat may use, by name. Its own grant, being the more specific, outranks a standing one. */
export async function mountsOf(db: Db, chatId: string): Promise<Mount[]> {
  const [standing, own, all, folders] = await Promise.all([
    db.grants.where({ scope: ALWAYS }).toArray(),
    rootChatId(db, chatId).then((scope) => db.grants.where({ scope }).toArray()),
    // By hand the user may do what they have let any chat do.
    chatId === OWN_FILES ? db.grants.toArray() : [],
    db.folders.orderBy('name').toArray(),
  ]);
  const any = all.toSorted((a, b) => Number(a.writable) - Number(b.writable));
  const writable = new Map([...standing, ...own, ...any].map((grant) => [grant.folderId, grant.writable]));
  return folders
    .filter((folder) => writable.has(folder.id))
    .map((folder) => ({ folder, writable: writable.get(folder.id) === true }));
}

/** Calls `forget` whenever a folder has lost its last grant, in any tab. */
export function onRevoked(db: Db, forget: () => void): void {
  let granted: unknown[] = [];
  liveQuery(async () => (await db.grants.toCollection().primaryKeys()).map(([id]) => id)).subscribe({
    next(ids) {
      const left = new Set<unknown>(ids);
      if (granted.some((id) => !left.has(id))) forget();
      granted = ids;
    },
    error: forget,
  });
}
