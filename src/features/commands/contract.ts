import type { DirectoryEntry } from '@/base/entries';
import type { Context } from '@/core/operations/operation';
import type { Moment } from '@/core/workspace/moments';
import type { Workspace } from '@/core/workspace/workspace';
import type { HttpRequest, HttpResponse } from '@/sandbox/kernel/http';
import type { sandboxOperations } from './engine/operations';

export interface CommandCard {
  kind: 'command';
  exitCode: number;
  output: string;
  /** Pictures that it made. `hash` is their key in `blobs`. */
  images: { path: string; hash: string }[];
}

export interface UsedPackages {
  files: string[];
  /** From before any of them was read. */
  moment: Moment;
}

export interface EndedCommand {
  /** With `looksBehindPipe`, that of the last pipeline's first command. Null if the time ran out. */
  exitCode: number | null;
  /** All of it, and not only what the model is shown. */
  output: string;
  startedAt: number;
  workspace: Workspace;
  /** The paths in granted folders that it looked at. */
  used: { files: Set<string>; directories: Set<string> };
  /** The files of installed packages that it may have read. `used` lacks those that an earlier command left for it. */
  packages: () => UsedPackages;
  /** What it changed, apart from the scratch. */
  written: { path: string; kind: DirectoryEntry['kind'] }[];
  /** Whether those changes are in `workspace`. */
  isKept: boolean;
}

export interface CommandWatch {
  looksBehindPipe: boolean;
  /** Returns what to add to the card. */
  onEnd: (ended: EndedCommand) => Promise<Partial<CommandCard>>;
}

export interface Trial {
  source: string;
  seconds: number;
  looksBehindPipe: boolean;
}

/** Which files a program works on. */
export interface Place {
  chatId: string;
  side: 'draft' | 'disk';
}

export type ServerEnding =
  | { why: 'stopped' | 'unwatched' | 'tabClosed' | 'flood' }
  | { why: 'exited'; exitCode: number }
  | { why: 'silent'; seconds: number }
  | { why: 'failed'; cause: string };

export interface Server extends Place {
  id: string;
  command: string;
  /** How long it may take to answer. */
  seconds: number;
  /** `broken` could not start again after a change, and tries again after the next. */
  state: 'starting' | 'running' | 'broken' | 'ended';
  ending?: ServerEnding;
  /** All that it holds, and the one that answered over HTTP. */
  ports: number[];
  port?: number;
  /** How often it has come up. */
  starts: number;
  /** The end of what it has printed. */
  log: string;
  startedAt: number;
}

/** A chat's servers listen here. Whoever shows them posts `watched`, so that they stay. */
export const serverChannelOf = (chatId: string): string => `deskhand-servers:${chatId}`;

/** One of Deskhand's own programs, which serves HTTP in the sandbox and is not restarted when files change. */
export interface Assistant {
  /** `revision` counts the changes to the files that it has looked at. */
  ask: (request: (revision: number) => HttpRequest, signal: AbortSignal) => Promise<HttpResponse>;
  /** Looks for such changes. */
  refresh: () => Promise<void>;
  end: () => void;
  isOver: () => boolean;
}

type Runner = Context<'sandbox' | 'search'>;

declare module '@/core/operations/operation' {
  interface FeatureHooks {
    /** Called before each shell command of a chat. */
    watchCommand?: (source: string, context: Context) => Promise<CommandWatch>;
    /** This feature's own, for others to call: it runs a shell command and keeps none of its changes. */
    tryCommand?: (trial: Trial, context: Runner) => Promise<EndedCommand>;
    /** This feature's own. It throws `no_server` if nothing answers. */
    askServer?: (place: Place, port: number, request: HttpRequest, context: Runner) => Promise<HttpResponse>;
    /** This feature's own. */
    startAssistant?: (place: Place, source: string, context: Runner) => Promise<Assistant>;
  }
}

declare module '@/kit/slots' {
  interface Slots {
    /** What the command that runs under this id has printed so far. */
    'commands.progress': { callId: string };
    /** A chat's servers, with their logs. */
    'commands.servers': { chatId: string; onOpen: (port: number) => void };
  }

  interface Actions {
    /** For a live query: the chat's servers, oldest first. */
    'commands.serversOf': (chatId: string) => Promise<Server[]>;
  }
}

export const PROGRESS_CHANNEL = 'deskhand-progress';

export const PACKAGE_SOURCES = {
  /** Where pure-Python wheels come from. */
  pythonIndexUrl: 'https://pypi.org/simple/',
  /** Where packages built for Pyodide come from. `{version}` stands for Pyodide's. Empty for nowhere. */
  pyodidePackagesUrl: 'https://cdn.jsdelivr.net/pyodide/v{version}/full/',
};

/** A wheel that the user approved, and whose hash was checked. */
export interface PythonPackage {
  /** In its normal form: lower case, with hyphens. */
  name: string;
  version: string;
  /** The top-level modules in it. */
  imports: string[];
  /** Requirements, such as `six>=1.5`. */
  depends: string[];
  sha256: string;
  file: Blob;
  updatedAt: number;
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    commands: typeof sandboxOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    commands: 'change_too_large' | 'no_server' | 'package_failed' | 'server_failed' | 'timed_out';
  }
}

declare module '@/core/operations/settings' {
  interface Settings extends Partial<typeof PACKAGE_SOURCES> {}
}

declare module '@/core/chat/records' {
  interface Cards {
    command: CommandCard;
    server: { kind: 'server'; port: number };
  }
}
