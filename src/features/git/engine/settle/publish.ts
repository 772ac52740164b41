import { zlibSync } from 'fflate';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import type { Disk, FileStore } from '@/core/workspace/disk/disk';
import { gitError } from '@/features/git/engine/errors';
import type { Repository } from '@/features/git/engine/repository';
import { parseHeaded, parseTree } from '@/features/git/engine/store/formats';
import { decode, encode, once } from '@/features/git/engine/store/git-files';
import { withHeader } from '@/features/git/engine/store/objects';

/** Held for every write to any `.git`, in every tab. */
const GIT_LOCK = 'git';
/** What Deskhand's lock files hold, so that it can tell one that it left behind from git's own. */
const LOCK_MARK = 'Deskhand is writing here.\n';
/** In `objects`, and named as git's own temporary files are, which it ignores and in time removes. */
const TEMPORARY = 'tmp_obj_deskhand';
/** All that Chromium lets a web app write in `.git`. */
const WRITABLE =
  /^((objects|refs|logs)\/|(index|packed-refs|MERGE_MSG|MERGE_MODE|((ORIG|MERGE|FETCH|CHERRY_PICK|REVERT)_)?HEAD)$)/;
const OBJECTS_AT_ONCE = 16;

const unchecked = async (): Promise<void> => {};

type Put = (name: string, bytes: Bytes, slot?: number) => Promise<void>;

/** The browser makes a new file empty before it fills it, and an empty ref or object breaks a repository. So a new one is moved into place. */
function writerOf(disk: Disk, gitdir: string): Put {
  const makeDirectory: (name: string) => Promise<void> = once(async (name) => {
    if (!name) return;
    await makeDirectory(name.replace(/\/?[^/]*$/, ''));
    await disk.create(`${gitdir}/${name}`, 'directory');
  });
  return async (name, bytes, slot = 0) => {
    const [path, temporary] = [`${gitdir}/${name}`, `${gitdir}/objects/${TEMPORARY}_${slot}`];
    const stat = await disk.stat(path);
    if (stat?.kind === 'directory') await disk.remove(path);
    // A move to a name such as `fix.sh` would open a dialog.
    if (stat?.kind === 'file' || /\.(?!lock$|idx$|pack$)[a-z]\w*$/i.test(name))
      return disk.write(path, bytes, unchecked);
    await makeDirectory(name.replace(/\/?[^/]*$/, ''));
    await disk.write(temporary, bytes, unchecked);
    if (await disk.move(temporary, path)) return;
    await disk.write(path, bytes, unchecked);
    await disk.remove(temporary);
  };
}

async function release(disk: Disk, gitdir: string, names: string[]): Promise<void> {
  for (const name of names) {
    const lock = await disk.read(`${gitdir}/${name}.lock`);
    if (lock && decode(lock) === LOCK_MARK) await disk.remove(`${gitdir}/${name}.lock`);
  }
  for (const { name } of (await disk.list(`${gitdir}/objects`)) ?? [])
    if (name.startsWith(TEMPORARY)) await disk.remove(`${gitdir}/objects/${name}`);
}

async function releaseLeftLocks({ db, openDisk }: FileStore): Promise<void> {
  for (const { id, folderId, within, names } of await db.gitLocks.toArray()) {
    const folder = await db.folders.get(folderId);
    try {
      if (folder) await release(openDisk(folder), `/${folder.name}${within}`, names);
      await db.gitLocks.delete(id);
    } catch (error) {
      // A folder that is out of reach waits until it is connected again.
      if (!(error instanceof DeskhandError)) throw error;
    }
  }
}

/** Removes the lock files of a write that a crash cut short. */
export function recoverLocks(store: FileStore): Promise<void> {
  return store.withLock(GIT_LOCK, () => releaseLeftLocks(store));
}

/** The objects that the command made and that its refs or the index lead to, each after all that it refers to. */
async function neededObjects({ files, session, objects }: Repository, staged: string[]): Promise<string[][]> {
  const depths = new Map<string, number>();
  function visit(oid: string): number {
    const object = session.made.get(oid);
    if (!object || depths.has(oid)) return depths.get(oid) ?? -1;
    const { type, content } = object;
    const inner =
      type === 'blob'
        ? []
        : type === 'tree'
          ? parseTree(content).map((entry) => entry.oid)
          : ['tree', 'parent', 'object'].flatMap(parseHeaded(content).all);
    depths.set(oid, inner.reduce((most, one) => Math.max(most, visit(one)), -1) + 1);
    return visit(oid);
  }
  for (const [name, bytes] of files.written)
    if (bytes && name !== 'index' && !name.startsWith('objects/'))
      decode(bytes)
        .match(/[\da-f]{40}/g)
        ?.forEach((oid) => visit(oid));
  staged.forEach((oid) => visit(oid));
  const levels: string[][] = [];
  for (const [oid, depth] of depths) if (!(await objects.isStored(oid))) (levels[depth] ??= []).push(oid);
  return levels.filter(Boolean);
}

/** Drops the writes that change nothing or only serve a message, and refuses those that the browser would. */
export async function keepWritable({ files }: Repository): Promise<void> {
  for (const [name, bytes] of files.written) {
    if (/^(COMMIT_EDITMSG|SQUASH_MSG|DETACH_POINT)$/.test(name) || (!bytes && !(await files.before(name))))
      files.written.delete(name);
    else if (/^rebase/i.test(name))
      throw gitError(
        'Nothing was changed: a browser cannot keep a rebase that stops at a conflict. Use git merge, or a terminal.',
      );
    else if (!WRITABLE.test(name))
      throw gitError(`Nothing was changed: a browser may not write .git/${name}.`);
  }
}

/** After a crash at any point of this order, git finds a sound repository. */
function rankOf(name: string, bytes: Bytes | null): number {
  const order = [/\.pack$/, /\.idx$/, /^index$/, /^logs\//, /^packed-refs$/, /^refs\//, /^HEAD$/];
  const rank = order.findIndex((pattern) => pattern.test(name));
  return bytes === null || rank < 0 ? order.length : rank;
}

const isLocked = (name: string): boolean => /^(index|HEAD|packed-refs|refs\/.*)$/.test(name);

/**
 * Writes what the command did to `.git`, under git's own locks, unless that has changed meanwhile. `beforeRefs`
 * runs once all objects are stored, and throws to call the rest off.
 */
export async function publish(
  repository: Repository,
  beforeRefs: () => Promise<void> = unchecked,
): Promise<void> {
  const { context, disk, files, session, staging, folderId } = repository;
  const { gitdir, written } = files;
  const put = writerOf(disk, gitdir);
  const names = [...written.keys()].filter(isLocked);
  await context.withLock(GIT_LOCK, async () => {
    await releaseLeftLocks(context);
    for (const name of names) {
      if (!(await disk.stat(`${gitdir}/${name}.lock`))) continue;
      throw new DeskhandError(
        'git_locked',
        `Nothing was written: .git/${name}.lock exists, so another git process is at work. If none is, the user can remove that file.`,
        { name },
      );
    }
    const id = context.newId();
    await context.db.gitLocks.add({ id, folderId, within: gitdir.replace(/^\/[^/]+/, ''), names });
    try {
      for (const name of names) await put(`${name}.lock`, encode(LOCK_MARK));
      for (const name of new Set([...names, 'HEAD', 'packed-refs'])) {
        const [then, now] = [await files.before(name), await disk.read(`${gitdir}/${name}`)];
        if (then?.length !== now?.length || then?.some((byte, at) => byte !== now?.[at]))
          throw gitError(
            `Another program changed .git/${name} meanwhile, so nothing was written. Run it again.`,
          );
      }
      const staged = written.has('index')
        ? [...staging.values(), ...[...session.stage.values()].map((row) => row.staged)].flat()
        : [];
      for (const level of await neededObjects(
        repository,
        staged.map(({ oid }) => oid),
      )) {
        const writers = Array.from({ length: OBJECTS_AT_ONCE }, async (_, slot) => {
          for (let oid = level.pop(); oid; oid = level.pop()) {
            const bytes = new Uint8Array(zlibSync(withHeader(await repository.objects.read(oid))));
            await put(`objects/${oid.slice(0, 2)}/${oid.slice(2)}`, bytes, slot);
          }
        });
        await Promise.allSettled(writers);
        await Promise.all(writers);
      }
      await beforeRefs();
      for (const [name, bytes] of [...written].sort((a, b) => rankOf(...a) - rankOf(...b))) {
        if (bytes) await put(name, bytes);
        else if ((await disk.stat(`${gitdir}/${name}`))?.kind === 'file')
          await disk.remove(`${gitdir}/${name}`);
      }
    } finally {
      await release(disk, gitdir, names);
      await context.db.gitLocks.delete(id);
    }
    // An empty `refs/heads/a` would block a branch `a`.
    for (const [name, bytes] of written) {
      for (
        let above = name.replace(/\/?[^/]*$/, '');
        !bytes && !/^(logs\/?)?(refs(\/\w+)?)?$/.test(above);
        above = above.replace(/\/?[^/]*$/, '')
      )
        if ((await disk.list(`${gitdir}/${above}`))?.length === 0) await disk.remove(`${gitdir}/${above}`);
    }
  });
}
