import { liveQuery } from 'dexie';
import type { ChangeSet } from '@/data/file-records';
import { destinationOf } from '@/files/destination';
import { db } from '@/ui/db';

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

async function load(ids: string[]): Promise<ChangeSet[]> {
  return (await db.changeSets.bulkGet(ids)).filter((set) => set !== undefined);
}

async function tell(ids: string[]): Promise<void> {
  // A backup brings in old history, which moves nothing now.
  const added = (await load(ids)).filter(({ updatedAt }) => updatedAt >= since);
  // A map's iterator also visits what is added on the way.
  const sets = new Map(added.map((set) => [set.id, set]));
  for (const { reverts = [] } of sets.values()) for (const set of await load(reverts)) sets.set(set.id, set);
  for (const set of added.sort((a, b) => a.createdAt - b.createdAt))
    for (const listener of listeners) listener((path) => destinationOf(path, set, sets));
}

liveQuery(() => db.changeSets.where('state').notEqual('applying').primaryKeys()).subscribe((ids) => {
  const added = ids.filter((id) => known && !known.has(id));
  known = new Set(ids);
  if (added.length > 0) told = told.then(() => tell(added)).catch(reportError);
});
