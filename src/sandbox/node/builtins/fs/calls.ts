import { Buffer } from 'buffer';
import { posix } from 'path-unified';
import picomatch from 'picomatch';
import { childOf, isInside, parentOf, relativeTo } from '@/base/paths';
import type { Entry, FileStat } from '@/sandbox/kernel/calls';
import { NO_LINKS, SystemError } from '@/sandbox/kernel/errors';
import { asBuffer, bytesOf } from '@/sandbox/node/builtins/buffer';
import { coded, unavailable } from '@/sandbox/node/errors';
import { cwd, EXEC_PATH, files, kernel, now, self, whole } from '@/sandbox/node/system';
import { absence, assertParent, OPEN } from '@/sandbox/process/open-files';
import { descriptorCalls, DEVICES, flagsOf, millisecondsOf, readRest } from './descriptors';
import { at, between, optionsOf, textOf, type Encoded } from './paths';
import { Dirent, statsOf, type Kind, type Stats } from './stats';

interface StatOptions {
  bigint?: boolean;
  throwIfNoEntry?: boolean;
}

function existing(path: string): FileStat {
  const stat = now().stat(path);
  if (stat) return stat;
  if (path === EXEC_PATH || Object.hasOwn(DEVICES, path))
    return { kind: 'file', real: path, size: 0, modifiedAt: 0 };
  throw absence(now(), path);
}

function entriesOf(path: string): Entry[] {
  const entries = now().list(path);
  if (entries) return entries;
  throw now().find(path) ? new SystemError('ENOTDIR') : absence(now(), path);
}

const kindOf = ({ kind, link }: Entry): Kind => (link ? 'link' : kind);

function stat(
  syscall: 'stat' | 'lstat',
  path: unknown,
  { bigint, throwIfNoEntry = true }: StatOptions = {},
): Stats | undefined {
  if (!throwIfNoEntry && !now().find(whole(textOf(path)))) return undefined;
  return at(syscall, path, (place) => {
    const found = existing(place);
    if (found.kind === 'file' && textOf(path).endsWith('/')) throw new SystemError('ENOTDIR');
    const isLink = syscall === 'lstat' && found.real !== place && now().link(place);
    return statsOf(isLink ? { ...found, kind: 'link', real: place } : found, bigint);
  });
}

/** Runs `work` on a descriptor, which is opened and closed here if a path was given. */
function withDescriptor<T>(file: unknown, flags: string | number, work: (fd: number) => T): T {
  const given = typeof file === 'object' && file && 'fd' in file ? file.fd : file;
  if (typeof given === 'number') return work(given);
  const fd = descriptorCalls.open(file, flags);
  try {
    return work(fd);
  } finally {
    descriptorCalls.close(fd);
  }
}

const isPlainPath = (file: unknown): file is string =>
  typeof file === 'string' && file !== '' && !file.startsWith('/dev/');

function writeFile(
  file: unknown,
  data: unknown,
  options: Encoded<{ flag: string | number }>,
  usual = 'w',
): void {
  const { encoding, flag = usual } = optionsOf(options);
  const bytes = bytesOf(data, encoding);
  const flags = flagsOf(flag);
  if (!isPlainPath(file) || !['w', 'a'].includes(String(flag)))
    return void withDescriptor(file, flags, (fd) => descriptorCalls.write(fd, bytes));
  at('open', file, (path) => {
    assertParent(now(), path);
    now().write(path, bytes, { append: Boolean(flags & OPEN.O_APPEND) });
  });
}

function removeTree(path: string): void {
  const isDirectory = !now().link(path) && now().find(path)?.kind === 'directory';
  for (const { name } of isDirectory ? entriesOf(path) : []) removeTree(childOf(path, name));
  files.unlink(path);
  now().remove(path);
}

function copyFile(from: string, to: string): void {
  const bytes = now().read(from);
  if (!bytes) throw existing(from) && new SystemError('EISDIR');
  assertParent(now(), to);
  now().write(to, bytes, {});
}

interface CopyOptions {
  recursive?: boolean;
  force?: boolean;
  errorOnExist?: boolean;
  filter?: (from: string, to: string) => unknown;
}

function copyTree(from: string, to: string, options: CopyOptions): void {
  const { recursive, force = true, errorOnExist, filter } = options;
  const isWanted = filter?.(from, to) ?? true;
  if (isWanted instanceof Promise) throw unavailable('A `filter` of fs.cp that returns a promise');
  if (!isWanted) return;
  const [source, target] = [whole(from), whole(to)];
  if (existing(source).kind === 'file') {
    now().makeDirectory(parentOf(target));
    if (force || !now().find(target)) return copyFile(source, target);
    if (errorOnExist) throw coded('ERR_FS_CP_EEXIST', `Target already exists: ${to}`);
    return;
  }
  if (!recursive)
    throw coded('ERR_FS_EISDIR', `Recursive option not enabled, cannot copy a directory: ${from}`);
  if (source === target || isInside(target, source))
    throw coded('ERR_FS_CP_EINVAL', `Cannot copy ${from} to a subdirectory of self ${to}`);
  now().makeDirectory(target);
  for (const { name } of entriesOf(source)) copyTree(posix.join(from, name), posix.join(to, name), options);
}

function glob(
  patterns: string | string[],
  options: { cwd?: unknown; exclude?: string[] | ((path: string) => boolean); withFileTypes?: boolean } = {},
): unknown[] {
  const root = options.cwd ? whole(textOf(options.cwd)) : cwd();
  const { exclude = [] } = options;
  const isExcluded = typeof exclude === 'function' ? exclude : picomatch(exclude);
  const found = new Map<string, Dirent>();
  for (const pattern of [patterns].flat().map((one) => one.replace(/^\.\//, ''))) {
    const { base, glob: rest } = picomatch.scan(pattern);
    const matches = picomatch(pattern);
    const visit = (directory: string, depth: number): void => {
      for (const entry of depth > 0 ? (now().list(directory) ?? []) : []) {
        const path = childOf(directory, entry.name);
        const shown = pattern.startsWith('/') ? path : posix.relative(root, path);
        if (isExcluded(shown)) continue;
        if (matches(shown)) found.set(shown, new Dirent(entry.name, kindOf(entry), directory));
        if (kindOf(entry) === 'directory') visit(path, depth - 1);
      }
    };
    const start = posix.resolve(root, base);
    visit(rest ? start : parentOf(start), rest.includes('**') ? Infinity : rest.split('/').length);
  }
  return options.withFileTypes ? [...found.values()] : [...found.keys()];
}

const refuseLink = (syscall: string) => (target: unknown, path: unknown) =>
  between(syscall, target, path, () => {
    throw new SystemError('EPERM', undefined, NO_LINKS);
  });
/** There are no owners to change. */
const onlyLook = (syscall: string) => (path: unknown) => void at(syscall, path, existing);
const utimes = (path: unknown, _: unknown, modified: Date | number): void =>
  at('utime', path, (place) => now().touch(place, millisecondsOf(modified)));
const encoded = (text: string, options: Encoded): string | Buffer =>
  optionsOf(options).isBuffer ? Buffer.from(text) : text;

/** Each is the blocking form of the function of its name. */
export const pathCalls = {
  stat: (path: unknown, options?: StatOptions) => stat('stat', path, options),
  lstat: (path: unknown, options?: StatOptions) => stat('lstat', path, options),
  access: (path: unknown, mode = 0) =>
    at('access', path, (place) => {
      const { real } = now().find(place) ?? existing(place);
      const isLocked = self.mounts.some((mount) => !mount.writable && isInside(`${real}/`, mount.path));
      if (mode & 2 && isLocked) throw new SystemError('EROFS');
    }),
  readFile: (file: unknown, options?: Encoded<{ flag: string }>): string | Buffer => {
    const { encoding, flag = 'r' } = optionsOf(options);
    const quick = isPlainPath(file) && flag === 'r' ? at('open', file, (path) => now().read(path)) : null;
    const bytes = quick ? asBuffer(quick) : withDescriptor(file, flag, readRest);
    return encoding ? bytes.toString(encoding) : bytes;
  },
  writeFile: (file: unknown, data: unknown, options?: Encoded) => writeFile(file, data, options),
  appendFile: (file: unknown, data: unknown, options?: Encoded) => writeFile(file, data, options, 'a'),
  truncate: (path: unknown, size = 0) =>
    withDescriptor(path, 'r+', (fd) => descriptorCalls.ftruncate(fd, size)),
  readdir(path: unknown, options?: Encoded<{ withFileTypes: boolean; recursive: boolean }>): unknown[] {
    const { withFileTypes, recursive } = optionsOf(options);
    return at('scandir', path, (root) => {
      const found: unknown[] = [];
      const directories = [root];
      for (const directory of directories) {
        for (const entry of entriesOf(directory)) {
          const place = childOf(directory, entry.name);
          const parent =
            directory === root ? textOf(path) : posix.join(textOf(path), relativeTo(root, directory));
          found.push(
            withFileTypes
              ? new Dirent(encoded(entry.name, options), kindOf(entry), parent)
              : encoded(relativeTo(root, place), options),
          );
          if (recursive && kindOf(entry) === 'directory') directories.push(place);
        }
      }
      return found;
    });
  },
  mkdir: (path: unknown, options?: number | { recursive?: boolean }) =>
    at('mkdir', path, (place): string | undefined => {
      const isRecursive = typeof options === 'object' && options?.recursive;
      const found = now().find(place);
      if (found && (found.kind === 'file' || !isRecursive)) throw new SystemError('EEXIST');
      if (found) return undefined;
      let first = place;
      while (isRecursive && !now().find(parentOf(first))) first = parentOf(first);
      assertParent(now(), first);
      now().makeDirectory(place);
      return isRecursive ? first : undefined;
    }),
  mkdtemp(prefix: unknown, options?: Encoded): string | Buffer {
    const path =
      textOf(prefix) +
      [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => (byte % 36).toString(36)).join('');
    pathCalls.mkdir(path);
    return encoded(path, options);
  },
  rmdir: (path: unknown, options?: { recursive?: boolean }) =>
    at('rmdir', path, (place) => {
      if (existing(place).kind === 'file') throw new SystemError('ENOTDIR');
      if (options?.recursive) removeTree(place);
      else now().remove(place);
    }),
  unlink: (path: unknown) =>
    at('unlink', path, (place) => {
      if (existing(place).kind === 'directory' && !now().link(place)) throw new SystemError('EISDIR');
      removeTree(place);
    }),
  rm: (path: unknown, { recursive = false, force = false } = {}) =>
    at('lstat', path, (place) => {
      if (force && !now().find(place)) return;
      if (existing(place).kind === 'directory' && !recursive)
        throw coded(
          'ERR_FS_EISDIR',
          `Path is a directory: rm returned EISDIR (is a directory) ${textOf(path)}`,
        );
      removeTree(place);
    }),
  rename: (from: unknown, to: unknown) =>
    between('rename', from, to, (source, target) => {
      if (source !== target) files.unlink(target);
      now().move(source, target);
      files.renamed(source, target);
    }),
  copyFile: (from: unknown, to: unknown, mode = 0) =>
    between('copyfile', from, to, (source, target) => {
      if (mode & 1 && now().find(target)) throw new SystemError('EEXIST');
      copyFile(source, target);
    }),
  cp: (from: unknown, to: unknown, options: CopyOptions = {}) =>
    between('cp', from, to, () => copyTree(textOf(from), textOf(to), options)),
  realpath: (path: unknown, options?: Encoded) =>
    encoded(
      at('realpath', textOf(path) || '.', (place) => (now().find(place) ?? existing(place)).real),
      options,
    ),
  readlink: (path: unknown, options?: Encoded) =>
    at('readlink', path, (place) => {
      const target = now().link(place);
      if (!target) throw existing(place) && new SystemError('EINVAL');
      return encoded(posix.relative(existing(parentOf(place)).real, target), options);
    }),
  glob,
  utimes,
  lutimes: utimes,
  symlink: refuseLink('symlink'),
  link: refuseLink('link'),
  chmod(path: unknown) {
    const { real } = at('chmod', path, existing);
    if (isInside(real, self.scratch) || real.includes('/node_modules/')) return;
    void kernel.note('fs.chmod did nothing: the browser cannot change permissions');
  },
  chown: onlyLook('chown'),
  lchown: onlyLook('lchown'),
};
