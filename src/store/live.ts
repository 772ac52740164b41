import type { Table } from 'dexie';

interface Trashable {
  /** Set while it is in the trash. */
  deletedAt: number | null;
}

export function isLive<T extends Trashable>(record: T | undefined): record is T {
  return record?.deletedAt === null;
}

/** What a link leads to, unless that is in the trash or gone. */
export async function linked<T extends Trashable>(
  table: Table<T, string>,
  id: string | null | undefined,
): Promise<T | null> {
  const record = id ? await table.get(id) : undefined;
  return isLive(record) ? record : null;
}
