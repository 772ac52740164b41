import type { Table } from 'dexie';
import type { Change, Erasure, Stamp } from './device-records';
import { idsIn, keyOf, parseRecordId, recordId } from './record-id';
import type { Store } from './store';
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

/**
 * A key can hold text, such as a file's name after its chat's id. So no deletion is kept or mirrored for such a row:
 * that of its owner stands for it.
 */
async function forgetKeys({ db }: Store, { ids }: Erased, log: Table<{ id: string }, string>): Promise<void> {
  for (const id of await log.toCollection().primaryKeys()) {
    if (!idsIn(id).some((part) => ids.has(part))) continue;
    const [table, key] = parseRecordId(id);
    if (idsIn(id)[0] !== key && !(await db.table(table).get(key))) await log.delete(id);
  }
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
  }),
  defineTable('stamps', {
    indexes: 'id',
    erasedWith: {},
    erasure: { after: forgetStamps },
    copies: 'local',
    fork: 'skip',
  }),
];
