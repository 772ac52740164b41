import { openCallsOnDraft } from '@/core/chat/family';
import type { Store } from '@/store/store';
import type { Fork } from '@/store/table';
import { saveTrails, trailsOf, withoutNewest } from './draft/drafts';
import { seenAsOf } from './draft/seen';
import { effective } from './draft/strokes';
import { FILES_MOVED, someOf } from './journal/notes';
import { lineageOf, standingOf, undosOf } from './journal/standing';
import type { ChangeSet, Trail } from './records';

/** The draft as the fork's turns left it. What a card still waits on stays behind with its call. */
export async function forkDraft(store: Store, { sourceId, chatId, until, turnIds }: Fork): Promise<void> {
  const trails = await trailsOf(store.db, sourceId);
  for (const { state } of (await openCallsOnDraft(store.db, sourceId)).reverse()) {
    for (const change of state.status === 'staged' ? state.changes : []) {
      const trail = trails.get(change.path);
      if (trail) trails.set(change.path, { ...trail, strokes: effective(withoutNewest(trail, change)) });
    }
  }
  const copies = [...trails.values()].map((trail): Trail => ({
    ...trail,
    chatId,
    strokes: trail.strokes
      .filter(({ askedAt }) => askedAt < until)
      .map((stroke) => ({ ...stroke, turnId: turnIds.get(stroke.turnId ?? '') ?? stroke.turnId })),
  }));
  await saveTrails(store, copies);
}

async function forkHistory(
  { db, newId }: Store,
  { sourceId, chatId, until, turnIds }: Fork,
): Promise<boolean> {
  const all = await db.changeSets.where({ chatId: sourceId }).toArray();
  const made = all.filter(
    (set) => set.state === 'applied' && !set.reverts && turnIds.has(set.turnId) && set.askedAt < until,
  );
  const copies = [...made, ...(await undosOf(db, made))]
    .filter(({ state }) => state === 'applied')
    // The contents are stored once, and count towards the journal's limit once.
    .map((set): ChangeSet => {
      const turnId = turnIds.get(set.turnId) ?? set.turnId;
      return { ...set, id: newId(), original: lineageOf(set), chatId, turnId, size: 0 };
    });
  await db.changeSets.bulkAdd(copies);
  return all.some(({ createdAt }) => createdAt >= until);
}

/** What the fork's model has to be told: the notes that its source has not heard yet, or what has happened since. */
async function notesFor(
  { db }: Store,
  { sourceId, chatId, until }: Fork,
  diskMoved: boolean,
): Promise<string[]> {
  if (until === Infinity)
    return (await db.inbox.where({ chatId: sourceId, kind: 'note' }).sortBy('id')).map(({ text }) => text);
  const standing = await standingOf(db, chatId);
  const undone = standing.sets
    .filter(({ reverts }) => !reverts)
    .flatMap((set) => set.files.filter((file) => standing.fateOf(set, file) === 'undone'));
  const paths = [...new Set(undone.map(({ path }) => path))];
  const discarded = await db.discards.where({ chatId: sourceId }).count();
  return [
    ...(paths.length > 0 ? [`The user undid your changes to: ${someOf(paths)}`] : []),
    ...(diskMoved || discarded > 0 ? [FILES_MOVED] : []),
  ];
}

/** The model's picture of the files. */
export async function forkSeen({ db }: Store, { sourceId, chatId, until }: Fork): Promise<void> {
  const seen = await db.seen.where({ chatId: sourceId }).toArray();
  await db.seen.bulkAdd(seen.flatMap((row) => seenAsOf({ ...row, chatId }, until) ?? []));
}

/** What the fork's turns wrote, with the notes that tell its model what became of that. */
export async function forkChangeSets(store: Store, fork: Fork): Promise<void> {
  const { db, newId } = store;
  const { chatId } = fork;
  const notes = await notesFor(store, fork, await forkHistory(store, fork));
  await db.inbox.bulkAdd(notes.map((text) => ({ id: newId(), chatId, kind: 'note', text })));
}
