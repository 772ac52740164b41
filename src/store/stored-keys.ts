import type { Db } from './db';
import { idsIn } from './ids';
import { parseRecordId, recordId, type RecordKey } from './record-id';

/** The key of each of these records that has a row, by its `recordId`. A digest can only be compared with the keys that exist. */
export async function storedKeys(db: Db, ids: string[]): Promise<Map<string, RecordKey>> {
  const stored = new Map<string, RecordKey>();
  for (const [table, group] of Map.groupBy(ids, (id) => parseRecordId(id)[0])) {
    const wanted = new Set(group);
    const owners = new Set(group.map((id) => idsIn(id)[0]));
    for (const key of (await db.table(table).toCollection().primaryKeys()) as RecordKey[]) {
      const id = owners.has(idsIn(String(key))[0]) && recordId(table, key);
      if (id && wanted.has(id)) stored.set(id, key);
    }
  }
  return stored;
}
