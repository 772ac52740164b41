import { DeskhandError, hasCode, toFailure } from '@/base/errors';
import { rootChatId } from '@/core/chat/family';
import { storeContents, type Contents } from '@/core/workspace/blobs';
import type { FileStore } from '@/core/workspace/disk/disk';
import { rebaseDraft } from '@/core/workspace/draft/drafts';
import { isFile, type ChangeSet, type JournalFile, type Share } from '@/core/workspace/records';
import { atomically } from '@/store/db';
import { checkChanges } from './check';
import { writableDisks, type Disks } from './disks';
import { putChangeSet, trimJournal } from './limit';
import { noteWritten } from './notes';
import { netOf, partsOf, setsOf, sharesAsDone, sizeOf } from './shares';
import { inOrder } from './standing';
import { writeChanges } from './write';

/** Held for every write to a real folder, so that two chats or two tabs never interleave. */
export const DISK_LOCK = 'disk';

/** A few dates are enough to know a folder again, and each costs a look at the disk. */
const DATED_FILES = 3;

export interface Application extends Pick<
  ChangeSet,
  'id' | 'chatId' | 'turnId' | 'askedAt' | 'origin' | 'copies'
> {
  files: JournalFile[];
  /** `files` by turn, in order. Without it, they all belong to `turnId`. */
  shares?: Share[];
  /** Versions that are not in `blobs` yet. */
  contents?: Contents;
}

/** What reached the disk. */
export type Applied = Pick<ChangeSet, 'files' | 'left' | 'failure'>;

async function withDates(disks: Disks, files: JournalFile[]): Promise<JournalFile[]> {
  const dated = files.filter(({ after, renamedFrom }) => isFile(after) && !renamedFrom).slice(0, DATED_FILES);
  return Promise.all(
    files.map(async (file) => {
      const stat = dated.includes(file)
        ? await disks
            .at(file.path)
            .stat(file.path)
            .catch(() => null)
        : null;
      return stat?.kind === 'file' ? { ...file, writtenAt: stat.modifiedAt } : file;
    }),
  );
}

/** Writes what is not written yet. Safe to run again at any point. */
async function finish(store: FileStore, disks: Disks, set: ChangeSet): Promise<Applied> {
  const { db } = store;
  const { errors, ...written } = await writeChanges(db, disks, set.files);
  const outOfReach = errors.find((error) => hasCode(error, 'lapsed_grant', 'folder_missing'));
  if (outOfReach) throw outOfReach;

  const files = await withDates(disks, written.files);
  const failure = errors.length > 0 ? toFailure(errors[0]) : undefined;
  const left = written.left.length > 0 ? written.left : undefined;
  const { turnId, askedAt, reverts } = set;
  const shares = sharesAsDone(
    set.shares ?? [{ turnId, askedAt, reverts, files: set.files }],
    set.files,
    files,
  );
  await atomically(db, async () => {
    const sets = setsOf({ ...set, state: 'applied', failure, left, updatedAt: store.now() }, shares);
    if (files.length === 0 && failure) await db.changeSets.delete(set.id);
    else for (const one of sets) await putChangeSet(db, { ...one, size: await sizeOf(db, one.files) });
    // A directory that has to stay leaves the draft too, or it would wait there for ever.
    const settled = [...files, ...set.files.filter(({ path }) => left?.includes(path))];
    // So does a name that a file only had in between, which the journal now remembers.
    const planned = new Set(set.files.map(({ path }) => path));
    const passed = [
      ...Map.groupBy(
        shares.flatMap((share) => share.files),
        ({ path }) => path,
      ),
    ].flatMap(([path, [first]]) => (first && !planned.has(path) ? [{ ...first, after: first.before }] : []));
    await rebaseDraft(
      store,
      set.chatId,
      set.copies ? files.filter(({ rest }) => rest) : [...settled, ...passed],
    );
    await noteWritten(store, { ...set, shares }, { files, left });
  });
  await trimJournal(db, store.now());
  return { files, left, failure };
}

async function resume(store: FileStore, set: ChangeSet): Promise<Applied> {
  if (set.state !== 'applying') {
    const parts = (await partsOf(store.db, set.id)).sort(inOrder);
    return { ...set, files: netOf(parts.flatMap(({ files }) => files)) };
  }
  const disks = await writableDisks(store, set.chatId, set.files);
  for (const { path, after } of set.files) if (isFile(after)) await disks.at(path).cleanUp(path);
  return finish(store, disks, set);
}

/** A change set whose folder is out of reach waits until it is connected again. */
async function finishInterrupted(store: FileStore): Promise<void> {
  for (const set of await store.db.changeSets.where({ state: 'applying' }).toArray()) {
    await resume(store, set).catch((error: unknown) => {
      if (!hasCode(error, 'lapsed_grant', 'not_granted', 'folder_missing', 'folder_unknown')) throw error;
    });
  }
}

/**
 * The only way onto the disk. If any path is no longer what its diff was made from, nothing is written.
 * An id that was used before finishes or reports that change set, and so never writes twice.
 * `plan` runs under the lock, for changes that depend on what the disk holds.
 */
export function applyChanges(
  store: FileStore,
  plan: () => Application | Promise<Application>,
): Promise<Applied> {
  const { db } = store;
  return store.withLock(DISK_LOCK, async () => {
    // A plan made over a half-written change set would be wrong, and that set would later write over it.
    await finishInterrupted(store).catch((error: unknown) => {
      // `recoverChanges` reports a folder that is in trouble. It must not hold up the others.
      if (!(error instanceof DeskhandError)) throw error;
    });
    const { files: wanted, contents, ...identity } = await plan();
    const earlier = await db.changeSets.get(identity.id);
    if (earlier) return resume(store, earlier);

    const disks = await writableDisks(store, identity.chatId, wanted);
    const files = await checkChanges(disks, wanted);
    const set: ChangeSet = {
      ...identity,
      chatId: await rootChatId(db, identity.chatId),
      files,
      state: 'applying',
      createdAt: store.now(),
      updatedAt: store.now(),
    };
    await atomically(db, async () => {
      if (contents) await storeContents(db, contents);
      await putChangeSet(db, set);
      const needed = new Set(files.map(({ path }) => path));
      const alreadyThere = wanted.filter(({ path }) => !needed.has(path));
      await rebaseDraft(store, set.chatId, alreadyThere);
    });
    return finish(store, disks, set);
  });
}

/** Finishes what a crash interrupted. */
export function recoverChanges(store: FileStore): Promise<void> {
  return store.withLock(DISK_LOCK, () => finishInterrupted(store));
}
