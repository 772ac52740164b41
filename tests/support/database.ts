import { IDBFactory } from 'fake-indexeddb';
import { LAYOUT, TABLES } from '@/app/tables';
import { openDb } from '@/store/db';
import { writingFor } from '@/store/writing';

/** The app's database, in an IndexedDB that lives in memory. */
export function openTestDb(options = {}, tables = TABLES, version?: number) {
  const schema = { layout: LAYOUT, load: async () => tables };
  return openDb(
    schema,
    { indexedDB: new IDBFactory(), IDBKeyRange, autoOpen: true, writing: writingFor(LAYOUT), ...options },
    version,
  );
}
