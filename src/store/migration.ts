import type { Transaction } from 'dexie';

export type StoredRecord = Record<string, unknown>;

/** One step from a format version to the next. The database, backups and the mirror all take the same steps. */
export interface Migration {
  /** Changed indexes and new tables, in Dexie's syntax. */
  stores?: Record<string, string>;
  /** By table. Each returns the record in its new shape, under the same key, and depends on nothing else. */
  records?: Record<string, (record: StoredRecord) => StoredRecord>;
  /** Runs after `records`, in the database alone. It adds what takes several records, or a local one, to know. */
  database?: (transaction: Transaction) => Promise<void>;
}
