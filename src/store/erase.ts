import { atomically, type Db } from './db';
import { keyOf, recordId } from './record-id';
import type { Store } from './store';
import { erasureRules, type Erased, type StoredRecord, type TableName } from './table';

/** The ids of records, by table. */
export type Roots = Partial<Record<TableName, string[]>>;

/** Held while records arrive from a file. Their contents come first, and an erasure would take those for unused. */
export const ARRIVAL_LOCK = 'arrivals';

async function rowsWith(db: Db, name: string, field: string, ids: string[]): Promise<StoredRecord[]> {
  const table = db.table<StoredRecord>(name);
  const { primKey, indexes } = table.schema;
  if (![primKey, ...indexes].some(({ keyPath }) => [keyPath].flat()[0] === field)) {
    const wanted = new Set<unknown>(ids);
    return table.filter((row) => wanted.has(row[field])).toArray();
  }
  return (await Promise.all(ids.map((id) => table.where(field).equals(id).toArray()))).flat();
}

/** The records and all that is `erasedWith` them, by table. What a missing record left behind is found too. */
export async function familyOf(db: Db, roots: Roots): Promise<Map<string, StoredRecord[]>> {
  const tables = await db.declarations();
  const family = new Map<string, StoredRecord[]>();
  const met = new Set<string>();
  /** Returns the keys of those that are new. */
  function add(table: string, rows: StoredRecord[]): string[] {
    const fresh = rows.filter((row) => met.size < met.add(recordId(table, keyOf(db, table, row))).size);
    if (fresh.length > 0) family.set(table, [...(family.get(table) ?? []), ...fresh]);
    return fresh.map((row) => String(keyOf(db, table, row)));
  }

  // Grows as it is walked.
  const owners = Object.entries(roots);
  for (const [table, ids] of owners) add(table, (await db.table(table).bulkGet(ids)).filter(Boolean));
  for (const [owner, ids] of owners) {
    for (const { name, erasedWith } of tables.values()) {
      for (const [field, named] of Object.entries(erasedWith)) {
        if (![named].flat().some((table) => table === owner)) continue;
        const keys = add(name, await rowsWith(db, name, field, ids));
        if (keys.length > 0) owners.push([name, keys]);
      }
    }
  }
  return family;
}

/**
 * Deletes the records with all that is theirs, and then has each table mend what stays. Call it in a transaction,
 * which must be that of `erasing` if file contents can go. `force` follows an erasure that another device made.
 */
export async function erase(store: Store, roots: Roots, { force = false } = {}): Promise<void> {
  const { db } = store;
  const tables = await db.declarations();
  const erased: Erased = { rows: await familyOf(db, roots), ids: new Set(), tables };
  for (const table of tables.values()) {
    const { check, final } = erasureRules(table);
    const rows = erased.rows.get(table.name) ?? [];
    if (check && !force) rows.forEach(check);
    const keys = rows.map((row) => keyOf(db, table.name, row));
    if (keys.length > 0) await db.table(table.name).bulkDelete(keys);
    for (const key of final ? [...keys, ...(roots[table.name as TableName] ?? [])] : [])
      erased.ids.add(String(key));
  }
  if (erased.rows.size + erased.ids.size === 0) return;
  for (const table of tables.values()) await erasureRules(table).after?.(store, erased);
}

/** Runs `work` as one transaction, while nothing arrives from a backup or the mirror. */
export async function erasing<T>({ db, withLock }: Store, work: () => Promise<T>): Promise<T> {
  await db.declarations();
  return withLock(ARRIVAL_LOCK, () => atomically(db, work));
}
