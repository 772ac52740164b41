import type { Db } from '@/store/db';
import type { Entry } from './records';

/** The newest end of the branch that `start` is on. */
export async function endBelow(db: Db, start: Entry): Promise<Entry> {
  const { chatId } = start;
  let newest = start;
  const below = new Set([start.id]);
  await db.entries
    .where('[chatId+depth]')
    .between([chatId, newest.depth + 1], [chatId, Infinity])
    .each((entry) => {
      if (!below.has(entry.parentId ?? '')) return;
      below.add(entry.id);
      if (entry.id > newest.id || entry.parentId === newest.id) newest = entry;
    });
  return newest;
}
