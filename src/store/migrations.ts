import { TO_FORMAT_2 } from './format-2';
import type { Migration, StoredRecord } from './migration';

/** The first entry leads from version 1 to 2. Each version needs its fixture in `tests/fixtures/`. */
export const MIGRATIONS: Migration[] = [TO_FORMAT_2];

export const FORMAT_VERSION = MIGRATIONS.length + 1;

export function migrate(table: string, record: StoredRecord, from: number, steps = MIGRATIONS): StoredRecord {
  return steps.slice(from - 1).reduce((older, { records }) => records?.[table]?.(older) ?? older, record);
}
