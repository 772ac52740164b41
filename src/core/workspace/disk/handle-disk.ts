import { LRUCache } from 'lru-cache';
import type { DirectoryEntry, OpenEntry } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { baseName, parentOf, segmentsOf } from '@/base/paths';
import type { Folder } from '@/core/workspace/records';
import { assertFileSize, folderMissing, linkInWay, notEmpty, type Disk } from './disk';
import { namesAsDropped } from './dropped-folders';
import { blockedName, SWAP_SUFFIX } from './names';

type Movable = FileSystemFileHandle & {
  move: (directory: FileSystemDirectoryHandle, name: string) => Promise<void>;
};

function isNamed(error: unknown, ...names: string[]): boolean {
  return error instanceof Error && names.includes(error.name);
}

function absentAsNull(error: unknown): null {
  if (isNamed(error, 'NotFoundError', 'TypeMismatchError')) return null;
  throw error;
}

async function rootOf(folder: Folder): Promise<FileSystemDirectoryHandle> {
  return (
    folder.handle ?? (await navigator.storage.getDirectory()).getDirectoryHandle(folder.id, { create: true })
  );
}

export async function directoryHandle(folder: Folder, path: string): Promise<FileSystemDirectoryHandle> {
  let directory = await rootOf(folder);
  for (const name of segmentsOf(path).slice(1)) directory = await directory.getDirectoryHandle(name);
  return directory;
}

/** A `Disk` over the File System Access API. */
export function openHandleDisk(folder: Folder): Disk {
  const lapsed = (): DeskhandError =>
    new DeskhandError('lapsed_grant', `The browser needs permission again for "${folder.name}".`, {
      folder: folder.name,
    });

  async function explained<T>(path: string, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof DeskhandError || !(error instanceof Error)) throw error;
      if (error.name === 'NotAllowedError') throw lapsed();
      if (isNamed(error, 'TypeError', 'SecurityError')) throw blockedName(path);
      throw new DeskhandError('disk_error', `${path}: ${error.message}`, { path, cause: error.message });
    }
  }

  let present: Promise<void> | undefined;
  /** A folder that has gone answers as an empty one would, so the first miss is looked into. */
  function assertPresent(): Promise<void> {
    present ??= (async () => {
      try {
        await folder.handle?.keys().next();
      } catch (error) {
        throw isNamed(error, 'NotFoundError', 'TypeMismatchError') ? folderMissing(folder) : error;
      }
    })();
    return present;
  }

  async function orNull<T>(lookup: Promise<T>): Promise<T | null> {
    return (await lookup.catch(absentAsNull)) ?? assertPresent().then(() => null);
  }

  const directoryAt = (path: string): Promise<FileSystemDirectoryHandle> => directoryHandle(folder, path);

  /** A handle stands for a path, so it is never outdated: what is asked of it fails if the directory has gone. */
  const handles = new LRUCache<string, FileSystemDirectoryHandle>({ max: 5000 });
  async function knownDirectoryAt(path: string): Promise<FileSystemDirectoryHandle> {
    const handle =
      handles.get(path) ??
      (await (parentOf(path) === '/'
        ? rootOf(folder)
        : (await knownDirectoryAt(parentOf(path))).getDirectoryHandle(baseName(path))));
    handles.set(path, handle);
    return handle;
  }

  async function makeDirectory(path: string): Promise<FileSystemDirectoryHandle> {
    let directory = await rootOf(folder);
    for (const name of segmentsOf(path).slice(1)) {
      // Only a missing directory is created: Chromium refuses `create` for .git even where it exists.
      const existing = await directory.getDirectoryHandle(name).catch(absentAsNull);
      directory = existing ?? (await directory.getDirectoryHandle(name, { create: true }));
    }
    return directory;
  }

  async function fileAt(path: string): Promise<File> {
    const directory = await knownDirectoryAt(parentOf(path));
    return (await directory.getFileHandle(baseName(path))).getFile();
  }

  async function entriesAt(path: string): Promise<DirectoryEntry[]> {
    const entries: DirectoryEntry[] = [];
    for await (const { name, kind } of (await knownDirectoryAt(path)).values()) {
      if (!name.endsWith(SWAP_SUFFIX)) entries.push({ name, kind });
    }
    return entries;
  }

  /** Lookups under way. A walk opens a directory's children all at once, and they share the way there. */
  const lookups = new Map<string, Promise<FileSystemDirectoryHandle>>();
  function sharedDirectoryAt(path: string): Promise<FileSystemDirectoryHandle> {
    if (parentOf(path) === '/') return rootOf(folder);
    // One that began before the directory was made says nothing of it now.
    const shared = lookups.get(path)?.catch(() => directoryAt(path));
    if (shared) return shared;
    const lookup = sharedDirectoryAt(parentOf(path))
      .then((parent) => parent.getDirectoryHandle(baseName(path)))
      .finally(() => lookups.delete(path));
    lookups.set(path, lookup);
    return lookup;
  }

  async function openAt(path: string): Promise<OpenEntry[]> {
    const handles = await Array.fromAsync((await sharedDirectoryAt(path)).values());
    const entries = handles.map(async (handle): Promise<OpenEntry[]> => {
      const { name } = handle;
      if (handle.kind === 'directory') return [{ name, kind: 'directory' }];
      const content = name.endsWith(SWAP_SUFFIX) ? null : await handle.getFile().catch(absentAsNull);
      return content ? [{ name, kind: 'file', content }] : [];
    });
    return (await Promise.all(entries)).flat();
  }

  async function remove(path: string): Promise<void> {
    await (await directoryAt(parentOf(path))).removeEntry(baseName(path));
  }

  return {
    stat: (path) =>
      explained(path, async () => {
        const file = await (segmentsOf(path).length > 1 ? fileAt(path).catch(absentAsNull) : assertPresent());
        if (file) return { kind: 'file', size: file.size, modifiedAt: file.lastModified };
        return (await orNull(directoryAt(path))) && { kind: 'directory' };
      }),

    list: (path) => explained(path, () => orNull(entriesAt(path))),

    open: (path) => explained(path, () => orNull(openAt(path))),

    read: (path) =>
      explained(path, async () => {
        const file = await orNull(fileAt(path));
        if (!file) return null;
        assertFileSize(path, file.size);
        return new Uint8Array(await file.arrayBuffer());
      }),

    write: (path, bytes, check) =>
      explained(path, async () => {
        const directory = await makeDirectory(parentOf(path));
        const handle = await directory.getFileHandle(baseName(path), { create: true });
        const stream = await handle.createWritable();
        try {
          await stream.write(bytes);
          await check();
        } catch (error) {
          await stream.abort();
          throw error;
        }
        await stream.close();
      }),

    create: (path, kind) =>
      explained(path, async () => {
        const parent = await directoryAt(parentOf(path));
        const method = kind === 'file' ? 'getFileHandle' : 'getDirectoryHandle';
        await parent[method](baseName(path), { create: true }).catch((error: unknown) => {
          // A symlink looks absent, and only this shows that it is not.
          throw isNamed(error, 'NotFoundError') ? linkInWay(path) : error;
        });
      }),

    move: (from, to) =>
      explained(from, async () => {
        const file = await (await directoryAt(parentOf(from))).getFileHandle(baseName(from));
        const target = await directoryAt(parentOf(to));
        return (file as Movable).move(target, baseName(to)).then(
          () => true,
          () => false,
        );
      }),

    unreachable: (path) =>
      explained(path, async () => {
        const all = await namesAsDropped(folder.id, segmentsOf(path).slice(1));
        if (all.length === 0) return [];
        const listed = new Set((await orNull(entriesAt(path)))?.map(({ name }) => name));
        return all.filter((name) => !listed.has(name) && !name.endsWith(SWAP_SUFFIX));
      }),

    remove: (path) =>
      explained(path, () =>
        remove(path).catch(async (error: unknown) => {
          // A directory that holds only symlinks looks empty to Chromium, which then fails with the vaguer error.
          const holdsLinks =
            isNamed(error, 'InvalidStateError') && (await directoryAt(path).catch(absentAsNull)) !== null;
          throw holdsLinks || isNamed(error, 'InvalidModificationError') ? notEmpty(path) : error;
        }),
      ),

    async erase() {
      if (folder.handle) return;
      const storage = await navigator.storage.getDirectory();
      await storage.removeEntry(folder.id, { recursive: true }).catch(absentAsNull);
    },

    cleanUp: (path) =>
      explained(path, async () => {
        await remove(path + SWAP_SUFFIX).catch(absentAsNull);
      }),

    async assertWritable() {
      if (folder.handle && (await folder.handle.queryPermission({ mode: 'readwrite' })) !== 'granted') {
        throw lapsed();
      }
      await explained(`/${folder.name}`, assertPresent);
    },
  };
}
