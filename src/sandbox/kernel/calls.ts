import type { Bytes, DirectoryEntry } from '@/base/entries';
import type { PackedListing } from './packed-listing';
import type { Host, PythonRuntime, Surroundings } from './protocol';

/** The kernel itself, as the holder of a pipe and the parent of the first process. */
export const KERNEL = 1;

/** `kind` is that of the target, for a link. */
export type Entry = DirectoryEntry & { link?: string };

export interface Found {
  kind: DirectoryEntry['kind'];
  /** The path with its links followed. */
  real: string;
}

export type FileStat = Found & { size: number; modifiedAt: number };

/** A pipe's number. Whoever inherits it shares it. */
export type Pipe = number;
/** Reads as empty, and swallows what is written. */
export const NOWHERE: Pipe = 0;
/** What is written here reaches the card. */
export const TERMINAL: Pipe = 1;

/** Two pipes that run opposite ways. */
export interface Link {
  from: Pipe;
  to: Pipe;
}

export interface Command {
  /** The first is looked up in `PATH`. */
  argv: string[];
  directory: string;
  env: Record<string, string>;
}

export interface Spawn extends Command {
  /** The child reads the first, and writes the others. */
  stdio: Pipe[];
  /** Further pipes that the child holds an end of. */
  links?: Link[];
  /** For a program that starts a copy of itself. It arrives unchanged. */
  detail?: unknown;
}

export interface Status {
  /** 128 and the signal's number, if a signal ended it. */
  code: number;
  signal?: string;
  /** The shell has no such command. */
  missing?: boolean;
}

export interface Run extends Command {
  /** Bytes, or a pipe to inherit. */
  stdin: Bytes | Pipe;
  /** Without a pipe, the output is collected. */
  stdout?: Pipe;
  stderr?: Pipe;
  timeout?: number;
  maxBuffer?: number;
}

export interface Ran extends Status {
  pid: number;
  stdout: Bytes;
  stderr: Bytes;
  stopped?: 'ETIMEDOUT' | 'ENOBUFS';
}

/** What a process is told as it starts. */
export type Self = Spawn & Omit<Surroundings, 'directory'> & { pid: number; parent: number };

export type Start =
  | { kind: 'warm'; python?: PythonRuntime }
  /** Answered with `pong`, which shows that the event loop turns. */
  | { kind: 'ping' }
  /** `shared` is absent for the shell, and on a page that may not share memory. No call can block then. */
  | { kind: 'start'; self: Self; shared?: { buffer: SharedArrayBuffer; answers: SharedArrayBuffer } };

/** Of a pipe: that it can be read or written without waiting, or has no reader. Of a process: that it has ended. */
export type Condition = [kind: 'readable' | 'writable' | 'broken' | 'ended', pipeOrPid: number];

/** Paths are whole, and links in them are followed. Null means that nothing is there. */
export interface FileCalls {
  /** Cheaper than `stat`: it reads only listings. */
  find: (path: string) => Promise<Found | null>;
  stat: (path: string) => Promise<FileStat | null>;
  list: (path: string) => Promise<Entry[] | null>;
  /** For a walk: the listings below a real path that an earlier command left, and that still hold. */
  listKnown: (root: string) => Promise<Map<string, PackedListing>>;
  /** Where the path leads, if it is a link itself. */
  link: (path: string) => Promise<string | null>;
  read: (path: string, start?: number, end?: number) => Promise<Bytes | null>;
  /** Starts to fetch the first of each group that is a file, since many at once come sooner than one by one. */
  readAhead: (groups: string[][]) => Promise<void>;
  write: Host['write'];
  makeDirectory: Host['makeDirectory'];
  remove: Host['remove'];
  /** As rename(2). */
  move: (from: string, to: string) => Promise<void>;
  /** The date holds until the command ends. */
  touch: (path: string, modifiedAt: number) => Promise<void>;
}

export interface PipeCalls {
  /** The caller holds both ends. */
  pipe: () => Promise<Pipe>;
  /** Waits while the pipe is full. Between two Nodes a chunk can be any value that can be cloned. */
  send: (pipe: Pipe, chunk: unknown) => Promise<void>;
  /** Waits for chunks. None means the end. */
  receive: (pipe: Pipe) => Promise<unknown[]>;
  /** Waits until `receive` would not, and takes nothing. */
  readable: (pipe: Pipe) => Promise<void>;
  /** As `receive`, but it does not wait. Null means the end. */
  receiveReady: (pipe: Pipe) => Promise<unknown[] | null>;
  /** Takes the next chunk, if there is one, in the form of `@ungap/structured-clone`. */
  poll: (pipe: Pipe) => Promise<{ chunk: unknown } | null>;
  /** Whether the pipe holds nothing, and may yet be written to. */
  isIdle: (pipe: Pipe) => Promise<boolean>;
  release: (pipe: Pipe, end: 'read' | 'write') => Promise<void>;
  /** Takes over a link from the process that sent it. */
  adopt: (link: Link) => Promise<void>;
}

/** An address is a port's number, or the path of a socket. None of them is a real one. */
export interface SocketCalls {
  /** Port 0 picks a free one. */
  listen: (address: number | string) => Promise<number | string>;
  /** Null once the listener is closed. */
  accept: (address: number | string) => Promise<(Link & { port: number }) | null>;
  unlisten: (address: number | string) => Promise<void>;
  connect: (address: number | string) => Promise<Link & { port: number }>;
}

export interface ProcessCalls {
  spawn: (spawn: Spawn) => Promise<number>;
  wait: (pid: number) => Promise<Status>;
  /** Signal '0' only tests whether the process lives. */
  kill: (pid: number, signal: string) => Promise<void>;
  /**
   * Has these signals come to the caller instead of ending it, and waits for one. Null if it is asked anew.
   * A caller that never returns to its event loop finds the signal's number in the shared `flag`.
   */
  trap: (signals: string[], flag?: Int32Array) => Promise<string | null>;
  /** As poll(2): waits until one of the conditions holds or the time is up, and says which hold. */
  select: (conditions: Condition[], milliseconds?: number) => Promise<boolean[]>;
  run: (run: Run) => Promise<Ran>;
  pong: () => Promise<void>;
  exit: (status: Status, snapshot?: Bytes) => Promise<void>;
}

/** All that a process can ask of the kernel. */
export type Calls = FileCalls &
  PipeCalls &
  SocketCalls &
  ProcessCalls & {
    /** Keeps work on a file of an installed package, such as its translation, for as long as the file stays. */
    remember: (file: string, kind: string, value: unknown) => Promise<void>;
    /** Has the command's output end with this sentence, once. It is for a cause that a program may swallow. */
    note: (text: string, when?: 'on failure') => Promise<void>;
  } & Pick<Host, 'search' | 'python' | 'wheels' | 'invoke' | 'part'>;

/** The same calls, blocking. They can return bytes and what JSON can hold, but no `Blob`. */
export type BlockingCalls = {
  [Name in keyof Calls]: (...args: Parameters<Calls[Name]>) => Awaited<ReturnType<Calls[Name]>>;
};
