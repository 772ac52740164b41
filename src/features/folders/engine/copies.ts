// A folder in browser storage exists nowhere else, so a row of `folderCopies` takes it into backups and the mirror.
import { hasCode } from '@/base/errors';
import { childOf, relativeTo } from '@/base/paths';
import { KnownSecrets } from '@/core/secrets/known-secrets';
import { putBack, unitsOf } from '@/core/secrets/placeholders';
import type { KeySource } from '@/core/secrets/stored-keys';
import { hashOf, shownBytesOf, type Contents } from '@/core/workspace/blobs';
import { MAX_FILE_BYTES, type Disk, type FileStore } from '@/core/workspace/disk/disk';
import { versionOn } from '@/core/workspace/disk/versions';
import { isInGitDirectory, type PathTest } from '@/core/workspace/guards';
import { identify } from '@/core/workspace/identity';
import { DISK_LOCK } from '@/core/workspace/journal/journal';
import { DIRECTORY, type Folder } from '@/core/workspace/records';
import { readHiddenFiles } from '@/core/workspace/veil/hidden';
import type { CopiedFile, FolderCopy, SettledFile, SettledFolder } from '@/features/folders/contract';
import { joinFiles, setAside } from '@/features/folders/join-files';
import { atomically } from '@/store/db';
import { joinEdits, withEdit } from '@/store/edits';
import { ARRIVAL_LOCK } from '@/store/erase';
import { toJson } from '@/store/json';
import { COPIES_LOCK, forget } from './forget';
import { registerFolder } from './known-folders';

/** A file's date can be this coarse, so a file that is as young may change without getting another. */
const DATE_STEP_MS = 2000;

/** By folder: its disk's revision and its row's edits when it was last settled. While both hold, it is not walked. */
const settledAt = new WeakMap<object, Map<string, string>>();

interface Work {
  store: FileStore & KeySource;
  disk: Disk;
  root: string;
  /** Files with a secret's name stay out, and so does `.git`, whose objects can hold their past contents. */
  staysOut: PathTest;
}

async function* walk(work: Work, directory: string): AsyncGenerator<{ path: string; stamp: string | null }> {
  // The disk's revision tells of changes only in the directories that were recalled.
  for (const entry of (await (work.disk.recall?.(directory) ?? work.disk.open(directory))) ?? []) {
    const path = childOf(directory, entry.name);
    if (work.staysOut(path)) continue;
    if (entry.kind === 'directory') {
      yield { path, stamp: DIRECTORY };
      yield* walk(work, path);
    } else if (!(entry.content instanceof File)) {
      yield { path, stamp: null };
    } else if (entry.content.size <= MAX_FILE_BYTES) {
      const { size, lastModified } = entry.content;
      yield { path, stamp: lastModified < Date.now() - DATE_STEP_MS ? `${size}:${lastModified}` : null };
    }
  }
}

/** The folder as its disk has it now. What changed since it was settled is one edit, with its contents in `blobs`. */
async function capture(work: Work, settled: SettledFolder): Promise<SettledFolder> {
  const { store, disk, root } = work;
  const known = new Map(settled.files.map((file) => [file.path, file]));
  const files: SettledFile[] = [];
  const written: Omit<SettledFile, 'edits'>[] = [];
  for await (const { path: whole, stamp } of walk(work, root)) {
    const path = relativeTo(root, whole);
    const earlier = known.get(path);
    const contents: Contents = new Map();
    const onDisk =
      stamp && stamp === earlier?.stamp ? earlier.onDisk : await versionOn(disk, whole, contents);
    if (!onDisk) continue;
    known.delete(path);
    if (onDisk === earlier?.onDisk) {
      files.push({ ...earlier, stamp });
      continue;
    }
    for (const [hash, bytes] of contents) await store.db.blobs.put({ hash, bytes });
    written.push({ path, version: onDisk, onDisk, stamp });
    if (earlier?.isDue && ![onDisk, DIRECTORY].includes(earlier.version))
      written.push({ ...setAside(earlier), onDisk: null, stamp: null });
  }
  // One that never reached this disk was not deleted from it.
  const unplaced = [...known.values()].filter(({ onDisk }) => onDisk === null);
  if (written.length === 0 && unplaced.length === known.size)
    return { ...settled, files: [...files, ...unplaced] };
  const edits = await atomically(store.db, () => withEdit(store, settled.edits));
  return {
    ...settled,
    edits,
    files: [...files, ...unplaced, ...written.map((file) => ({ ...file, edits }))],
  };
}

/** Joins what the disk has with the folder's row, which another device or a backup may have changed. */
function record({ store: { db, now } }: Work, folder: Folder, here: SettledFolder): Promise<FolderCopy> {
  return atomically(db, async () => {
    const stored = await db.folderCopies.get(folder.id);
    const own = { ...here, files: here.files.map(({ path, version, edits }) => ({ path, version, edits })) };
    const row = stored ?? { id: folder.id, name: folder.name, files: [], edits: {}, updatedAt: 0 };
    const edits = joinEdits(row.edits, own.edits);
    if (stored && toJson(edits) === toJson(stored.edits)) return stored;
    const copy = { ...row, files: joinFiles(own, row), edits, updatedAt: now() };
    await db.folderCopies.put(copy);
    return copy;
  });
}

/** Writes one file, unless its path changed after the capture. The next capture then keeps both. */
async function write(
  work: Work,
  secrets: KnownSecrets,
  file: CopiedFile,
  before: string | null,
): Promise<SettledFile> {
  const { store, disk, root } = work;
  const path = `${root}/${file.path}`;
  const waiting = { ...file, onDisk: before, stamp: null, isDue: true };
  if (work.staysOut(path) || (await versionOn(disk, path)) !== before) return waiting;
  const isDirectory = file.version === DIRECTORY;
  if (!isDirectory && !(await store.db.blobs.where({ hash: file.version }).count())) return waiting;
  if (before && isDirectory !== (before === DIRECTORY)) await disk.remove(path);
  const shown = await shownBytesOf(store.db, file.version);
  // Another device has this one's secrets as placeholders, also in the files that it edits.
  const bytes = shown && putBack(unitsOf(shown), secrets.tokens).bytes;
  await (bytes ? disk.write(path, bytes, async () => {}) : disk.create(path, 'directory'));
  return { ...file, onDisk: bytes ? await hashOf(bytes) : DIRECTORY, stamp: null };
}

/** Makes the disk hold `copy`. */
async function place(work: Work, here: SettledFolder, copy: FolderCopy): Promise<SettledFile[]> {
  const { store, disk, root } = work;
  const wanted = new Set(copy.files.map(({ path }) => path));
  const gone = here.files.filter(({ path, onDisk }) => onDisk && !wanted.has(path));
  for (const { path, onDisk } of gone.toSorted((a, b) => b.path.length - a.path.length)) {
    if ((await versionOn(disk, `${root}/${path}`)) === onDisk)
      await disk.remove(`${root}/${path}`).catch(unlessInWay);
  }
  const known = new Map(here.files.map((file) => [file.path, file]));
  const secrets = await KnownSecrets.open(store);
  const files: SettledFile[] = [];
  for (const file of copy.files) {
    const earlier = known.get(file.path);
    const onDisk = earlier?.onDisk ?? null;
    if (earlier?.version === file.version && !earlier.isDue) files.push({ ...earlier, ...file });
    else
      files.push(
        (await write(work, secrets, file, onDisk).catch(unlessInWay)) ?? {
          ...file,
          onDisk,
          stamp: null,
          isDue: true,
        },
      );
  }
  return files;
}

/** A directory that holds something which stays out of the copy is left as it is. */
function unlessInWay(error: unknown): undefined {
  if (!hasCode(error, 'not_empty', 'blocked_name')) throw error;
  return undefined;
}

async function settle(store: FileStore & KeySource, folder: Folder): Promise<void> {
  const { db } = store;
  const disk = store.openDisk(folder);
  const { hasSecretName, revision: rules } = await readHiddenFiles(db);
  const work = {
    store,
    disk,
    root: `/${folder.name}`,
    staysOut: (path: string) => hasSecretName(path) || isInGitDirectory(path),
  };
  const marks = settledAt.get(db) ?? new Map<string, string>();
  settledAt.set(db, marks);
  const revision = await disk.revision?.();
  const markOf = (copy?: FolderCopy): string => toJson([revision, rules, copy?.edits]);
  if (revision !== undefined && marks.get(folder.id) === markOf(await db.folderCopies.get(folder.id))) return;

  const settled = (await db.settledFolders.get(folder.id)) ?? { id: folder.id, files: [], edits: {} };
  const [here, copy] = await store.withLock(ARRIVAL_LOCK, async () => {
    const captured = await capture(work, settled);
    return [captured, await record(work, folder, captured)] as const;
  });
  const files = await store.withLock(DISK_LOCK, () => place(work, here, copy));
  const next = { id: folder.id, files, edits: copy.edits };
  if (toJson(next) !== toJson(await db.settledFolders.get(folder.id))) await db.settledFolders.put(next);
  if (!files.some(({ isDue }) => isDue)) marks.set(folder.id, markOf(copy));
}

/** Brings each folder in browser storage and its row into step. It makes the folders that arrived, and erases those that went. */
export function settleFolders(store: FileStore & KeySource): Promise<void> {
  const { db } = store;
  return store.withLock(COPIES_LOCK, async () => {
    const copied = await db.folderCopies.toCollection().primaryKeys();
    for (const id of copied) {
      const name = (await db.folders.get(id)) ? undefined : (await db.folderCopies.get(id))?.name;
      if (name === undefined) continue;
      const folder = await registerFolder(store, name, null, id);
      if (folder.name !== name) await identify(store, id, folder);
    }
    const settled = await db.settledFolders.toCollection().primaryKeys();
    for (const folder of await db.folders.filter(({ handle }) => !handle).toArray())
      await (settled.includes(folder.id) && !copied.includes(folder.id) ? forget : settle)(store, folder);
  });
}
