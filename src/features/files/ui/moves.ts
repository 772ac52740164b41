import { liveQuery } from 'dexie';
import { destinationOf } from '@/core/workspace/journal/destination';
import { inOrder } from '@/core/workspace/journal/standing';
import { db } from '@/kit/db';

/** Gives the path that a file has now: the same one, unless it was renamed. */
export type Relocate = (path: string) => string;

const listeners = new Set<(relocate: Relocate) => void>();

/** Hears of each change that reaches the disk from now on, whoever made it and in whichever tab. */
export function onMoves(listener: (relocate: Relocate) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const since = Date.now();
let known: Set<string> | undefined;
let told = Promise.resolve();

async function tell(ids: string[]): Promise<void> {
  const sets = (await db.changeSets.bulkGet(ids)).filter((set) => set !== undefined);
  // A backup brings in old history, and a fork copies some. Neither moves anything now.
  const added = sets.filter(({ updatedAt, original }) => updatedAt >= since && !original);
  for (const { files } of added.sort(inOrder))
    for (const listener of listeners) listener((path) => destinationOf(path, files));
}

liveQuery(() => db.changeSets.where('state').notEqual('applying').primaryKeys()).subscribe((ids) => {
  const added = ids.filter((id) => known && !known.has(id));
  known = new Set(ids);
  if (added.length > 0) told = told.then(() => tell(added)).catch(reportError);
});
