import type { Store } from '@/store/store';
import type { Erased, StoredRecord } from '@/store/table';
import { hashesIn } from './blobs';

/**
 * Contents are stored once, so they go only when no row names them. All are looked at, not only those that the
 * erased rows named: a replaced draft and an undo that was called off leave some that nothing names.
 */
export async function dropUnusedBlobs({ db }: Store, erased: Erased): Promise<void> {
  const naming = [...erased.tables.values()].filter(({ namesBlobs }) => namesBlobs);
  if (!erased.rows.has('folders') && !naming.some(({ name }) => erased.rows.has(name))) return;
  const unused = new Set(await db.blobs.toCollection().primaryKeys());
  for (const { name } of naming) {
    if (unused.size > 0)
      await db.table(name).each((row) => hashesIn(row).forEach((hash) => unused.delete(hash)));
  }
  // Only the rule for tokens looks at them, and they can be large.
  if (await db.tokens.count())
    erased.rows.set('blobs', (await db.blobs.bulkGet([...unused])) as unknown as StoredRecord[]);
  await db.blobs.bulkDelete([...unused]);
}
