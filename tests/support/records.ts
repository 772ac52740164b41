import type { Db } from '@/store/db';
import { LAYOUT } from '@/app/tables';

/** Every portable record, by table. Reading or writing a copy adds audit rows, so those are left out. */
export async function recordsOf(db: Db) {
  const tables = LAYOUT.copied.filter((table) => table !== 'audit');
  return Object.fromEntries(
    await Promise.all(tables.map(async (table) => [table, await db.table(table).toArray()])),
  );
}
