import type { Runtime } from '@/core/operations/operation';
import type { KeySource } from '@/core/secrets/stored-keys';
import type { FileStore } from '@/core/workspace/disk/disk';
import type { Db } from '@/store/db';
import type { CopyRules, Declaration, StoredRecord } from '@/store/table';

export type CopyStore = Omit<FileStore, 'hooks'> & KeySource & Pick<Runtime, 'hooks'>;

export type CopiedTable = Declaration & { copies: CopyRules<StoredRecord> };

/** The tables that go into backups and the mirror, by name, in the order of their list. */
export async function copiedTables(db: Db): Promise<Map<string, CopiedTable>> {
  const all = [...(await db.declarations())];
  return new Map(all.filter((entry): entry is [string, CopiedTable] => entry[1].copies !== 'local'));
}

/** Brings rows and what features keep outside the database into step. Call it before a copy, and after arrivals. */
export async function settleCopies(store: CopyStore): Promise<void> {
  for (const { settle } of store.hooks) await settle?.(store);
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
