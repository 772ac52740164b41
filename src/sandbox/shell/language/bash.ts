import { causeOf } from '@/sandbox/shell/io/files';
import { toText } from '@/sandbox/shell/io/text';
import { readOrFail, unsupported, type Process } from '@/sandbox/shell/program';
import { runScript } from './interpreter';
import { takeOptions } from './settings';
import { holding, newShell, type Shell } from './state';
import { inSubshell } from './subshell';

/** `bash` and `sh`: a new shell, which knows only what its parent has exported. */
export async function bash(process: Process, parent: Shell): Promise<number> {
  const { env, name } = process;
  const shell = newShell(parent.session, { ...parent, depth: parent.depth + 1 }, env);
  // There are no start-up files to read or to leave out.
  const args = [...process.args];
  while (/^--(login|norc|noprofile)$/.test(args[0] ?? '')) args.shift();
  const flags = takeOptions(shell, args, 'csl');
  if (/^--?$/.test(args[0] ?? '')) args.shift();
  else if (args[0]?.startsWith('--')) throw unsupported(args[0]);
  let source: string;
  if (flags.includes('c')) {
    if (args.length === 0) throw new Error('-c: option requires an argument');
    source = args.shift() ?? '';
    shell.name = args.shift() ?? name;
  } else if (args.length === 0 || flags.includes('s')) source = await process.stdin.text();
  else {
    shell.name = args.shift() ?? '';
    try {
      source = toText(await readOrFail(process, shell.name));
    } catch (error) {
      process.stderr(`${name}: ${shell.name}: ${causeOf(error)}\n`);
      return 127;
    }
    shell.variables.setArray('BASH_SOURCE', [shell.name]);
  }
  Object.assign(shell, { args, streams: holding(parent.streams) });
  return inSubshell(shell, async () => {
    for (const [variable, definition] of Object.entries(env))
      if (/^BASH_FUNC_.+%%$/.test(variable)) await runScript(shell, definition);
    return runScript(shell, source.replaceAll('\r\n', '\n'));
  });
}
