import { Buffer } from 'buffer';
import EventEmitter from 'events';
import { createInterface } from '@/sandbox/node/builtins/readline';
import type { Readable } from '@/sandbox/node/builtins/stream';
import { abortError, assertFunction, missing, type Callback } from '@/sandbox/node/errors';
import { later, when } from '@/sandbox/node/loop';
import { OPEN } from '@/sandbox/process/open-files';
import { pathCalls } from './calls';
import { descriptorCalls, inputAwaited } from './descriptors';
import { textOf } from './paths';
import { Dirent, MODES, Stats } from './stats';
import { ReadStream, WriteStream } from './streams';

const ACCESS = { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1 };
const PERMISSIONS = Object.fromEntries(
  ['USR', 'GRP', 'OTH'].flatMap((who, group) =>
    ['R', 'W', 'X'].map((what, bit) => [`S_I${what}${who}`, 0o400 >> (3 * group + bit)]),
  ),
);
const constants = {
  ...ACCESS,
  ...OPEN,
  ...MODES,
  ...PERMISSIONS,
  O_NOCTTY: 256,
  O_NONBLOCK: 2048,
  O_NOFOLLOW: 131_072,
  O_SYNC: 1_052_672,
  COPYFILE_EXCL: 1,
  COPYFILE_FICLONE: 2,
  COPYFILE_FICLONE_FORCE: 4,
};

/** The call has its effect at once, as if a thread had been quick. Only the answer waits for the loop. */
function withCallback(
  call: Callback,
  resultsOf = (value: unknown, _args: unknown[]): unknown[] => (value === undefined ? [] : [value]),
): Callback {
  return (...args) => {
    const last = args.findLastIndex((arg) => arg !== undefined);
    const [callback] = call === descriptorCalls.close && last < 1 ? [() => {}] : args.splice(last);
    assertFunction(callback, 'cb');
    const attempt = (): void => {
      try {
        const { signal } = Object(args.at(-1)) as { signal?: AbortSignal };
        if (signal?.aborted) throw abortError(signal);
        const results = resultsOf(call(...args), args);
        later(() => callback(null, ...results));
      } catch (error) {
        if (error instanceof TypeError) throw error;
        later(() => callback(error));
      }
    };
    const awaited = inputAwaited(args[0]);
    if (awaited) when(awaited, attempt);
    else attempt();
  };
}

function withPromise<T>(call: (...args: never[]) => T): (...args: unknown[]) => Promise<T> {
  const start = withCallback(call as Callback);
  return (...args) =>
    new Promise((resolve, reject) =>
      start(...args, (error: unknown, value: T) => (error ? reject(error) : resolve(value))),
    );
}

/** `read` may be given a buffer, options with one, or nothing. */
function read(
  fd: number,
  first?: ArrayBufferView | { buffer?: ArrayBufferView },
  ...span: unknown[]
): { bytesRead: number; buffer: ArrayBufferView } {
  const buffer = ArrayBuffer.isView(first) ? first : (first?.buffer ?? Buffer.alloc(16_384));
  return { bytesRead: descriptorCalls.read(fd, buffer, ...(buffer === first ? span : [first])), buffer };
}

function write(fd: number, buffer: string, ...span: unknown[]): { bytesWritten: number; buffer: unknown } {
  return { bytesWritten: descriptorCalls.write(fd, buffer, ...span), buffer };
}

class Dir {
  readonly #entries: unknown[];

  constructor(
    readonly path: string,
    options?: object,
  ) {
    this.#entries = pathCalls.readdir(path, { ...options, withFileTypes: true }).reverse();
  }

  readSync(): unknown {
    return this.#entries.pop() ?? null;
  }

  read(callback?: Callback): unknown {
    return callback ? withCallback(() => this.readSync())(callback) : withPromise(() => this.readSync())();
  }

  closeSync(): void {}

  close(callback?: Callback): unknown {
    return callback ? later(() => callback(null)) : Promise.resolve();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator {
    for (let entry; (entry = await this.read());) yield entry;
  }
}

class FileHandle extends EventEmitter {
  constructor(public fd: number) {
    super();
  }

  async close(): Promise<void> {
    const { fd } = this;
    this.fd = -1;
    if (fd >= 0) await withPromise(descriptorCalls.close)(fd);
  }

  createReadStream(options?: object): object {
    return ReadStream(undefined, { ...options, fd: this.#lend() });
  }

  createWriteStream(options?: object): object {
    return WriteStream(undefined, { ...options, fd: this.#lend() });
  }

  readLines(options?: object): object {
    return createInterface({ input: this.createReadStream(options) as Readable });
  }

  /** The stream closes it. */
  #lend(): number {
    this.close = async () => {};
    return this.fd;
  }
}

const { readFile, writeFile, appendFile } = pathCalls;
const { fstat, ftruncate, futimes, fsync, fdatasync, fchmod, fchown, writev } = descriptorCalls;
const writeAll = (fd: number, buffers: ArrayBufferView[], position?: number): object => ({
  bytesWritten: writev(fd, buffers, position),
  buffers,
});
const handleCalls = {
  read,
  write,
  writev: writeAll,
  readFile,
  writeFile,
  appendFile,
  stat: fstat,
  truncate: ftruncate,
  utimes: futimes,
  sync: fsync,
  datasync: fdatasync,
  chmod: fchmod,
  chown: fchown,
};
for (const [name, call] of Object.entries(handleCalls)) {
  const promised = withPromise<unknown>(call);
  Reflect.set(FileHandle.prototype, name, function (this: FileHandle, ...args: unknown[]) {
    return promised(this.fd, ...args);
  });
}
Reflect.set(FileHandle.prototype, Symbol.asyncDispose ?? Symbol(), function (this: FileHandle) {
  return this.close();
});

const opendir = (path: unknown, options?: object): Dir => new Dir(textOf(path), options);
const calls = { ...pathCalls, ...descriptorCalls, opendir } as unknown as Record<string, Callback>;
const mapped = (
  from: object,
  make: (call: Callback, name: string) => [string, unknown],
): Record<string, unknown> =>
  Object.fromEntries(Object.entries(from).map(([name, call]) => make(call as Callback, name)));
const named = <T extends object>(work: T, value: string): T => Object.defineProperty(work, 'name', { value });

function existsSync(path: unknown): boolean {
  try {
    return pathCalls.stat(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');
const NO_WATCHING = 'files do not change while a command runs, unless it changes them itself';

export const fsPromises = {
  ...mapped({ ...pathCalls, opendir }, (call, name) => [name, named(withPromise(call), name)]),
  constants,
  open: withPromise((path: unknown, flags?: string) => new FileHandle(descriptorCalls.open(path, flags))),
  async writeFile(file: unknown, data: unknown, options?: unknown) {
    const isStream =
      typeof data === 'object' &&
      data &&
      !ArrayBuffer.isView(data) &&
      (Symbol.asyncIterator in data || Symbol.iterator in data);
    const chunks: Buffer[] = [];
    if (isStream) for await (const chunk of data as AsyncIterable<string>) chunks.push(Buffer.from(chunk));
    return withPromise(writeFile)(file, isStream ? Buffer.concat(chunks) : data, options);
  },
  async *glob(...args: Parameters<typeof pathCalls.glob>) {
    yield* pathCalls.glob(...args);
  },
  ...missing('fs.promises', 'watch', NO_WATCHING),
  ...missing('fs.promises', 'statfs lchmod'),
};

export const fs: Record<string, unknown> = {
  ...mapped(calls, (call, name) => [
    `${name}Sync`,
    named((...args: unknown[]) => call(...args), `${name}Sync`),
  ]),
  ...mapped(calls, (call, name) => [name, named(withCallback(call), name)]),
  ...ACCESS,
  read: Object.assign(
    withCallback(read as Callback, (result) => Object.values(result as object)),
    { [PROMISIFIED]: withPromise(read) },
  ),
  write: Object.assign(
    withCallback(write as Callback, (result) => Object.values(result as object)),
    { [PROMISIFIED]: withPromise(write) },
  ),
  writev: withCallback(writev as Callback, (count, [, buffers]) => [count, buffers]),
  readv: withCallback(descriptorCalls.readv as Callback, (count, [, buffers]) => [count, buffers]),
  existsSync,
  exists: Object.assign((path: unknown, callback: Callback) => later(() => callback(existsSync(path))), {
    [PROMISIFIED]: withPromise(existsSync),
  }),
  createReadStream: (...args: Parameters<typeof ReadStream>) => ReadStream(...args),
  createWriteStream: (...args: Parameters<typeof WriteStream>) => WriteStream(...args),
  openAsBlob: async (path: unknown, options?: BlobPropertyBag) =>
    new Blob([readFile(path) as BlobPart], options),
  promises: fsPromises,
  constants,
  Stats,
  Dirent,
  Dir,
  ReadStream,
  WriteStream,
  FileReadStream: ReadStream,
  FileWriteStream: WriteStream,
  unwatchFile() {},
  ...missing('fs', 'watch watchFile', NO_WATCHING),
  ...missing('fs', 'statfs statfsSync'),
};
for (const name of ['realpath', 'realpathSync']) Object.assign(fs[name] as object, { native: fs[name] });
