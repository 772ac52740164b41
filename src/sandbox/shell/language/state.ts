import type { Function as Definition, ParsedScript } from 'unbash';
import type { Surroundings } from '@/sandbox/kernel/protocol';
import { SIGNALS } from '@/sandbox/kernel/signals';
import type { Place } from '@/sandbox/shell/io/files';
import { hold, type Stream } from '@/sandbox/shell/io/streams';
import { toBytes } from '@/sandbox/shell/io/text';
import type { Process } from '@/sandbox/shell/program';
import { Variables } from './variables';

export const DEFAULT_PATH = '/usr/bin:/bin';

export interface Job {
  pid: number;
  text: string;
  ended: Promise<number>;
  code?: number;
  stop: (signal: string) => void;
}

/** What all the shells and subshells of one process share. */
export interface Session extends Pick<Place, 'kernel' | 'create'>, Omit<Surroundings, 'directory'> {
  pid: number;
  programs: Record<string, Builtin>;
  builtins: Record<string, Builtin>;
  jobs: Job[];
  /** Lets timers and messages in, now and then. */
  breathe: () => Promise<unknown> | undefined;
  /** The interpreter's entry, for the parts that it calls and that call it back. */
  run: (shell: Shell, script: ParsedScript | string) => Promise<number>;
  /** Told of each command that does not exist. */
  onMissing: (name: string) => void;
}

export interface Shell extends Place {
  session: Session;
  variables: Variables;
  functions: Map<string, Definition>;
  /** Those of `set -o` and of `shopt`. */
  options: Set<string>;
  traps: Map<string, string>;
  name: string;
  args: string[];
  status: number;
  /** That of the last command substitution in the command at hand. */
  substituted?: number;
  /** Above zero, a failure is being tested, and does not end the script. */
  testing: number;
  loops: number;
  /** The functions and sourced files that are running, innermost first. */
  calls: string[];
  depth: number;
  /** The script that is running, and where in it. */
  source: string;
  position: number;
  jobs: Job[];
  lastJob?: Job;
  directories: string[];
  /** To do once the command at hand has ended. */
  cleanUps: (() => Promise<unknown>)[];
  signal: AbortSignal;
}

/** A command that works on the shell itself. */
export type Builtin = (process: Process, shell: Shell) => Promise<number> | number;

/** Thrown to leave a shell, a function or loops. For loops, `value` is how many. */
export class Leave extends Error {
  constructor(
    readonly what: 'exit' | 'return' | 'break' | 'continue',
    public value: number,
  ) {
    super(what);
  }
}

/** An error that ends the script, as an unset variable does under `set -u`. */
export class Fatal extends Error {}

export function codeOfSignal(signal: AbortSignal): number {
  return 128 + (SIGNALS[String(signal.reason)] ?? 15);
}

export function checkSignal(signal: AbortSignal): void {
  if (signal.aborted) throw new Leave('exit', codeOfSignal(signal));
}

/** Waits for `work`, unless the signal comes first. */
export function unlessEnded<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const end = (): void => reject(new Leave('exit', codeOfSignal(signal)));
    if (signal.aborted) end();
    signal.addEventListener('abort', end);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', end));
  });
}

export function complain({ streams }: Pick<Shell, 'streams'>, message: string): void {
  try {
    streams.get(2)?.output?.write(toBytes(`${message}\n`));
  } catch {
    // There is nowhere left to say it.
  }
}

/** It holds none of its streams yet. */
export function newShell(
  session: Session,
  start: Pick<Shell, 'directory' | 'streams' | 'signal' | 'depth'>,
  env: Record<string, string>,
): Shell {
  const variables = new Variables();
  const own = { IFS: ' \t\n', OPTIND: '1', BASH_VERSION: '5.2.0', OSTYPE: 'linux-gnu' };
  for (const [name, value] of Object.entries({ PATH: DEFAULT_PATH, ...env, PWD: start.directory })) {
    variables.set(name, value);
    variables.declare(name).flags += 'x';
  }
  for (const [name, value] of Object.entries(own)) variables.set(name, value);
  variables.setArray('BASH_VERSINFO', ['5', '2', '0']);
  const { kernel, create } = session;
  const { directory, streams, signal, depth } = start;
  return {
    session,
    kernel,
    create,
    directory,
    streams,
    signal,
    depth,
    variables,
    functions: new Map(),
    options: new Set(),
    traps: new Map(),
    name: 'bash',
    args: [],
    status: 0,
    testing: 0,
    loops: 0,
    calls: [],
    source: '',
    position: 0,
    jobs: [],
    directories: [],
    cleanUps: [],
  };
}

export function holding(
  streams: Map<number, Stream>,
  changes: Partial<Record<number, Stream>> = {},
): Map<number, Stream> {
  const held = new Map(streams);
  for (const [number, stream] of Object.entries(changes)) if (stream) held.set(Number(number), stream);
  for (const stream of held.values()) hold(stream);
  return held;
}

/** A subshell. It holds its streams until it has run. */
export function fork(shell: Shell, streams?: Partial<Record<number, Stream>>): Shell {
  return {
    ...shell,
    streams: holding(shell.streams, streams),
    variables: shell.variables.copy(),
    functions: new Map(shell.functions),
    options: new Set(shell.options),
    traps: new Map([...shell.traps].filter(([name]) => name === 'ERR' && shell.options.has('errtrace'))),
    directories: [...shell.directories],
    jobs: [...shell.jobs],
    cleanUps: [],
    depth: shell.depth + 1,
  };
}
