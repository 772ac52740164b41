import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Db } from './db';
import { idsIn, UUID } from './ids';
import type { StoredRecord } from './table';

export type RecordKey = string | number | (string | number)[];

/** An id, a hash, or what `withoutText` has made of a text. */
const WITHOUT_TEXT = new RegExp(`^(?:${UUID.source}|[\\da-f]{64}|(?:${UUID.source})*#[\\da-f]{32})$`);

/**
 * A key can hold the user's text, such as a note's title or a file's path, and the record of a deletion outlives the
 * row. So each such part is replaced by the ids in it and its digest. Doing that twice changes nothing more.
 */
export function withoutText(key: RecordKey): RecordKey {
  const digested = (part: string | number): string | number =>
    typeof part === 'number' || WITHOUT_TEXT.test(part)
      ? part
      : `${idsIn(part).join('')}#${bytesToHex(sha256(utf8ToBytes(part))).slice(0, 32)}`;
  return Array.isArray(key) ? key.map(digested) : digested(key);
}

/** Names one row of one table, and holds none of its text. */
export function recordId(table: string, key: RecordKey): string {
  return JSON.stringify([table, withoutText(key)]);
}

/** The key comes back `withoutText`. */
export function parseRecordId(id: string): [table: string, key: RecordKey] {
  return JSON.parse(id) as [string, RecordKey];
}

export function keyOf(db: Db, table: string, row: StoredRecord): RecordKey {
  const { keyPath } = db.table(table).schema.primKey;
  return (Array.isArray(keyPath) ? keyPath.map((field) => row[field]) : row[String(keyPath)]) as RecordKey;
}
