import type { Bytes } from '@/base/entries';
import { wholePath } from '@/sandbox/kernel/paths';
import { deviceAt } from '@/sandbox/shell/io/files';
import { readOrFail, type Program } from '@/sandbox/shell/program';

/** The options that take the words after them, and how many. */
const VALUES: Record<string, number> = {
  '--arg': 2,
  '--argjson': 2,
  '--slurpfile': 2,
  '--rawfile': 2,
  '--indent': 1,
  '-L': 1,
};

/** The real jq, as WebAssembly. It cannot wait for a file, so those that it names are fetched first. */
export const jq: Program = async (process) => {
  const { args, directory, env } = process;
  const named: string[] = [];
  const operands: string[] = [];
  for (let at = 0, areValues = false; at < args.length; at++) {
    const arg = args[at] ?? '';
    areValues ||= /^--(json)?args$/.test(arg);
    if (/^--(slurp|raw)file$/.test(arg)) named.push(args[at + 2] ?? '');
    if (/^-[-a-zA-Z]/.test(arg)) at += VALUES[arg] ?? 0;
    else if (!areValues || operands.length === 0) operands.push(arg);
  }
  const has = (letter: string, name: string): boolean =>
    args.some((arg) => arg === name || new RegExp(`^-[a-zA-Z]*${letter}[a-zA-Z]*$`).test(arg));
  const [filter = '.', ...inputs] = operands;
  const isFromFile = has('f', '--from-file');
  const files = new Map<string, Bytes>();
  for (const name of [...named, ...inputs, ...(isFromFile ? [filter] : [])])
    if (name !== '-' && !deviceAt(process, name))
      files.set(wholePath(directory, name), await readOrFail(process, name));
  const isStdin = (name: string): boolean => name === '-' || name === '/dev/stdin';
  const takesInput =
    (!has('n', '--null-input') || isFromFile || /\binputs?\b/.test(filter)) && !has('[Vh]', '--version');
  const stdin =
    (takesInput && inputs.length === 0) || args.some(isStdin) ? await process.stdin.all() : new Uint8Array();
  const { loadJq } = await import('jq-wasm/inline');
  // The patch in cli/build/patches.ts takes the environment, and all this in place of the flags.
  const { stdout, stderr, exitCode } = (await loadJq({ env } as never)).raw('', '.', {
    args,
    stdin,
    files,
    directory,
  } as never);
  process.stdout(stdout);
  process.stderr(stderr);
  return exitCode;
};
