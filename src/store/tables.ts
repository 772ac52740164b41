import type { Table, Transaction } from 'dexie';
import type { Change, Erasure, Stamp } from './device-records';
import { idsIn } from './ids';
import { keyOf, parseRecordId, recordId } from './record-id';
import type { Store } from './store';
import { storedKeys } from './stored-keys';
import { defineTable, erasureRules, type Erased } from './table';
import type { Tally } from './tallies';

declare module './db' {
  interface Db {
    device: Table<{ key: string; value: unknown }, string>;
    changes: Table<Change, string>;
    stamps: Table<Stamp, string>;
    erasures: Table<Erasure, string>;
    tallies: Table<Tally, string>;
  }
}

/** No deletion is kept or mirrored for a row whose key is made from its owner's id: that of the owner stands for it. */
async function forgetKeys({ db }: Store, { ids }: Erased, log: Table<{ id: string }, string>): Promise<void> {
  const owned = (await log.toCollection().primaryKeys()).filter(
    (id) => idsIn(id).some((part) => ids.has(part)) && idsIn(id)[0] !== parseRecordId(id)[1],
  );
  const stored = await storedKeys(db, owned);
  await log.bulkDelete(owned.filter((id) => !stored.has(id)));
}

/** Format 1 named a record by its key as it was, text and all. */
async function renameRecords(transaction: Transaction, name: 'changes' | 'stamps'): Promise<void> {
  const log = transaction.table<Change | Stamp, string>(name);
  const today = (id: string): string => recordId(...parseRecordId(id));
  const ids = (await log.toCollection().primaryKeys()).filter((id) => today(id) !== id);
  const rows = (await log.bulkGet(ids)).filter((row) => row !== undefined);
  await log.bulkDelete(ids);
  await log.bulkPut(
    rows.map((row) => ({
      ...row,
      id: today(row.id),
      ...(row.deleted === 0 && { key: parseRecordId(row.id)[1] }),
    })),
  );
}

/** A stamp of a table that merges by field holds a copy of the row. */
async function forgetStamps(store: Store, erased: Erased): Promise<void> {
  const { db } = store;
  await forgetKeys(store, erased, db.stamps);
  for (const [table, rows] of erased.rows) {
    const stamps = await db.stamps.bulkGet(rows.map((row) => recordId(table, keyOf(db, table, row))));
    await db.stamps.bulkPut(stamps.flatMap((stamp) => (stamp?.base ? { id: stamp.id, at: stamp.at } : [])));
  }
}

async function noteErasures({ db }: Store, { rows, tables }: Erased): Promise<void> {
  for (const table of tables.values()) {
    const keys = erasureRules(table).final && rows.get(table.name)?.map((row) => keyOf(db, table.name, row));
    const ids = (keys ?? []).map(String).filter((key) => idsIn(key)[0] === key);
    if (ids.length > 0) await db.erasures.bulkPut(ids.map((id) => ({ id, table: table.name })));
  }
}

/** List these last, so that they see what every other rule of an erasure wrote. */
export const storeTables = [
  defineTable('device', { indexes: 'key', erasedWith: {}, erasure: 'plain', copies: 'local', fork: 'skip' }),
  defineTable('tallies', { indexes: 'key', erasedWith: {}, erasure: 'plain', copies: 'local', fork: 'skip' }),
  defineTable('erasures', {
    indexes: 'id',
    erasedWith: {},
    erasure: { after: noteErasures },
    copies: 'local',
    fork: 'skip',
  }),
  defineTable('changes', {
    indexes: 'id, deleted',
    erasedWith: {},
    erasure: { after: (store, erased) => forgetKeys(store, erased, store.db.changes) },
    copies: 'local',
    fork: 'skip',
    migrations: { 2: { database: (transaction) => renameRecords(transaction, 'changes') } },
  }),
  defineTable('stamps', {
    indexes: 'id',
    erasedWith: {},
    erasure: { after: forgetStamps },
    copies: 'local',
    fork: 'skip',
    migrations: { 2: { database: (transaction) => renameRecords(transaction, 'stamps') } },
  }),
];
