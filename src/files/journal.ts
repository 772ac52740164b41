import { atomically } from '@/data/db';
import { DeskhandError, found, hasCode, toFailure, type Failure } from '@/data/errors';
import { rootChatId } from '@/data/family';
import type { ChangeSet, FileChange, JournalFile } from '@/data/file-records';
import { bytesOf, storeContents, versionOf, type Contents } from './blobs';
import type { Disk, FileStore } from './disk';
import { rebaseDraft } from './drafts';
import { mountsOf } from './grants';
import { isInGitDirectory } from './guards';
import { readHiddenFiles } from './secrets/hidden';
import { isBuiltInSecret } from './secrets/names';
import { putChangeSet, trimJournal } from './journal-limit';
import { noteWritten } from './journal-notes';
import { childOf, mountOf, parentOf } from './paths';

/** Held for every write to a real folder, so that two chats or two tabs never interleave. */
const DISK_LOCK = 'disk';

export interface Application extends Pick<ChangeSet, 'id' | 'chatId' | 'turnId' | 'origin' | 'reverts'> {
  files: FileChange[];
  /** Versions that are not in `blobs` yet. */
  contents?: Contents;
}

export interface Applied {
  files: FileChange[];
  /** Why the other files were not written. */
  failure?: Failure;
}

type Disks = (path: string) => Disk;

export function changedOnDisk(path: string): DeskhandError {
  return new DeskhandError(
    'changed_on_disk',
    `${path} changed on disk after the diff was made, and was left as it is. Read it again.`,
    { path },
  );
}

/** The chat's writable disks. Grants are read afresh: one may have been revoked since the draft was made. */
export async function writableDisks(store: FileStore, chatId: string, files: FileChange[]): Promise<Disks> {
  // No workspace makes such a change, but a draft or a change set from a backup can name any path.
  const { isAllowed } = await readHiddenFiles(store.db);
  for (const { path } of files) {
    if (isBuiltInSecret(path) && !isAllowed(path))
      throw new DeskhandError('secret_file', `Refused: ${path} may hold secrets, and is hidden.`, { path });
    if (isInGitDirectory(path))
      throw new DeskhandError('git_directory', 'Refused: nothing inside .git can be changed.', { path });
  }
  const mounts = await mountsOf(store.db, chatId);
  const disks = new Map<string, Disk>();
  for (const name of new Set(files.map(({ path }) => mountOf(path)))) {
    const mount = mounts.find(({ folder, writable }) => folder.name === name && writable);
    if (!mount) {
      throw new DeskhandError('not_granted', `This chat may no longer write to "${name}".`, { folder: name });
    }
    const disk = store.openDisk(mount.folder);
    await disk.assertWritable();
    disks.set(name, disk);
  }
  return (path) => found(disks.get(mountOf(path)), 'folder');
}

/** Checks every file before any is written, and notes the directories that an undo should remove. */
async function prepare(disks: Disks, change: FileChange): Promise<JournalFile[]> {
  const disk = disks(change.path);
  const version = await versionOf(await disk.read(change.path));
  // Someone else already made this change, so it is not ours to undo.
  if (version === change.after) return [];
  if (version !== change.before) throw changedOnDisk(change.path);
  const { path, before, after, renamedFrom, prune, encoding } = change;
  const file: JournalFile = { path, before, after, renamedFrom, prune, encoding };
  if (before === null) {
    for (
      let parent = parentOf(path);
      parent !== '/' && !(await disk.stat(parent));
      parent = parentOf(parent)
    ) {
      file.createdDirectory = parent;
    }
  }
  return [file];
}

async function writeFile(store: FileStore, disk: Disk, { path, before, after }: FileChange): Promise<void> {
  const current = await disk.read(path);
  if ((await versionOf(current)) === after) return;
  const check = async (): Promise<void> => {
    const bytes = await disk.read(path);
    // The browser creates a new file empty before it fills it, and a crash can leave it so.
    if (before === null && bytes?.length === 0) return;
    if ((await versionOf(bytes)) !== before) throw changedOnDisk(path);
  };
  const bytes = await bytesOf(store.db, after);
  await check();
  if (!bytes) return disk.remove(path);
  try {
    await disk.write(path, bytes, check);
  } catch (error) {
    if (before === null && (await disk.read(path))?.length === 0) await disk.remove(path);
    throw error;
  }
}

async function pruneEmpty(disk: Disk, directory: string): Promise<void> {
  for (const { name, kind } of (await disk.list(directory)) ?? []) {
    if (kind === 'directory') await pruneEmpty(disk, childOf(directory, name));
  }
  if ((await disk.list(directory))?.length !== 0) return;
  await disk.remove(directory).catch((error: unknown) => {
    // It holds something that the browser hides from us, such as a symlink, and so it stays.
    if (!hasCode(error, 'disk_error')) throw error;
  });
}

/** Writes what is not written yet. Safe to run again at any point. */
async function finish(store: FileStore, disks: Disks, set: ChangeSet): Promise<Applied> {
  const written = new Set<JournalFile>();
  const errors: unknown[] = [];
  const writeAll = (files: JournalFile[]): Promise<unknown> =>
    Promise.all(
      files.map((file) =>
        writeFile(store, disks(file.path), file).then(
          () => written.add(file),
          (error: unknown) => errors.push(error),
        ),
      ),
    );
  await writeAll(set.files.filter((file) => file.after !== null));
  // Deletions come last, and only if all else landed, so that a rename cannot lose its file.
  if (errors.length === 0) await writeAll(set.files.filter((file) => file.after === null));
  const lapsed = errors.find((error) => hasCode(error, 'lapsed_grant'));
  if (lapsed) throw lapsed;

  const files = set.files.filter((file) => written.has(file));
  for (const directory of new Set(files.map((file) => file.after === null && file.prune))) {
    if (directory) await pruneEmpty(disks(directory), directory);
  }
  const failure = errors.length > 0 ? toFailure(errors[0]) : undefined;
  await atomically(store.db, async () => {
    const updatedAt = store.now();
    if (files.length === 0 && failure) await store.db.changeSets.delete(set.id);
    else await putChangeSet(store.db, { ...set, state: 'applied', files, failure, updatedAt });
    await rebaseDraft(store, set.chatId, files);
    await noteWritten(store, set, files);
    if (failure) return;
    for (const id of set.reverts ?? []) {
      await store.db.changeSets.update(id, { state: 'undone', updatedAt });
      // With an undo taken back, what it had undone stands again.
      for (const redone of (await store.db.changeSets.get(id))?.reverts ?? [])
        await store.db.changeSets.update(redone, { state: 'applied', updatedAt });
    }
  });
  await trimJournal(store.db, store.now());
  return { files, failure };
}

async function resume(store: FileStore, set: ChangeSet): Promise<Applied> {
  if (set.state !== 'applying') return set;
  const disks = await writableDisks(store, set.chatId, set.files);
  for (const { path } of set.files) await disks(path).cleanUp(path);
  return finish(store, disks, set);
}

/** A change set whose folder is out of reach waits until it is connected again. */
async function finishInterrupted(store: FileStore): Promise<void> {
  for (const set of await store.db.changeSets.where({ state: 'applying' }).toArray()) {
    await resume(store, set).catch((error: unknown) => {
      if (!hasCode(error, 'lapsed_grant', 'not_granted')) throw error;
    });
  }
}

/**
 * The only way onto the disk. If any file is no longer what its diff was made from, nothing is written.
 * An id that was used before finishes or reports that change set, and so never writes twice.
 * `plan` runs under the lock, for changes that depend on what the disk holds.
 */
export function applyChanges(
  store: FileStore,
  plan: () => Application | Promise<Application>,
): Promise<Applied> {
  return store.withLock(DISK_LOCK, async () => {
    // A plan made over a half-written change set would be wrong, and that set would later write over it.
    await finishInterrupted(store).catch((error: unknown) => {
      // `recoverChanges` reports a folder that is in trouble. It must not hold up the others.
      if (!(error instanceof DeskhandError)) throw error;
    });
    const { files: wanted, contents, ...identity } = await plan();
    const earlier = await store.db.changeSets.get(identity.id);
    if (earlier) return resume(store, earlier);

    const disks = await writableDisks(store, identity.chatId, wanted);
    const files = (await Promise.all(wanted.map((change) => prepare(disks, change)))).flat();
    const set: ChangeSet = {
      ...identity,
      chatId: await rootChatId(store.db, identity.chatId),
      files,
      state: 'applying',
      createdAt: store.now(),
      updatedAt: store.now(),
    };
    await atomically(store.db, async () => {
      if (contents) await storeContents(store.db, contents);
      set.size = 0;
      for (const { before, after } of files)
        for (const version of [before, after]) set.size += (await bytesOf(store.db, version))?.length ?? 0;
      await putChangeSet(store.db, set);
      const needed = new Set(files.map(({ path }) => path));
      await rebaseDraft(
        store,
        set.chatId,
        wanted.filter(({ path }) => !needed.has(path)),
      );
    });
    return finish(store, disks, set);
  });
}

/** Finishes what a crash interrupted. */
export function recoverChanges(store: FileStore): Promise<void> {
  return store.withLock(DISK_LOCK, () => finishInterrupted(store));
}
