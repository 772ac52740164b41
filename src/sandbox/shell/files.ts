import { Buffer } from 'buffer';
import type { FsStat, IFileSystem } from 'just-bash/browser';
import type { Bytes } from '@/base/entries';
import { childOf, isInside, parentOf } from '@/base/paths';
import { SystemError } from '@/sandbox/kernel/errors';
import { wholePath } from '@/sandbox/kernel/paths';
import { toBytes } from './program';
import type { Calls } from '@/sandbox/kernel/calls';

/** What is written to these reaches the shell's own output and errors at once. */
export const TERMINAL = '/dev/tty';
export const ERRORS = '/dev/tty2';

type Encoding = Parameters<IFileSystem['readFile']>[1];

function encodingOf(options: Encoding): BufferEncoding {
  return (typeof options === 'string' ? options : options?.encoding) ?? 'utf8';
}

function statOf(kind: 'file' | 'directory', size = 0, modifiedAt = Date.now()): FsStat {
  const isFile = kind === 'file';
  // The browser shows no permissions. Every file counts as executable, so that ./script.sh runs.
  return {
    isFile,
    isDirectory: !isFile,
    isSymbolicLink: false,
    mode: 0o755,
    size,
    mtime: new Date(modifiedAt),
  };
}

interface ShellFilesOptions {
  kernel: Calls;
  commands: () => string[];
  print: (data: string | Bytes) => void;
  complain: (data: string | Bytes) => void;
}

/** The shell's file system. Nothing is fetched until a command asks for it. */
export function createShellFiles({ kernel, commands, print, complain }: ShellFilesOptions): IFileSystem {
  const isDevice = (path: string): boolean => [TERMINAL, ERRORS, '/dev/null'].includes(path);
  const isCommand = (path: string): boolean => commands().includes(/^\/usr\/bin\/(.+)/.exec(path)?.[1] ?? '');
  /** Files whose bytes did not survive being read as text. */
  const misread = new Set<string>();
  const said = new Set<string>();

  /** The shell words every failure as "No such file" or throws it away, so the real cause is printed too. */
  function explain(error: unknown): never {
    if (error instanceof SystemError && !error.reason) throw error;
    if (error instanceof Error && !said.has(error.message)) complain(`${error.message}\n`);
    if (error instanceof Error) said.add(error.message);
    throw error;
  }

  async function find(path: string): Promise<FsStat | null> {
    if (isDevice(path) || isCommand(path)) return statOf('file');
    const stat = await kernel.stat(path).catch(explain);
    return stat && (stat.kind === 'file' ? statOf('file', stat.size, stat.modifiedAt) : statOf('directory'));
  }

  async function stat(path: string): Promise<FsStat> {
    return (await find(path)) ?? Promise.reject(new SystemError('ENOENT', path));
  }

  async function read(path: string): Promise<Bytes> {
    if (isDevice(path)) return new Uint8Array();
    const bytes = await kernel.read(path).catch(explain);
    if (bytes) return bytes;
    throw new SystemError((await find(path)) ? 'EISDIR' : 'ENOENT', path);
  }

  async function write(
    path: string,
    content: string | Uint8Array,
    options: Encoding,
    append = false,
  ): Promise<void> {
    const bytes = toBytes(content, encodingOf(options));
    if (path === TERMINAL) print(bytes);
    if (path === ERRORS) complain(bytes);
    if (isDevice(path)) return;
    if (misread.has(path) && typeof content === 'string' && content.includes('\uFFFD')) {
      explain(new Error(`${path} is not UTF-8, and this command would damage it. Use patch_file or Python.`));
    }
    await kernel.write(path, bytes, { append }).catch(explain);
  }

  async function list(path: string): Promise<{ name: string; kind: 'file' | 'directory' }[]> {
    const entries = await kernel.list(path).catch(explain);
    if (entries) return entries;
    throw new SystemError((await find(path)) ? 'ENOTDIR' : 'ENOENT', path);
  }

  async function copy(from: string, to: string, move: boolean): Promise<void> {
    if (from === to) return;
    if (isInside(to, from)) throw new SystemError('EINVAL', to);
    if ((await stat(from)).isFile) {
      await kernel.write(to, await read(from), { movedFrom: move ? from : undefined }).catch(explain);
    } else {
      await kernel.makeDirectory(to).catch(explain);
      for (const { name } of await list(from)) await copy(childOf(from, name), childOf(to, name), move);
    }
    if (move) await kernel.remove(from).catch(explain);
  }

  const files: IFileSystem = {
    stat,
    lstat: stat,
    exists: async (path) => (await find(path)) !== null,
    readFileBuffer: read,
    async readFile(path, options) {
      const bytes = await read(path);
      const text = Buffer.from(bytes).toString(encodingOf(options));
      if (text.includes('\uFFFD') && !Buffer.from(text).equals(Buffer.from(bytes))) misread.add(path);
      return text;
    },
    writeFile: (path, content, options) => write(path, content, options),
    appendFile: (path, content, options) => write(path, content, options, true),
    readdir: async (path) => (await list(path)).map(({ name }) => name),
    readdirWithFileTypes: async (path) =>
      (await list(path)).map(({ name, kind }) => ({ name, ...statOf(kind) })),
    async mkdir(path, options) {
      const existing = await find(path);
      if (existing && (existing.isFile || !options?.recursive)) throw new SystemError('EEXIST', path);
      if (!options?.recursive) await stat(parentOf(path));
      if (!existing) await kernel.makeDirectory(path);
    },
    async createExclusive(path, { directory }) {
      if (await find(path)) throw new SystemError('EEXIST', path);
      await (directory ? kernel.makeDirectory(path) : write(path, '', 'utf8'));
    },
    async rm(path, options) {
      // Removing a link must never empty the directory that it leads to.
      if (await kernel.link(path)) return kernel.remove(path).catch(explain);
      const found = options?.force ? await find(path) : await stat(path);
      if (!found) return;
      for (const { name } of found.isDirectory ? await list(path) : []) {
        if (!options?.recursive) throw new SystemError('ENOTEMPTY', path);
        await files.rm(childOf(path, name), options);
      }
      await kernel.remove(path).catch(explain);
    },
    async cp(from, to, options) {
      if (!options?.recursive && (await stat(from)).isDirectory) throw new SystemError('EISDIR', from);
      await copy(from, to, false);
    },
    mv: (from, to) => copy(from, to, true),
    async chmod(path) {
      await stat(path);
      if (!said.has('chmod'))
        complain('chmod: the browser cannot change permissions, so they stay as they are.\n');
      said.add('chmod');
    },
    utimes: (path) => stat(path).then(() => {}),
    symlink: (_, path) => Promise.reject(new SystemError('EPERM', path)),
    link: (_, path) => Promise.reject(new SystemError('EPERM', path)),
    readlink: (path) => Promise.reject(new SystemError('EINVAL', path)),
    realpath: async (path) => (await kernel.find(path))?.real ?? stat(path).then(() => path),
    resolvePath: wholePath,
    getAllPaths: () => [],
  };
  return files;
}
