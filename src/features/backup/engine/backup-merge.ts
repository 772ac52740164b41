import { hasSeen } from '@/store/edits';
import { toJson } from '@/store/json';
import { keyOf, recordId } from '@/store/record-id';
import type { Store } from '@/store/store';
import type { StoredRecord } from '@/store/table';
import { copiedTables, storeArrivals, type CopiedTable } from './copied';
import { editsOf, keepBoth } from './keep-both';

export interface Merged {
  added: number;
  updated: number;
  unchanged: number;
  /** Those that wait, whole or in part, for the user's decision. */
  held: number;
}

function timeOf(record: StoredRecord): number {
  return typeof record.updatedAt === 'number' ? record.updatedAt : 0;
}

const isSame = (a: unknown, b: unknown): boolean => toJson(a) === toJson(b);

/** What a backup's row would put in the place of `own`, and then any row that it would add beside it. */
function arrivalsOf({ copies }: CopiedTable, row: StoredRecord, own?: StoredRecord): StoredRecord[] {
  if (!own) return [row];
  const { merge, isBlank, fromBackup } = copies;
  if (typeof merge === 'function') {
    const [isKnown, isSuccessor] = [hasSeen(editsOf(own), editsOf(row)), hasSeen(editsOf(row), editsOf(own))];
    if (isKnown !== isSuccessor) return isKnown ? [] : [row];
    if (!isKnown) return keepBoth(merge, own, row);
  }
  if (isBlank && isBlank(row) !== isBlank(own)) return isBlank(row) ? [] : [row];
  if (timeOf(row) !== timeOf(own)) return timeOf(row) > timeOf(own) ? [row] : [];
  // What an earlier import of this backup took out is offered again.
  const wasDisarmed = fromBackup !== 'harmless' && fromBackup.describe && !isSame(row, own);
  return wasDisarmed && isSame(fromBackup.disarm(row, undefined), own) ? [row] : [];
}

/** Stores what a backup may bring by itself, and holds the rest for the user. Call it in a transaction. */
export async function mergeFromBackup(
  { db, newId }: Store,
  table: CopiedTable,
  rows: StoredRecord[],
  tally: Merged,
): Promise<StoredRecord[]> {
  const { name, copies } = table;
  const rules = copies.fromBackup === 'harmless' ? undefined : copies.fromBackup;
  const owns = await db.table<StoredRecord>(name).bulkGet(rows.map((row) => keyOf(db, name, row)));
  const stored: StoredRecord[] = [];
  for (const [index, given] of rows.entries()) {
    const arrivals = arrivalsOf(table, given, owns[index]);
    if (arrivals.length === 0) tally.unchanged++;
    for (const [place, row] of arrivals.entries()) {
      const own = place === 0 ? owns[index] : undefined;
      const disarmed = rules ? rules.disarm(row, own) : row;
      const isNew = disarmed && !(own && isSame(disarmed, own));
      if (isNew) stored.push(disarmed);
      const isHeld = rules?.describe && !isSame(disarmed ?? own, row);
      if (isNew || !isHeld) tally[isNew ? (own ? 'updated' : 'added') : 'unchanged']++;
      if (!rules?.describe || !isHeld) continue;
      const record = recordId(name, keyOf(db, name, row));
      await db.held.where({ record }).delete();
      await db.held.add({ ...rules.describe(row, own), id: newId(), table: name, record, row, disarmed });
      tally.held++;
    }
  }
  await storeArrivals(db, table, stored, 'backup');
  return stored;
}

/** `own` with what was taken out of it. A field that the user has changed since then stays theirs. */
function rearmed(own: StoredRecord, row: StoredRecord, disarmed: StoredRecord): StoredRecord {
  const fields = Object.keys({ ...own, ...row }).map((field) => [
    field,
    isSame(own[field], disarmed[field]) ? row[field] : own[field],
  ]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/** Gives held rows their effect. Call it in a transaction. */
export async function restoreHeld({ db }: Store, ids: string[]): Promise<void> {
  const tables = await copiedTables(db);
  for (const held of await db.held.bulkGet(ids)) {
    const table = held && tables.get(held.table);
    if (!table) continue;
    const { row, disarmed } = held;
    const own = await db.table<StoredRecord>(table.name).get(keyOf(db, table.name, row));
    const whole = typeof table.copies.merge === 'function' ? arrivalsOf(table, row, own) : [row];
    const rows = disarmed ? (own ? [rearmed(own, row, disarmed)] : []) : whole;
    await storeArrivals(db, table, rows, 'backup');
  }
  await db.held.bulkDelete(ids);
}
