import { Buffer } from 'buffer';
import type { Bytes } from '@/base/entries';
import { baseName, childOf, isInside, parentOf } from '@/base/paths';
import { readNow, sizeOf, type Effects, type Listings } from '@/sandbox/kernel/listings';
import { systemError, toBytes, wholePath, type Process } from '@/sandbox/kernel/program';

type Path = string | URL;
type Encoding = BufferEncoding | { encoding?: BufferEncoding | null } | null | undefined;
type Found = 'directory' | Blob | Bytes | null;

const encodingOf = (options: Encoding): BufferEncoding | null | undefined =>
  typeof options === 'string' ? options : options?.encoding;

export interface NodeFiles {
  /** The `node:fs` module. */
  fs: Record<string, unknown>;
  find: (path: string) => Found;
  effects: Effects;
  /** The files that were read before the script had written them. */
  looked: Set<string>;
  /** Directories that were needed and not loaded. They looked empty, so this attempt counts for nothing. */
  missed: Set<string>;
}

export function createNodeFiles(listings: Listings, process: Process): NodeFiles {
  const effects: Effects = new Map();
  const missed = new Set<string>();
  const looked = new Set<string>();
  const whole = (path: Path): string =>
    wholePath(process.directory, path instanceof URL ? decodeURIComponent(path.pathname) : path);

  function find(path: string): Found {
    const effect = effects.get(path);
    if (effect !== undefined) return effect && (effect === 'directory' ? effect : effect.bytes);
    const entry = listings.entry(path);
    if (entry === undefined) missed.add(parentOf(path));
    return entry ? (entry.kind === 'file' ? entry.content : 'directory') : null;
  }

  function existing(path: string): NonNullable<Found> {
    const found = find(path);
    if (!found) throw systemError('ENOENT', path);
    return found;
  }

  function read(path: string): Bytes {
    const found = existing(path);
    if (found === 'directory') throw systemError('EISDIR', path);
    if (!effects.has(path)) looked.add(path);
    return readNow(found);
  }

  function names(path: string): string[] {
    if (existing(path) !== 'directory') throw systemError('ENOTDIR', path);
    const entries = listings.entries(path);
    if (entries === undefined) missed.add(path);
    const made = [...effects.keys()].filter((other) => parentOf(other) === path).map(baseName);
    return [...new Set([...(entries?.keys() ?? []), ...made])]
      .filter((name) => find(childOf(path, name)))
      .sort();
  }

  function set(path: string, effect: ReturnType<Effects['get']> & ({} | null)): void {
    const writable = [
      process.scratch,
      ...process.mounts.filter((mount) => mount.writable).map((mount) => mount.path),
    ];
    if (!writable.some((root) => isInside(path, root))) throw systemError('EROFS', path);
    if (effect && existing(parentOf(path)) !== 'directory') throw systemError('ENOTDIR', path);
    if (effect && effect !== 'directory' && find(path) === 'directory') throw systemError('EISDIR', path);
    effects.set(path, effect);
  }

  function describe(path: string): object {
    const found = existing(path);
    const mtimeMs = found instanceof File ? found.lastModified : Date.now();
    return {
      name: baseName(path),
      parentPath: parentOf(path),
      size: found === 'directory' ? 0 : sizeOf(found),
      mtimeMs,
      mtime: new Date(mtimeMs),
      isFile: () => found !== 'directory',
      isDirectory: () => found === 'directory',
      isSymbolicLink: () => false,
    };
  }

  function below(path: string, recursive = true): string[] {
    return names(path).flatMap((name) => {
      const child = childOf(path, name);
      return recursive && find(child) === 'directory' ? [child, ...below(child)] : [child];
    });
  }

  const tree = (path: string): string[] => (existing(path) === 'directory' ? [path, ...below(path)] : [path]);

  function makeDirectory(path: string, recursive = false): void {
    if (recursive && !find(parentOf(path))) makeDirectory(parentOf(path), true);
    if (!find(path)) set(path, 'directory');
    else if (!recursive || find(path) !== 'directory') throw systemError('EEXIST', path);
  }

  function copy(from: string, to: string, move = false): void {
    if (from === to) return;
    const paths = tree(from);
    for (const path of paths) {
      const target = to + path.slice(from.length);
      if (find(path) === 'directory') makeDirectory(target, true);
      else set(target, { bytes: read(path), movedFrom: move ? path : undefined });
    }
    if (move) for (const path of paths) set(path, null);
  }

  function remove(path: Path, { recursive = false, force = false } = {}): void {
    if (force && !find(whole(path))) return;
    const paths = tree(whole(path));
    if (paths.length > 1 && !recursive) throw systemError('ENOTEMPTY', whole(path));
    for (const one of paths) set(one, null);
  }

  const calls = {
    readFile(path: Path | 0, options?: Encoding) {
      const bytes = Buffer.from(path === 0 || path === '/dev/stdin' ? process.stdin : read(whole(path)));
      const encoding = encodingOf(options);
      return encoding ? bytes.toString(encoding) : bytes;
    },
    writeFile: (path: Path, data: string | Uint8Array, options?: Encoding) =>
      set(whole(path), { bytes: toBytes(data, encodingOf(options)) }),
    appendFile(path: Path, data: string | Uint8Array, options?: Encoding) {
      const earlier = find(whole(path)) ? [read(whole(path))] : [];
      calls.writeFile(path, Buffer.concat([...earlier, toBytes(data, encodingOf(options))]));
    },
    readdir: (path: Path, { withFileTypes = false, recursive = false } = {}) =>
      below(whole(path), recursive).map((child) =>
        withFileTypes ? describe(child) : child.slice(childOf(whole(path), '').length),
      ),
    stat: (path: Path) => describe(whole(path)),
    lstat: (path: Path) => describe(whole(path)),
    access: (path: Path) => void existing(whole(path)),
    realpath: (path: Path) => existing(whole(path)) && whole(path),
    mkdir: (path: Path, options?: { recursive?: boolean }) => makeDirectory(whole(path), options?.recursive),
    mkdtemp(prefix: string) {
      const path = prefix + Math.random().toString(36).slice(2, 8);
      makeDirectory(whole(path));
      return path;
    },
    rename: (from: Path, to: Path) => copy(whole(from), whole(to), true),
    copyFile: (from: Path, to: Path) => copy(whole(from), whole(to)),
    cp: (from: Path, to: Path) => copy(whole(from), whole(to)),
    unlink: (path: Path) => remove(path),
    rmdir: remove,
    rm: remove,
  };

  const promises: Record<string, unknown> = {};
  const fs: Record<string, unknown> = {
    promises,
    constants: {},
    existsSync: (path: Path) => find(whole(path)) !== null,
  };
  for (const [name, call] of Object.entries(calls) as [string, (...args: unknown[]) => unknown][]) {
    const later = async (...args: unknown[]): Promise<unknown> => call(...args);
    fs[`${name}Sync`] = call;
    promises[name] = later;
    fs[name] = (...args: unknown[]) => {
      const answer = args.pop() as (error: unknown, value?: unknown) => void;
      void later(...args).then((value) => answer(null, value), answer);
    };
  }
  return { fs, find, effects, looked, missed };
}
