import type { Bytes, DirectoryEntry, OpenEntry, Stat } from '@/base/entries';
import type { Failure } from '@/base/errors';
import type { CallProgress } from '@/features/commands/contract';

/** Where a job's code finds itself. */
export interface Surroundings {
  directory: string;
  /** Files below it are no part of any change. */
  scratch: string;
  mounts: { path: string; writable: boolean }[];
}

/** The one message that starts a runner. */
export type Job =
  | ({ kind: 'shell' | 'python'; source: string; env?: Record<string, string> } & Surroundings)
  /** Runs none of the model's code, so that what it returns may be kept for later jobs. */
  | { kind: 'snapshot'; runtime: PythonRuntime };

/** May come before the job, to a runner that is kept in reserve. */
export interface WarmUp {
  kind: 'warm';
  runtime: PythonRuntime;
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

/** All that code in the sandbox can ask for. Paths are whole. */
export interface Host {
  stat: (path: string) => Promise<Stat | null>;
  list: (path: string) => Promise<DirectoryEntry[] | null>;
  read: (path: string) => Promise<Bytes | null>;
  /** Like `list`, with contents that can be read later without waiting. */
  open: (path: string) => Promise<OpenEntry[] | null>;
  /** The files below `root` that match or could not be searched. Null if only reading each of them can tell. */
  search: (
    root: string,
    query: { pattern: string; ignoreCase: boolean; includeIgnored: boolean },
  ) => Promise<string[] | null>;
  write: (path: string, bytes: Bytes, how: { append?: boolean; movedFrom?: string }) => Promise<void>;
  /** Says which files were read through `open`. A write to one of them then counts as made from what it held. */
  looked: (paths: string[]) => Promise<void>;
  makeDirectory: (path: string) => Promise<void>;
  /** A file, or a directory that looks empty. */
  remove: (path: string) => Promise<void>;
  /** `skipped` counts characters before `text` that came too fast to send. */
  print: (text: string, skipped: number) => Promise<void>;
  python: () => Promise<PythonRuntime>;
  wheels: () => Promise<Wheel[]>;
  /** One of the few operations that stand behind a shell command. Returns its text. */
  invoke: (name: string, input: Record<string, unknown>) => Promise<string>;
  exit: (code: number, snapshot?: Bytes) => Promise<void>;
}

export interface HostRequest {
  id: number;
  method: keyof Host;
  args: unknown[];
}

export type HostAnswer = { id: number; value: unknown } | { id: number; failure: Failure };

export type OnLoading = (loading: NonNullable<CallProgress['loading']>) => void;

export interface Runner {
  port: MessagePort;
  /** Kills it, whatever it is doing. */
  end: () => void;
}

/** The place where untrusted code runs. */
export interface Sandbox {
  /** Gives a runner that has run no job. With `forPython`, it may have started its interpreter already. */
  start: (onLoading: OnLoading, signal: AbortSignal, forPython: boolean) => Promise<Runner>;
  python: (onLoading: OnLoading, signal: AbortSignal) => Promise<PythonRuntime>;
  /** Fetches the runtimes ahead of their first use, for work offline. */
  download: () => Promise<void>;
  /** Shows a running call's progress in every tab. */
  report: (progress: CallProgress) => void;
}

/** A worker has no document, so its own tab makes the frame. Returns the function that removes it. */
export type OpenFrame = (runner: Blob, port: MessagePort) => Promise<() => void>;
