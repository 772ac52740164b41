import { baseName } from '@/base/paths';
import { decodeText } from '@/base/text';
import type { Command, FileCalls } from './calls';
import { SystemError } from './errors';
import { wholePath } from './paths';
import type { ProgramName } from './protocol';

const MAX_FIRST_LINE = 256;

export function interpreterOf(name: string): ProgramName | undefined {
  if (/^node(js)?$/.test(baseName(name))) return 'node';
  return /^python(3(\.\d+)?)?$/.test(baseName(name)) ? 'python' : undefined;
}

/** As `execvp` and `#!` decide it. Whatever is not a script for Node or Python is the shell's to find and run. */
export async function launchOf(
  files: FileCalls,
  { argv, directory, env }: Command,
): Promise<{ program: ProgramName; argv: string[] }> {
  const [name = '', ...args] = argv;
  if ((await files.find(directory))?.kind !== 'directory') throw new SystemError('ENOENT', directory);
  const named = interpreterOf(name);
  if (named) return { program: named, argv };
  if (baseName(name) === 'env' && args[0] && !/^-|=/.test(args[0]))
    return launchOf(files, { argv: args, directory, env });
  const places = name.includes('/') ? ['.'] : (env.PATH ?? '').split(':');
  for (const place of places) {
    const path = wholePath(wholePath(directory, place), name);
    if ((await files.find(path))?.kind !== 'file') continue;
    const head = (await files.read(path, 0, MAX_FIRST_LINE)) ?? new Uint8Array();
    if (head.includes(0))
      throw new SystemError('ENOEXEC', path, `${path} is a native program, which a tab cannot run.`);
    const start = decodeText(head);
    const words = /^#!\s*(?:\S*\/env\s+(?:-S\s+)?)?(.*)/.exec(start)?.[1]?.trim().split(/\s+/) ?? [];
    const program = interpreterOf(words[0] ?? '');
    if (program) return { program, argv: [...words, path, ...args] };
    break;
  }
  return { program: 'shell', argv };
}
