import { parentOf } from '@/base/paths';
import { concat } from '@/sandbox/kernel/bytes';
import type { Calls, FileStat } from '@/sandbox/kernel/calls';
import { ERRORS, SystemError, type Errno } from '@/sandbox/kernel/errors';
import { wholePath } from '@/sandbox/kernel/paths';
import { assertHoldable, Input, type Stream } from './streams';

const READ_BYTES = 4 * 1024 * 1024;
const FLUSH_MS = 200;
const SEES_FILES = [
  'stat',
  'read',
  'write',
  'remove',
  'move',
  'touch',
  'spawn',
  'run',
  'listKnown',
  'search',
  'invoke',
];

/** Where the C library's words differ from libuv's. */
const WORDS: Partial<Record<Errno, string>> = { EISDIR: 'Is a directory', EEXIST: 'File exists' };

/** As a native command ends its complaint. */
export function causeOf(error: unknown): string {
  if (!(error instanceof SystemError) || error.reason) return (error as Error).message;
  return WORDS[error.code] ?? ERRORS[error.code][1].replace(/^./, (first) => first.toUpperCase());
}

/** The kernel's calls, and files that are open for writing. */
export interface Files {
  kernel: Calls;
  create: (path: string, append: boolean) => Promise<Stream>;
}

/** Each write to the host copies the whole file. So writes are gathered until something could see them. */
export function gatherWrites(direct: Calls): Files {
  const unsaved = new Set<() => Promise<void>>();
  const saveAll = async (): Promise<void> => {
    for (const save of unsaved) await save();
  };
  const get = (_: object, name: keyof Calls): unknown => {
    const call = direct[name] as (...args: unknown[]) => Promise<unknown>;
    if (!SEES_FILES.includes(name)) return call;
    return (...args: unknown[]) => (unsaved.size > 0 ? saveAll().then(() => call(...args)) : call(...args));
  };
  const kernel = new Proxy({}, { get }) as Calls;

  async function create(path: string, append: boolean): Promise<Stream> {
    await assertParent(kernel, path);
    await kernel.write(path, new Uint8Array(), { append });
    const chunks: Uint8Array[] = [];
    let size = 0;
    let saving = Promise.resolve();
    let failure: unknown;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function save(): Promise<void> {
      clearTimeout(timer);
      timer = undefined;
      if (chunks.length > 0) {
        const written = direct.write(path, concat(chunks.splice(0)), { append: true });
        saving = written.catch((error: unknown) => void (failure ??= error));
      }
      await saving;
      if (chunks.length === 0) unsaved.delete(save);
    }
    function write(bytes: Uint8Array): void {
      if (failure) throw failure;
      assertHoldable((size += bytes.length));
      chunks.push(bytes);
      unsaved.add(save);
      timer ??= setTimeout(save, FLUSH_MS);
    }
    async function close(): Promise<void> {
      await save();
      if (failure) throw failure;
    }
    return { output: { write, drain: async () => {} }, close };
  }
  return { kernel, create };
}

/** The kernel would make a missing directory, which no native command does. */
export async function assertParent(kernel: Calls, path: string): Promise<void> {
  const parent = await kernel.find(parentOf(path));
  if (parent?.kind !== 'directory') throw new SystemError(parent ? 'ENOTDIR' : 'ENOENT', path);
}

/** Where a command stands, and what it has open. */
export interface Place extends Files {
  directory: string;
  streams: Map<number, Stream>;
}

export const NULL_DEVICE: Stream & { input: Input } = {
  input: new Input(async () => null, 0),
  output: { write: () => {}, drain: async () => {}, pipe: 0 },
};

export function deviceAt({ streams }: Pick<Place, 'streams'>, path: string): Stream | undefined {
  const name = /^\/dev\/(?:fd\/(?=\d))?(\w+)$/.exec(path)?.[1];
  if (name === undefined) return undefined;
  if (name === 'null') return NULL_DEVICE;
  const block = (): Uint8Array<ArrayBuffer> => new Uint8Array(65_536);
  if (name === 'zero') return { input: new Input(async () => block()) };
  if (/^u?random$/.test(name)) return { input: new Input(async () => crypto.getRandomValues(block())) };
  return streams.get({ stdin: 0, stdout: 1, stderr: 2, tty: 2 }[name] ?? Number(name));
}

export function pathOf({ directory }: Pick<Place, 'directory'>, name: string): string {
  if (name === '') throw new SystemError('ENOENT', name);
  return wholePath(directory, name);
}

/** Throws if nothing is there, with the reason if the file is hidden. */
export async function statOf(place: Pick<Place, 'kernel' | 'directory'>, name: string): Promise<FileStat> {
  const stat = await place.kernel.stat(pathOf(place, name));
  if (!stat) throw new SystemError('ENOENT', name);
  if (stat.kind === 'file' && /\/\.?$/.test(name)) throw new SystemError('ENOTDIR', name);
  return stat;
}

export async function openToRead(place: Place, name: string): Promise<Stream & { input: Input }> {
  const path = pathOf(place, name);
  const device = deviceAt(place, path);
  if (device?.input) return device as Stream & { input: Input };
  const first = await place.kernel.read(path, 0, READ_BYTES);
  if (!first) throw new SystemError((await place.kernel.find(path)) ? 'EISDIR' : 'ENOENT', name);
  let at = first.length;
  const input = new Input(async () => {
    const next = at > 0 && at % READ_BYTES === 0 ? await place.kernel.read(path, at, at + READ_BYTES) : null;
    at += next?.length ?? 0;
    return next?.length ? next : null;
  });
  input.unread(first);
  return { input, isFile: true };
}

export async function openToWrite(place: Place, name: string, append: boolean): Promise<Stream> {
  const path = pathOf(place, name);
  if (name.endsWith('/')) throw new SystemError('EISDIR', name);
  return deviceAt(place, path) ?? place.create(path, append);
}

/** The browser shows no permissions, so a file counts as executable if it starts with `#!`. */
export async function isExecutable(kernel: Calls, path: string): Promise<boolean> {
  const start = await kernel.read(path, 0, 2);
  return start ? start[0] === 0x23 && start[1] === 0x21 : (await kernel.find(path)) !== null;
}
