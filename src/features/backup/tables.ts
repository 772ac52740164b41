import type { Table } from 'dexie';
import { idsIn } from '@/store/ids';
import { keyOf, recordId } from '@/store/record-id';
import type { Store } from '@/store/store';
import { defineTable, type Erased } from '@/store/table';
import type { HeldRecord } from './contract';

declare module '@/store/db' {
  interface Db {
    held: Table<HeldRecord, string>;
  }
}

/** A held row goes with the record that it would change, and with whatever it would be erased with. */
async function dropErased({ db }: Store, { rows, ids, tables }: Erased): Promise<void> {
  const gone = [...rows].flatMap(([table, erased]) =>
    erased.map((row) => recordId(table, keyOf(db, table, row))),
  );
  const records = new Set(gone);
  const isOrphan = ({ table, row }: HeldRecord): boolean =>
    Object.keys(tables.get(table)?.erasedWith ?? {}).some((field) => ids.has(String(row[field])));
  await db.held
    .filter(
      (held) => records.has(held.record) || idsIn(held.record).some((id) => ids.has(id)) || isOrphan(held),
    )
    .delete();
}

export const backupTables = [
  defineTable('held', {
    indexes: 'id, record',
    erasedWith: {},
    erasure: { after: dropErased },
    namesBlobs: true,
    copies: 'local',
    fork: 'skip',
  }),
];
