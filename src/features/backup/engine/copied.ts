import type { Db } from '@/store/db';
import type { CopyRules, Declaration, StoredRecord } from '@/store/table';

export type CopiedTable = Declaration & { copies: CopyRules<StoredRecord> };

/** The tables that go into backups and the mirror, by name, in the order of their list. */
export async function copiedTables(db: Db): Promise<Map<string, CopiedTable>> {
  const all = [...(await db.declarations())];
  return new Map(all.filter((entry): entry is [string, CopiedTable] => entry[1].copies !== 'local'));
}

/** Stores rows from a file. Call it in a transaction. */
export async function storeArrivals(
  db: Db,
  { name, copies }: CopiedTable,
  rows: StoredRecord[],
  from: 'backup' | 'mirror',
): Promise<void> {
  if (rows.length > 0) await db.table(name).bulkPut((await copies.onArrival?.(db, rows, from)) ?? rows);
}
