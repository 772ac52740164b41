export type StoredRecord = Record<string, unknown>;

/** One step from a format version to the next. The database, backups and the mirror all take the same steps. */
export interface Migration {
  /** Changed indexes and new tables, in Dexie's syntax. */
  stores?: Record<string, string>;
  /** By table. Each returns the record in its new shape, under the same key, and depends on nothing else. */
  records?: Record<string, (record: StoredRecord) => StoredRecord>;
}

/** The first entry leads from version 1 to 2. Each version needs its fixture in `tests/fixtures/`. */
export const MIGRATIONS: Migration[] = [
  { stores: { tokens: 'placeholder', allowedFiles: '[folderId+path]' }, records: {} },
];

export const FORMAT_VERSION = MIGRATIONS.length + 1;

export function migrate(table: string, record: StoredRecord, from: number, steps = MIGRATIONS): StoredRecord {
  return steps.slice(from - 1).reduce((older, { records }) => records?.[table]?.(older) ?? older, record);
}
