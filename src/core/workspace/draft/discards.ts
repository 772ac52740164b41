import type { Discard, Trail } from '@/core/workspace/records';
import type { Store } from '@/store/store';
import { saveTrails } from './drafts';
import { followSeen } from './seen';
import { endOf } from './strokes';

/** How many of a chat's newest discards can be brought back. */
const MAX_DISCARDS = 20;

/** Leaves the first part of each trail in the draft, and sets the second aside. Call it in a transaction. */
export async function discard(
  store: Store,
  chatId: string,
  kind: Discard['kind'],
  parts: [stays: Trail, goes: Trail][],
): Promise<void> {
  const { db } = store;
  await saveTrails(
    store,
    parts.map(([stays]) => stays),
  );
  const trails = parts.map(([, goes]) => goes).filter(({ strokes }) => strokes.length > 0);
  if (trails.every((trail) => endOf(trail) === trail.before)) return;
  // The model is told which hunk went, and cannot be trusted to work out the rest of the file from that.
  for (const trail of kind === 'hunk' ? [] : trails)
    await followSeen(store, chatId, { path: trail.path, from: endOf(trail), to: trail.before });
  await db.discards.add({ id: store.newId(), chatId, kind, trails, updatedAt: store.now() });
  const ids = await db.discards.where({ chatId }).primaryKeys();
  if (ids.length > MAX_DISCARDS) await db.discards.bulkDelete(ids.slice(0, -MAX_DISCARDS));
}

/** Parts a trail before the first stroke that was asked for at `time` or later. */
export function cutAt(trail: Trail, time: number): [earlier: Trail, later: Trail] {
  const index = trail.strokes.findIndex(({ askedAt }) => askedAt >= time);
  const earlier = { ...trail, strokes: index < 0 ? trail.strokes : trail.strokes.slice(0, index) };
  return [
    earlier,
    { ...trail, before: endOf(earlier), strokes: trail.strokes.slice(earlier.strokes.length) },
  ];
}
