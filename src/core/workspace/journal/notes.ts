import { itemsOf, rewrittenAmong } from '@/core/workspace/draft/items';
import { followSeen } from '@/core/workspace/draft/seen';
import { DIRECTORY, OWN_FILES, type ChangeSet, type FileChange } from '@/core/workspace/records';
import type { Store } from '@/store/store';

const MAX_NAMED = 50;

export const FILES_MOVED =
  'Files have changed in steps that you cannot see. Read a file again before you rely on it.';

export function someOf(paths: string[]): string {
  const more = paths.length > MAX_NAMED ? ` and ${paths.length - MAX_NAMED} more` : '';
  return paths.slice(0, MAX_NAMED).join(', ') + more;
}

/** A directory is named, with a slash, only where no file in it says as much. */
export function namesOf(files: FileChange[]): string {
  const named = itemsOf(files).flatMap(({ change, movedFrom }) =>
    movedFrom ? [movedFrom, change] : [change],
  );
  return someOf(
    named.map(({ path, before, after }) => ((after ?? before) === DIRECTORY ? `${path}/` : path)),
  );
}

export function describeLeaves(names: string): string {
  return `Left as they are, since they are hidden, are .git, or have a name that the browser blocks: ${names}`;
}

export function describeLeft(left: string[] = []): string {
  if (left.length === 0) return '';
  return ` Not removed, since something else is in it, perhaps a link or a name that the browser does not show: ${someOf(left)}`;
}

export function describeRewritten(files: FileChange[]): string {
  const paths = rewrittenAmong(files);
  if (paths.length === 0) return '';
  return ` The browser cannot keep the permissions, such as the executable bit, of: ${someOf(paths)}`;
}

/** The chats that have the changes which an undo took back: the one that made them, and its forks. */
async function chatsWith({ db }: Store, { shares = [] }: ChangeSet): Promise<string[]> {
  const chats: string[] = [];
  for (let ids = shares.flatMap(({ reverts = [] }) => reverts); ids.length > 0;) {
    const sets = await db.changeSets.where('id').anyOf(ids).or('original').anyOf(ids).toArray();
    chats.push(...sets.map(({ chatId }) => chatId));
    ids = sets.flatMap(({ reverts = [] }) => reverts);
  }
  return chats;
}

/**
 * Tells the model what the user wrote to the disk. Call it in the transaction that ends the change set, once the
 * draft is rebased: a crash then cannot leave the model believing in changes that are gone.
 */
export async function noteWritten(
  store: Store,
  set: ChangeSet,
  { files, left }: Pick<ChangeSet, 'files' | 'left'>,
): Promise<void> {
  const { db, newId } = store;
  const { origin } = set;
  if (files.length === 0 || set.chatId === OWN_FILES || origin === 'call' || origin === 'user') return;
  const isPart = files.length === 1 && (await db.drafts.get([set.chatId, files[0]?.path ?? '']));
  const act = {
    draft: isPart ? 'applied one hunk to the disk, of' : 'applied these to the disk',
    revert: 'undid your changes to',
    redo: 'redid your changes to',
  }[origin];
  const text = `The user ${act}: ${namesOf(files)}${left ? `.${describeLeft(left)}` : ''}`;
  for (const chatId of new Set([set.chatId, ...(await chatsWith(store, set))])) {
    await db.inbox.add({ id: newId(), chatId, kind: 'note', text });
    if (origin === 'draft') continue;
    // That a file is gone is all there is to know of it.
    for (const { path, before, after } of files)
      if (after === null) await followSeen(store, chatId, { path, from: before, to: null });
  }
}
