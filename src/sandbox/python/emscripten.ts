import { SystemError, type Errno } from '@/sandbox/kernel/errors';

export interface FileNode {
  id: number;
  name: string;
  mode: number;
  rdev?: number;
  parent: FileNode;
  mount: object;
  /** Of a directory in Emscripten's own memory. */
  contents?: Record<string, FileNode>;
  node_ops: object;
  stream_ops: object;
}

export interface Stream<Shared = object> {
  fd: number;
  node: FileNode;
  flags: number;
  position: number;
  stream_ops: object;
  /** Common to a descriptor and its duplicates. */
  shared: Shared;
}

/** What we use of the runtime that Python was compiled for. */
export interface Emscripten {
  ERRNO_CODES: Record<string, number>;
  HEAP8: Int8Array;
  mmapAlloc: (length: number) => number;
  _Py_FinalizeEx: () => number;
  _emscripten_resize_heap: (size: number) => void;
  PIPEFS: { root: FileNode; createPipe: () => { readable_fd: number; writable_fd: number } };
  FS: {
    root: FileNode;
    FSNode: new (parent: FileNode, name: string, mode: number) => FileNode;
    ErrnoError: new (errno: number) => Error;
    lookupNode: (parent: FileNode, name: string) => FileNode;
    getPath: (node: FileNode) => string;
    isDir: (mode: number) => boolean;
    isLink: (mode: number) => boolean;
    mkdirTree: (path: string) => void;
    chmod: (path: string, mode: number) => void;
    unlink: (path: string) => void;
    hashAddNode: (node: FileNode) => void;
    open: (path: string, flags: number, mode?: number) => Stream;
    close: (stream: Stream) => void;
    read: (stream: Stream, into: Uint8Array, offset: number, length: number) => number;
    write: (stream: Stream, from: Uint8Array, offset: number, length: number) => number;
    getStreamChecked: (fd: number) => Stream;
    createStream: (stream: object, fd?: number) => Stream;
    dupStream: (stream: Stream) => Stream;
    closeStream: (fd: number) => void;
  };
}

type Operations = Record<string, (...args: never[]) => unknown>;

export interface Errors {
  /** Turns the kernel's errors into Emscripten's. Any other kind would bring the interpreter down. */
  guard: <Given extends Operations>(operations: Given) => Given;
  of: (code: Errno | 'EINTR' | 'ENODEV') => Error;
  /** The last cause that an error's number could not carry. */
  reason: string;
}

export function createErrors({ FS, ERRNO_CODES }: Emscripten): Errors {
  const guarded =
    (operation: Operations[string]) =>
    (...args: never[]): unknown => {
      try {
        return operation(...args);
      } catch (error) {
        if (!(error instanceof SystemError)) throw error;
        errors.reason = error.reason ?? errors.reason;
        throw errors.of(error.code);
      }
    };
  const errors: Errors = {
    reason: '',
    of: (code) => new FS.ErrnoError(ERRNO_CODES[code] ?? 0),
    guard: (operations) =>
      Object.fromEntries(Object.entries(operations).map(([name, one]) => [name, guarded(one)])) as never,
  };
  return errors;
}

export function attributesOf({ id, mode }: FileNode, size: number, modifiedAt: number): object {
  const date = new Date(modifiedAt);
  const dates = { atime: date, mtime: date, ctime: date };
  const sizes = { size, blksize: 4096, blocks: Math.ceil(size / 512) };
  return { dev: 2, ino: id, mode, nlink: 1, uid: 1000, gid: 1000, rdev: 0, ...dates, ...sizes };
}
