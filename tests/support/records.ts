import type { Db } from '@/store/db';
import { PORTABLE_TABLES } from '@/store/tables';

/** Every portable record, by table. Reading or writing a copy adds audit rows, so those are left out. */
export async function recordsOf(db: Db) {
  const tables = PORTABLE_TABLES.filter((table) => table !== 'audit');
  return Object.fromEntries(
    await Promise.all(tables.map(async (table) => [table, await db.table(table).toArray()])),
  );
}
