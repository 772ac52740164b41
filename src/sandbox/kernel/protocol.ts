import type { Bytes, DirectoryEntry, FileGroups, Stat } from '@/base/entries';
import type { Failure } from '@/base/errors';
import type { PackedListing } from './packed-listing';

/** The programs that a process can be. Each is one script, which runs in a worker of its own. */
export const PROGRAMS = ['shell', 'node', 'python'] as const;
export type ProgramName = (typeof PROGRAMS)[number];

/** Where a job's code finds itself. */
export interface Surroundings {
  directory: string;
  /** Files below it are no part of any change. */
  scratch: string;
  mounts: { path: string; writable: boolean }[];
}

/** For a job whose ports can be reached from the chat's other jobs. */
export interface Serving {
  /** How many seconds a process that listens may be too busy to answer. */
  patience: number;
}

/** The one message that starts a kernel. */
export type Job =
  | ({
      kind: 'shell' | 'python';
      source: string;
      env?: Record<string, string>;
      serves?: Serving;
    } & Surroundings)
  /** Runs none of the model's code, so that what it returns may be kept for later jobs. */
  | { kind: 'snapshot' };

/** May come before the job, to a kernel that is kept in reserve: it starts a worker for the program's first process. */
export interface WarmUp {
  kind: 'warm';
  program: ProgramName;
  script: Blob;
  python?: PythonRuntime;
}

export interface PythonRuntime {
  loader: Blob;
  glue: Blob;
  wasm: Blob;
  library: Blob;
  lock: Blob;
  /** The memory of an interpreter that has just started. */
  snapshot?: Blob;
}

export interface Wheel {
  name: string;
  version: string;
  imports: string[];
  depends: string[];
  file: Blob;
}

/** Connections to the servers of the same chat. None of them leaves the browser. */
export interface Network {
  /** Null if no server has the port. */
  connect: (port: number) => Promise<number | null>;
  /** Null is the end, here and in `send`. */
  receive: (connection: number) => Promise<Bytes | null>;
  send: (connection: number, bytes: Bytes | null) => Promise<void>;
  close: (connection: number) => Promise<void>;
  /** Returns the command of the server that has the port already, or null. */
  listen: (port: number) => Promise<string | null>;
  unlisten: (port: number) => Promise<void>;
  /** With `isOutdated`, the project's files have changed since the last connection. */
  accept: () => Promise<{ connection: number; port: number; isOutdated: boolean }>;
}

/** What a command has found out about installed packages. Only a kernel can read the records. */
export interface Learned {
  /** Null if it changed a package, so that the earlier records are wrong too. */
  records: Bytes | null;
  /** How many files its processes read from records. */
  reads: number;
}

/** All that code in the sandbox can ask of the app. Paths are whole. */
export interface Host extends Network {
  stat: (path: string) => Promise<Stat | null>;
  list: (path: string) => Promise<DirectoryEntry[] | null>;
  /** A file that is too large to hold comes as a handle. */
  read: (path: string) => Promise<Bytes | Blob | null>;
  /** The listings below `root` that the host holds in memory. It reads no disk for them. */
  listKnown: (root: string) => Promise<Map<string, PackedListing>>;
  /** The records of the chat's earlier commands that still hold, and the folders for which it would keep more. */
  recall: () => Promise<{ records: Bytes[]; watched: string[] }>;
  /** Those of the files that may hold a match of the expression. Null if only reading each of them can tell. */
  search: (files: FileGroups, expression: { source: string; flags: string }) => Promise<string[] | null>;
  write: (path: string, bytes: Bytes, how: { append?: boolean; movedFrom?: string }) => Promise<void>;
  makeDirectory: (path: string) => Promise<void>;
  /** A file, or a directory that looks empty. */
  remove: (path: string) => Promise<void>;
  /** `skipped` counts characters before `text` that came too fast to send. */
  print: (text: string, skipped: number) => Promise<void>;
  /** A program's script, or the ZIP file of a stand-in. */
  part: (name: string) => Promise<Blob>;
  python: () => Promise<PythonRuntime>;
  wheels: () => Promise<Wheel[]>;
  /** One of the few operations that stand behind a shell command. Returns its text. */
  invoke: (name: string, input: Record<string, unknown>) => Promise<string>;
  /** `dates` are those of the files that were written or touched. */
  exit: (code: number, snapshot?: Bytes, dates?: Map<string, number>, learned?: Learned) => Promise<void>;
}

export interface HostRequest {
  id: number;
  method: keyof Host;
  args: unknown[];
}

export type HostAnswer = { id: number; value: unknown } | { id: number; failure: Failure };

/** What a call that is still running has to show. It is never stored. */
export interface CallProgress {
  callId: string;
  /** The end of the output so far. */
  output: string;
  /** `share` is absent while nothing can be counted. */
  loading?: { what: 'shell' | 'python' | 'files'; share?: number };
}

export type OnLoading = (loading: NonNullable<CallProgress['loading']>) => void;

/** A kernel in a frame of its own. */
export interface Runner {
  port: MessagePort;
  /** Kills it, whatever it is doing. */
  end: () => void;
}

/** The place where untrusted code runs. */
export interface Sandbox {
  /** Gives a runner that has run no job. With `forPython`, a Python that cannot be had is an error now. */
  start: (onLoading: OnLoading, signal: AbortSignal, forPython: boolean) => Promise<Runner>;
  part: (name: string, onLoading: OnLoading, signal: AbortSignal) => Promise<Blob>;
  python: (onLoading: OnLoading, signal: AbortSignal) => Promise<PythonRuntime>;
  /** Gives a frame that nobody sees, for a page of this size. */
  openPage: (port: MessagePort, size: PageSize, signal: AbortSignal) => Promise<PageFrame>;
  /** Fetches the runtimes ahead of their first use, for work offline. */
  download: () => Promise<void>;
  /** Shows a running call's progress in every tab. */
  report: (progress: CallProgress) => void;
}

/** A worker has no document, so its own tab makes the frame. `forKernel` returns the function that removes it. */
export interface Frames {
  forKernel: (kernel: Blob, port: MessagePort) => Promise<() => void>;
  forPage: (script: Blob, port: MessagePort, size: PageSize) => Promise<PageFrame>;
}

export interface PageSize {
  width: number;
  height: number;
}

export interface PageFrame {
  /** Whether it has proved to be cut off from the network. */
  isSealed: () => Promise<boolean>;
  remove: () => void;
}
