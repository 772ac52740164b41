import type { checkOperations } from './engine/operations';

export const MAX_CHECKS = 20;

/** A failing test, or a finding of a compiler, a linter or a formatter. */
export interface Problem {
  name: string;
  message: string;
  /** Whole. Absent if the output names no file of a granted folder. */
  path?: string;
  line?: number;
}

export interface Counts {
  passed: number;
  failed: number;
  skipped: number;
  /** What is no single test: a file that does not load, a type error, a finding of a linter. */
  errors: number;
}

/** What a command's output says. */
export interface Outcome extends Counts {
  /** The first of them. */
  problems: Problem[];
  /** The command's own, also where a pipe would hide it. Null if its time ran out. */
  exitCode: number | null;
}

/** A script can swallow a runner's exit code, so the output has a say too. */
export function hasPassed({ exitCode, failed, errors }: Outcome): boolean {
  return exitCode === 0 && failed + errors === 0;
}

/** The commands that the user has saved for a project, or for a folder that is no project's. */
export interface CheckList {
  /** The project's or the folder's. */
  id: string;
  commands: string[];
  updatedAt: number;
}

/** The files as a run found them. */
export interface Basis {
  folderId: string;
  /** The version of each drafted path. */
  draft: [path: string, version: string | null][];
  /** A stamp for each other file that it looked at, and for each directory. A directory's path ends in a slash. */
  disk: [path: string, stamp: string][];
  /** The files of installed packages that it read. They are too many to stamp, so their dates are held against its start. */
  packages: { files: string[]; since: number };
}

export interface CheckRun {
  chatId: string;
  command: string;
  outcome: Outcome;
  /** The start and the end of what it printed. */
  output: string;
  /** How many files it wrote that were thrown away, other than ignored ones. */
  discarded: number;
  endedAt: number;
}

export interface RunningCheck {
  chatId: string;
  command: string;
  /** Names its live output. */
  callId: string;
  isStopped: boolean;
}

export type CheckState = 'passed' | 'failed' | 'outdated' | 'never';

export interface Check {
  command: string;
  state: CheckState;
  run?: CheckRun;
  /** For an outdated one: a path that has changed since. */
  changed?: string;
}

export interface CheckSetup {
  /** The id of its `CheckList`. */
  id: string;
  commands: string[];
  /** False while the commands are those that the manifests suggest. */
  isSaved: boolean;
  /** The languages and tools here that a tab cannot run. */
  unrunnable: string[];
}

export interface ChecksReport extends CheckSetup {
  /** The worst of the checks' states. */
  state: CheckState | 'none';
  checks: Check[];
}

declare module '@/features/commands/contract' {
  interface CommandCard {
    outcome?: Outcome;
  }
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    checks: typeof checkOperations;
  }
}
