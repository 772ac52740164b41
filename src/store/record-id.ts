import type { Db } from './db';
import type { StoredRecord } from './table';

export type RecordKey = string | number | (string | number)[];

/** Names one row of one table. */
export function recordId(table: string, key: RecordKey): string {
  return JSON.stringify([table, key]);
}

export function parseRecordId(id: string): [table: string, key: RecordKey] {
  return JSON.parse(id) as [string, RecordKey];
}

export function keyOf(db: Db, table: string, row: StoredRecord): RecordKey {
  const { keyPath } = db.table(table).schema.primKey;
  return (Array.isArray(keyPath) ? keyPath.map((field) => row[field]) : row[String(keyPath)]) as RecordKey;
}

/** The UUIDs in a text. */
export function idsIn(text: string): string[] {
  return text.match(/[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g) ?? [];
}
