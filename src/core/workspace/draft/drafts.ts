import { DeskhandError } from '@/base/errors';
import { currentCause, rootChatId } from '@/core/chat/family';
import type { DraftFile, FolderChange, JournalFile, Trail } from '@/core/workspace/records';
import type { Db } from '@/store/db';
import type { Store } from '@/store/store';
import { followSeen } from './seen';
import { changeOf, effective, endOf } from './strokes';

export async function draftOf(db: Db, chatId: string): Promise<DraftFile[]> {
  return db.drafts.where({ chatId: await rootChatId(db, chatId) }).sortBy('path');
}

/** The draft's row has the last word: the mirror can bring it without its trail, and so does format 1. */
function reconciled(file: DraftFile | undefined, trail: Trail | undefined): Trail | undefined {
  if (
    trail &&
    (file ? file.before === trail.before : true) &&
    endOf(trail) === (file ? file.after : trail.before)
  )
    return trail;
  if (!file) return undefined;
  const { after, renamedFrom, leaves, conflict: _conflict, ...shared } = file;
  return { ...shared, strokes: [{ turnId: null, askedAt: file.updatedAt, after, renamedFrom, leaves }] };
}

export async function trailOf(db: Db, chatId: string, path: string): Promise<Trail | undefined> {
  return reconciled(await db.drafts.get([chatId, path]), await db.trails.get([chatId, path]));
}

export async function hasTrail(db: Db, writer: string, path: string): Promise<boolean> {
  return (await db.trails.get([await rootChatId(db, writer), path])) !== undefined;
}

/** Every trail of a chat that owns its draft, by path. */
export async function trailsOf(db: Db, chatId: string): Promise<Map<string, Trail>> {
  const files = new Map((await db.drafts.where({ chatId }).toArray()).map((file) => [file.path, file]));
  const stored = new Map((await db.trails.where({ chatId }).toArray()).map((trail) => [trail.path, trail]));
  const paths = [...new Set([...files.keys(), ...stored.keys()])];
  const trails = paths.flatMap((path) => reconciled(files.get(path), stored.get(path)) ?? []);
  return new Map(trails.map((trail) => [trail.path, trail]));
}

/** The stored trails of the names that these files had before, by chat and path. */
async function sourcesOf(db: Db, trails: Trail[]): Promise<Map<string, Trail | undefined>> {
  const sources = new Map<string, Trail | undefined>();
  // Grows as it is walked.
  const open = [...trails];
  for (const { chatId, strokes } of open) {
    const from = strokes.findLast(({ renamedFrom }) => renamedFrom)?.renamedFrom;
    if (!from || sources.has(`${chatId}${from}`)) continue;
    const source = await db.trails.get([chatId, from]);
    sources.set(`${chatId}${from}`, source);
    if (source) open.push(source);
  }
  return sources;
}

/** Stores trails, and the draft's rows that follow from them. A path that equals the disk leaves the draft. */
export async function saveTrails({ db, now }: Store, given: Trail[]): Promise<void> {
  const trails = given.map((trail) => ({ ...trail, strokes: effective(trail), updatedAt: now() }));
  const keyOf = ({ chatId, path }: Trail): [string, string] => [chatId, path];
  const isChange = (trail: Trail): boolean => endOf(trail) !== trail.before;
  const [empty, kept] = [false, true].map((has) =>
    trails.filter(({ strokes }) => strokes.length > 0 === has),
  );
  if (empty?.length) await db.trails.bulkDelete(empty.map(keyOf));
  if (kept?.length) await db.trails.bulkPut(kept);
  if (!trails.every(isChange))
    await db.drafts.bulkDelete(trails.filter((trail) => !isChange(trail)).map(keyOf));
  const changed = trails.filter(isChange);
  const sources = await sourcesOf(db, changed);
  const files = changed.map((trail): DraftFile => {
    const { chatId, updatedAt } = trail;
    return { ...changeOf(trail, (path) => sources.get(`${chatId}${path}`)), chatId, updatedAt };
  });
  if (files.length > 0) await db.drafts.bulkPut(files);
}

/** Another agent, or the user, got there first. Storing the change would silently drop their work. */
export function draftMoved(path: string): DeskhandError {
  return new DeskhandError(
    'draft_moved',
    `Someone else changed ${path} in the draft meanwhile, so nothing was changed. Read it again.`,
    { path },
  );
}

function emptyTrail(chatId: string, { path, folderId, before }: FolderChange): Trail {
  return { chatId, path, folderId, before, strokes: [], updatedAt: 0 };
}

/** Lays `changes` over the draft. Each path keeps the disk version that it was first copied from. */
export async function addToDraft(store: Store, writer: string, changes: FolderChange[]): Promise<void> {
  if (changes.length === 0) return;
  const { db } = store;
  const chatId = await rootChatId(db, writer);
  const cause = await currentCause(db, chatId, store.now());
  const trails: Trail[] = [];
  for (const change of changes) {
    const { path, after, renamedFrom, leaves } = change;
    const earlier = await trailOf(db, chatId, path);
    const goesOn = earlier && endOf(earlier) === change.before;
    if (earlier && !goesOn && endOf(earlier) !== earlier.before) throw draftMoved(path);
    const trail = goesOn ? earlier : emptyTrail(chatId, change);
    trails.push({
      ...trail,
      encoding: change.encoding ?? trail.encoding,
      strokes: [...trail.strokes, { ...cause, after, renamedFrom, leaves }],
    });
  }
  await saveTrails(store, trails);
}

/** Takes a call's `changes` back out. They must be the newest on their paths. */
export async function removeFromDraft(store: Store, writer: string, changes: FolderChange[]): Promise<void> {
  const chatId = await rootChatId(store.db, writer);
  const trails: Trail[] = [];
  for (const change of changes) {
    const trail = await trailOf(store.db, chatId, change.path);
    if (trail) trails.push(withoutNewest(trail, change));
    await followSeen(store, writer, { path: change.path, from: change.after, to: change.before });
  }
  await saveTrails(store, trails);
}

/** A trail as it was before its newest change. */
export function withoutNewest(trail: Trail, { before }: FolderChange): Trail {
  // The stroke is emptied, not dropped: one that stands for a lost trail holds earlier changes too.
  const last = trail.strokes.slice(-1).map((stroke) => ({ ...stroke, after: before }));
  return { ...trail, strokes: [...trail.strokes.slice(0, -1), ...last] };
}

/** Notes that `changes` reached the disk. Work done on a path since then stays in the draft. */
export async function rebaseDraft(store: Store, chatId: string, changes: JournalFile[]): Promise<void> {
  const trails: Trail[] = [];
  for (const { path, before, after, rest = { strokes: [], instead: after } } of changes) {
    const trail = await trailOf(store.db, chatId, path);
    if (trail?.before !== before) continue;
    const index = trail.strokes.findLastIndex((stroke) => stroke.after === rest.instead);
    const later = index < 0 ? trail.strokes.slice(-1) : trail.strokes.slice(index + 1);
    // Later work would bring back what an undo took out. Left on its old base, it is merged when it is applied.
    if (later.length > 0 && endOf({ before: after, strokes: rest.strokes }) !== rest.instead) continue;
    trails.push({ ...trail, before: after, strokes: [...rest.strokes, ...later] });
  }
  await saveTrails(store, trails);
}
