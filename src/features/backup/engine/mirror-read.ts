import { hasCode, toFailure } from '@/base/errors';
import { noteBranchPoints } from '@/core/chat/branch-points';
import { atomically, type Db } from '@/store/db';
import type { MirrorStatus } from '@/features/backup/contract';
import { ARRIVAL_LOCK, erasing } from '@/store/erase';
import type { Store } from '@/store/store';
import type { MirrorFolder } from './mirror-folder';
import { mergeDeletions, mergeRecords } from './mirror-merge';
import { decodeFile, idOf, withBytes, type Line } from './record-file';

export interface Reading {
  skipped: MirrorStatus['skipped'];
  /** Chats that other devices changed or purged. */
  chatIds: string[];
}

/** A blob has one possible content and no versions, so it is taken whenever it is missing. */
async function mergeBlob(db: Db, folder: MirrorFolder, path: string, line: Line): Promise<void> {
  const isHere = (await db.blobs.where({ hash: line.key }).count()) > 0;
  if (isHere && (await folder.sizeOf(path)) === null) return;
  const blob = isHere ? null : await withBytes(line, await folder.read(path));
  await atomically(db, async () => {
    if (blob?.value) await db.table('blobs').put(blob.value);
    await db.stamps.put({ id: idOf(line), at: 1 });
    await db.changes.delete(idOf(line));
  });
}

/** Merges a file's records. Returns its deletions, which are merged last, and its chats. */
async function mergeFile(db: Db, folder: MirrorFolder, path: string, grown: Set<unknown>): Promise<Line[]> {
  const bytes = await folder.read(path);
  // Its device has just folded it into another.
  if (!bytes) return [];
  const lines = await decodeFile(db, path, bytes);
  // File contents first: a record that names one must not arrive before it.
  for (const line of lines.filter(({ table, value }) => table === 'blobs' && value)) {
    await mergeBlob(db, folder, `${path.split('/')[0]}/attachments/${String(line.key)}`, line);
  }
  await atomically(db, () =>
    mergeRecords(
      db,
      lines.filter(({ table, value }) => table !== 'blobs' && value),
    ),
  );
  for (const { table, key, value } of lines)
    if (value && (table === 'entries' || table === 'chats')) grown.add(value.chatId ?? key);
  return lines.filter(({ table, value }) => !value || table === 'chats');
}

/** Merges the files at `paths`, and adds those that it could read to `known`. */
export async function readMirror(
  store: Store,
  folder: MirrorFolder,
  paths: string[],
  known: Set<string>,
): Promise<Reading> {
  const { db } = store;
  const skipped: Reading['skipped'] = [];
  const grown = new Set<unknown>();
  const read = new Map<string, Line[]>();
  for (const path of paths) {
    try {
      read.set(path, await store.withLock(ARRIVAL_LOCK, () => mergeFile(db, folder, path, grown)));
    } catch (error) {
      if (!hasCode(error, 'damaged_file', 'newer_format', 'file_too_large', 'disk_error')) throw error;
      // A crash left it before its first byte, and its records are still waiting to be written.
      if (path.startsWith(`${folder.own}/`) && (await folder.sizeOf(path)) === 0) await folder.remove(path);
      else skipped.push({ path, failure: toFailure(error) });
    }
  }
  const lines = [...read.values()].flat();
  const deletions = lines.filter(({ value }) => !value);
  if (deletions.length > 0) await erasing(store, () => mergeDeletions(store, deletions));
  for (const chatId of grown) await atomically(db, () => noteBranchPoints(db, String(chatId)));
  for (const path of read.keys()) known.add(path);
  const chats = lines.filter(({ table }) => table === 'chats');
  return {
    skipped,
    chatIds: chats.map(({ key }) => String(key)),
  };
}
