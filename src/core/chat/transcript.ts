import type { Db } from '@/store/db';
import type { Call, Entry } from './records';

/** An entry with its calls, in the order that the model made them. */
export interface Step {
  entry: Entry;
  calls: Call[];
}

export async function callsOf(db: Db, entryId: string): Promise<Call[]> {
  return db.calls.where({ entryId }).sortBy('index');
}

/** The last `count` steps of the path that ends at `leafId`, oldest first. Costs the same in any length of chat. */
export async function readPath(db: Db, leafId: string | null, count: number): Promise<Step[]> {
  const leaf = leafId === null ? undefined : await db.entries.get(leafId);
  if (!leaf) return [];
  const { chatId, depth } = leaf;
  const nearby = await db.entries
    .where('[chatId+depth]')
    .between([chatId, depth - count], [chatId, depth], false, true)
    .toArray();
  const byId = new Map(nearby.map((entry) => [entry.id, entry]));
  const path: Entry[] = [];
  // The depth must fall with each step, so that not even an imported cycle can hold this up.
  for (
    let entry: Entry | undefined = leaf;
    entry?.depth === depth - path.length;
    entry = byId.get(entry.parentId ?? '')
  )
    path.push(entry);
  path.reverse();

  const ids = path.map((entry) => entry.id).sort();
  const calls = await db.calls
    .where('[chatId+entryId]')
    .between([chatId, ids[0]], [chatId, ids.at(-1)], true, true)
    .toArray();
  const steps = new Map(path.map((entry): [string, Step] => [entry.id, { entry, calls: [] }]));
  for (const call of calls.sort((a, b) => a.index - b.index)) steps.get(call.entryId)?.calls.push(call);
  return [...steps.values()];
}

/** The calls of the chat's newest entry that have no result yet. No other entry can have any. */
export async function openCalls(db: Db, chatId: string): Promise<Call[]> {
  const leafId = (await db.chats.get(chatId))?.leafId;
  return leafId ? (await callsOf(db, leafId)).filter((call) => call.state.status !== 'done') : [];
}

/**
 * Exactly what a waiting call asks the user to decide, or null if it asks nothing.
 * A call's arguments never change, and a diff is named by the hashes of both its sides.
 */
export function subjectOf({ state }: Call): string | null {
  switch (state.status) {
    case 'needs-approval':
      return ['run', ...(state.granted ?? []), ...(state.asks ? [JSON.stringify(state.asks)] : [])].join(
        '\n',
      );
    case 'needs-folder':
      return `folder:${state.path}:${state.write}`;
    case 'staged':
      return state.ask ? JSON.stringify(state.proposal.map((c) => [c.path, c.before, c.after])) : null;
    default:
      return null;
  }
}

/**
 * The path to `leafId` from the newest entry that `isStart`, or from the root.
 * `known`, a finished part of an earlier answer, is not read again if the path still runs through it.
 */
export async function readSince(
  db: Db,
  leafId: string | null,
  isStart: (entry: Entry) => boolean,
  known: Step[] = [],
): Promise<Step[]> {
  const knownId = known.at(-1)?.entry.id;
  let steps: Step[] = [];
  for (let cursor = leafId, count = 4; cursor !== null; count = Math.min(count * 8, 256)) {
    const older = await readPath(db, cursor, count);
    const start = older.findLastIndex(({ entry }) => isStart(entry) || entry.id === knownId);
    if (start >= 0 && older[start]?.entry.id === knownId)
      return [...known, ...older.slice(start + 1), ...steps];
    if (start >= 0) return [...older.slice(start), ...steps];
    if (steps[0] && older.at(-1)?.entry.depth !== steps[0].entry.depth - 1) break;
    steps = [...older, ...steps];
    cursor = older[0]?.entry.parentId ?? null;
  }
  return steps;
}
