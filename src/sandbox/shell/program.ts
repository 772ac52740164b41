import type { Bytes } from '@/base/entries';
import { SystemError } from '@/sandbox/kernel/errors';
import type { Surroundings } from '@/sandbox/kernel/protocol';
import { causeOf, openToRead, type Place } from './io/files';
import type { Input, Stream } from './io/streams';

/** One run of a command within the shell. */
export interface Process extends Surroundings, Place {
  name: string;
  args: string[];
  env: Record<string, string>;
  stdin: Input;
  stdout: (data: string | Uint8Array) => void;
  stderr: (data: string | Uint8Array) => void;
  /** A loop awaits this, so that its reader can catch up, and so that it can be ended. */
  drain: () => Promise<void>;
  /** Its reason is the name of the signal that ends the command. */
  signal: AbortSignal;
  /** Runs another command with this one's input and output, and returns its exit code. */
  start: (argv: string[], changes?: Changes) => Promise<number>;
}

export interface Changes extends Partial<Pick<Process, 'directory' | 'env' | 'signal'>> {
  streams?: Record<number, Stream>;
}

/** Returns the exit code. What it throws is printed, and it has failed. */
export type Program = (process: Process) => Promise<number>;

/** `-` is the standard input. */
export async function inputOf(process: Process, name: string): Promise<Input> {
  return name === '-' ? process.stdin : (await openToRead(process, name)).input;
}

export async function readOrFail(process: Process, name: string): Promise<Bytes> {
  return (await inputOf(process, name)).all();
}

/** As native commands do, it goes on after an operand that fails, and then returns 1. */
export async function forEach(
  process: Process,
  names: string[],
  work: (name: string) => Promise<unknown>,
  subject = (name: string): string => name,
): Promise<number> {
  let code = 0;
  for (const name of names) {
    try {
      await work(name);
    } catch (error) {
      if (!(error instanceof SystemError) || error.code === 'EPIPE') throw error;
      process.stderr(`${process.name}: ${subject(name)}: ${causeOf(error)}\n`);
      code = 1;
    }
    await process.drain();
  }
  return code;
}

/** Each named file, or the standard input if none is named. */
export function forEachInput(
  process: Process,
  names: string[],
  work: (input: Input, name: string) => Promise<unknown>,
): Promise<number> {
  return forEach(process, names.length > 0 ? names : ['-'], async (name) =>
    work(await inputOf(process, name), name),
  );
}

export function unsupported(what: string): Error {
  return new Error(`${what} is not supported here.`);
}

export interface Options {
  /** By an option's first name. One without a value holds an empty string. */
  all: (name: string) => string[];
  get: (name: string) => string | undefined;
  has: (name: string) => boolean;
  /** Its value as a whole number. */
  count: (name: string) => number | undefined;
  /** Which of these was given last. */
  last: (...names: string[]) => string | undefined;
  given: [name: string, value: string][];
  operands: string[];
  /** How many operands came before `--`. */
  dashes?: number;
}

/**
 * `spec` lists the options, such as `i|ignore-case g|glob=`, and any other is refused. `=` marks one that takes
 * a value, and `?` one that may have a value attached. With `inOrder`, the first operand ends the options.
 */
export function parseOptions(args: string[], spec: string, inOrder = false): Options {
  const known = (spec.match(/\S+/g) ?? []).map((one) => ({
    names: one.replace(/[=?]$/, '').split('|'),
    mark: one.at(-1),
  }));
  const spelled = (one: string): string => (one.length > 1 ? `--${one}` : `-${one}`);
  const given: Options['given'] = [];
  const all = (name: string): string[] => given.flatMap(([key, value]) => (key === name ? [value] : []));
  const values = new Map<string, string>();
  const options: Options = {
    all,
    given,
    get: (name) => values.get(name),
    has: (name) => values.has(name),
    count(name) {
      const value = values.get(name);
      if (value !== undefined && !/^\s*[-+]?\d+$/.test(value))
        throw new Error(`${spelled(name)} needs a number, not '${value}'.`);
      return value === undefined ? undefined : Number(value);
    },
    last: (...names) => given.findLast(([name]) => names.includes(name))?.[0],
    operands: [],
  };
  const rest = [...args];

  /** True if it took a value. */
  function take(name: string, attached?: string): boolean {
    const option = known.find(({ names }) => names.includes(name));
    if (!option) {
      const supported = known.map(({ names }) => spelled(names[0] ?? '')).join(' ');
      throw new Error(`${spelled(name)} is not supported here.${supported && ` These are: ${supported}`}`);
    }
    const valued = option.mark === '=' || option.mark === '?';
    const value =
      option.mark === '=' ? (attached ?? rest.shift()) : valued || name.length > 1 ? (attached ?? '') : '';
    if (value === undefined) throw new Error(`${spelled(name)} needs a value.`);
    const [key = name] = option.names;
    given.push([key, value]);
    values.set(key, value);
    return valued;
  }

  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === '--') {
      options.dashes = options.operands.length;
      options.operands = options.operands.concat(rest.splice(0));
    } else if (arg.startsWith('--')) {
      const [, name = '', value] = /^--([^=]*)(?:=(.*))?$/s.exec(arg) ?? [];
      take(name, value);
    } else if (/^-./.test(arg)) {
      for (let at = 1; at < arg.length; at++) if (take(arg.charAt(at), arg.slice(at + 1) || undefined)) break;
    } else if (inOrder) options.operands = [arg, ...rest.splice(0)];
    else options.operands.push(arg);
  }
  return options;
}

/** As one word of a shell's command line. */
export function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
