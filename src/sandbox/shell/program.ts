import { Buffer } from 'buffer';
import type { Bytes } from '@/base/entries';
import { toFailure } from '@/base/errors';
import type { Calls } from '@/sandbox/kernel/calls';
import { SystemError } from '@/sandbox/kernel/errors';
import { wholePath } from '@/sandbox/kernel/paths';
import type { Surroundings } from '@/sandbox/kernel/protocol';

/** One run of a command that the shell itself lacks. */
export interface Process extends Surroundings {
  kernel: Calls;
  args: string[];
  env: Record<string, string>;
  stdin: Bytes;
  stdout: (data: string | Uint8Array) => void;
  stderr: (data: string | Uint8Array) => void;
  /** Runs another process with this one's input and output, and returns its exit code. */
  start: (argv: string[], changes?: Partial<Pick<Process, 'directory' | 'env'>>) => Promise<number>;
}

/** Returns the exit code. What it throws is printed, and the code is 1. */
export type Program = (process: Process) => Promise<number>;

export function toBytes(data: string | Uint8Array, encoding?: BufferEncoding | null): Bytes {
  return new Uint8Array(typeof data === 'string' ? Buffer.from(data, encoding ?? 'utf8') : data);
}

export async function readOrFail({ kernel, directory }: Process, path: string): Promise<Bytes> {
  const bytes = await kernel.read(wholePath(directory, path));
  if (!bytes) throw new SystemError('ENOENT', path);
  return bytes;
}

export async function exitCodeOf(name: string, program: Program, process: Process): Promise<number> {
  try {
    return await program(process);
  } catch (error) {
    process.stderr(`${name}: ${toFailure(error).message}\n`);
    return 1;
  }
}

export interface Options {
  /** By an option's first name. One without a value holds an empty string. */
  all: (name: string) => string[];
  get: (name: string) => string | undefined;
  has: (name: string) => boolean;
  operands: string[];
  /** How many operands came before `--`. */
  dashes?: number;
}

/** `spec` lists the options, such as `i|ignore-case g|glob=`, where `=` marks one that takes a value. */
export function parseOptions(args: string[], spec: string): Options {
  const known = spec
    .split(/\s+/)
    .map((one) => ({ names: one.replace('=', '').split('|'), valued: one.endsWith('=') }));
  const given = new Map<string, string[]>();
  const all = (name: string): string[] => given.get(name) ?? [];
  const options: Options = {
    all,
    get: (name) => all(name).at(-1),
    has: (name) => given.has(name),
    operands: [],
  };
  const rest = [...args];

  /** True if it took a value. */
  function take(name: string, attached?: string): boolean {
    const option = known.find(({ names }) => names.includes(name));
    const spelled = (one: string): string => (one.length > 1 ? `--${one}` : `-${one}`);
    if (!option) {
      const supported = known.map(({ names }) => spelled(names[0] ?? '')).join(' ');
      throw new Error(`${spelled(name)} is not supported here. These are: ${supported}`);
    }
    const value = option.valued ? (attached ?? rest.shift()) : attached && name.length > 1 ? attached : '';
    if (value === undefined) throw new Error(`${spelled(name)} needs a value.`);
    const [key = name] = option.names;
    given.set(key, [...all(key), value]);
    return option.valued;
  }

  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === '--') {
      options.dashes = options.operands.length;
      options.operands.push(...rest.splice(0));
    } else if (arg.startsWith('--')) {
      const [, name = '', value] = /^--([^=]*)(?:=(.*))?$/s.exec(arg) ?? [];
      take(name, value);
    } else if (/^-./.test(arg)) {
      for (let at = 1; at < arg.length; at++) if (take(arg.charAt(at), arg.slice(at + 1) || undefined)) break;
    } else options.operands.push(arg);
  }
  return options;
}

/** As one word of a shell's command line. */
export function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
