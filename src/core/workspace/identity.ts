import { DeskhandError, hasCode } from '@/base/errors';
import { underMount } from '@/base/paths';
import { rootChatId } from '@/core/chat/family';
import { atomically } from '@/store/db';
import type { Store } from '@/store/store';
import type { Disk, FileStore } from './disk/disk';
import { folderFor, localised } from './disk/folder-ids';
import { mountsOf } from './disk/grants';
import { versionOn } from './disk/versions';
import { saveTrails, trailsOf } from './draft/drafts';
import { lineageOf } from './journal/standing';
import type { ChangeSet, Folder, FolderChange, FolderPath, JournalFile } from './records';

/** How many of the files that were last written are looked at for a proof. */
const MAX_PROOFS = 20;

/** An undo that was made elsewhere is true of this copy too, unless the files still are as it found them. */
async function holdsIn(store: FileStore, folder: Folder, identity: string, set: ChangeSet): Promise<boolean> {
  const disk = store.openDisk(folder);
  const files = set.files.filter(({ folderId }) => folderId === identity).slice(0, MAX_PROOFS);
  if (files.length === 0 || (await store.db.changeSets.where({ reverts: lineageOf(set) }).count()) > 0)
    return true;
  for (const { path, before } of files)
    if ((await versionOn(disk, underMount(folder.name, path))) !== before) return true;
  return false;
}

/** Puts the drafts and waiting changes of a folder under the name that it has here. */
async function moveUnderName(store: Store, identity: string): Promise<void> {
  const { db } = store;
  const folders = await db.folders.toArray();
  const moved = <Change extends FolderPath>(change: Change): Change =>
    change.folderId === identity ? localised(folders, change) : change;
  const isMoved = (change: FolderPath): boolean => moved(change) !== change;
  for (const chatId of new Set((await db.drafts.filter(isMoved).toArray()).map((file) => file.chatId))) {
    const trails = await trailsOf(db, chatId);
    for (const trail of [...trails.values()].filter(isMoved)) {
      const { path } = moved(trail);
      if (trails.has(path)) {
        throw new DeskhandError(
          'two_drafts',
          `A chat has two drafts of ${path}. Apply or discard one of them first.`,
          { path },
        );
      }
      const strokes = trail.strokes.map((stroke) => ({
        ...stroke,
        renamedFrom: moved({ ...trail, ...stroke }).renamedFrom,
      }));
      await saveTrails(store, [
        { ...trail, strokes: [] },
        { ...trail, path, strokes },
      ]);
    }
  }
  await db.calls
    .filter(({ state }) => state.status === 'staged' && state.proposal.some(isMoved))
    .modify(({ state }) => {
      if (state.status !== 'staged') return;
      for (const files of [
        state.changes,
        state.proposal,
        ...(state.shares ?? []).map((share) => share.files),
      ])
        files.splice(0, files.length, ...files.map<FolderChange>(moved));
    });
}

/** From now on, what was drafted and written under `identity` belongs to `folder`. */
export async function identify(store: FileStore, identity: string, folder: Folder): Promise<void> {
  const { db } = store;
  const holds: string[] = [];
  for (const set of await db.changeSets.filter(({ copies }) => copies?.includes(identity) === true).toArray())
    if (await holdsIn(store, folder, identity, set)) holds.push(lineageOf(set));
  await atomically(db, async () => {
    const handedOn = identity === folder.id ? [] : [{ id: identity, holds }];
    await db.folders.toCollection().modify((one) => {
      const others = one.aliases?.filter(({ id }) => id !== identity) ?? [];
      one.aliases = one.id === folder.id ? [...others, ...handedOn] : others;
    });
    await moveUnderName(store, identity);
  });
}

async function isPresent(disk: Disk, { name }: Folder): Promise<boolean> {
  return disk.stat(`/${name}`).then(Boolean, (error: unknown) => !hasCode(error, 'folder_missing'));
}

async function bears(disk: Disk, { name }: Folder, file: JournalFile): Promise<boolean> {
  const path = underMount(name, file.path);
  const stat = await disk.stat(path);
  return (
    stat?.kind === 'file' &&
    stat.modifiedAt === file.writtenAt &&
    (await versionOn(disk, path)) === file.after
  );
}

/**
 * Looks among a chat's folders for one that is unknown or missing. A name proves nothing, but a file that still
 * has both the bytes and the date that Deskhand gave it does. True if one was found.
 */
export async function recognise(store: FileStore, chatId: string, identity: string): Promise<boolean> {
  const { db } = store;
  const known = folderFor(await db.folders.toArray(), identity);
  if (known && (await isPresent(store.openDisk(known), known))) return false;
  const sets = await db.changeSets.where({ chatId: await rootChatId(db, chatId) }).sortBy('createdAt');
  const proofs = sets
    .flatMap(({ files }) => files)
    .filter(({ folderId, writtenAt }) => folderId === identity && writtenAt)
    .slice(-MAX_PROOFS);
  const proven: Folder[] = [];
  for (const { folder } of await mountsOf(db, chatId)) {
    const disk = store.openDisk(folder);
    const answers = await Promise.allSettled(proofs.map((file) => bears(disk, folder, file)));
    if (answers.some((answer) => answer.status === 'fulfilled' && answer.value)) proven.push(folder);
  }
  const [folder, rival] = proven;
  if (!folder || rival) return false;
  await identify(store, identity, folder);
  return true;
}
