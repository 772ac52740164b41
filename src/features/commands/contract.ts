import type { DirectoryEntry } from '@/base/entries';
import type { Context } from '@/core/operations/operation';
import type { Workspace } from '@/core/workspace/workspace';
import type { sandboxOperations } from './engine/operations';

export interface CommandCard {
  kind: 'command';
  exitCode: number;
  output: string;
  /** Pictures that it made. `hash` is their key in `blobs`. */
  images: { path: string; hash: string }[];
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

declare module '@/core/operations/operation' {
  interface FeatureHooks {
    /** Called before each shell command of a chat. */
    watchCommand?: (source: string, context: Context) => Promise<CommandWatch>;
    /** This feature's own, for others to call: it runs a shell command and keeps none of its changes. */
    tryCommand?: (trial: Trial, context: Context<'sandbox' | 'search'>) => Promise<EndedCommand>;
  }
}

declare module '@/kit/slots' {
  interface Slots {
    /** What the command that runs under this id has printed so far. */
    'commands.progress': { callId: string };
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
    commands: 'change_too_large' | 'package_failed' | 'timed_out';
  }
}

declare module '@/core/operations/settings' {
  interface Settings extends Partial<typeof PACKAGE_SOURCES> {}
}

declare module '@/core/chat/records' {
  interface Cards {
    command: CommandCard;
  }
}
