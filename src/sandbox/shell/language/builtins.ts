import { SystemError } from '@/sandbox/kernel/errors';
import { pathOf, statOf } from '@/sandbox/shell/io/files';
import { toText } from '@/sandbox/shell/io/text';
import { parseOptions, readOrFail } from '@/sandbox/shell/program';
import { calculate, placeOf } from './arithmetic';
import { test } from './conditions';
import { declare, DECLARING } from './declare';
import { execute, placesOf, runInside } from './execute';
import { JOB_BUILTINS } from './jobs';
import { echo, printf } from './printing';
import { mapfile, read } from './read';
import { getopts, set, shopt } from './settings';
import { Leave, type Builtin, type Shell } from './state';

const KEYWORDS = 'if then else elif fi case esac for while until do done in function time { } ! [[ ]]'.split(
  ' ',
);

function numberIn([text]: string[], otherwise: number): number {
  if (text !== undefined && !/^\s*[-+]?\d+\s*$/.test(text))
    throw new Error(`${text}: numeric argument required`);
  return Number(text ?? otherwise);
}

async function enter(shell: Shell, name: string, followLinks = false): Promise<void> {
  const { kind, real } = await statOf(shell, name || '.');
  if (kind !== 'directory') throw new SystemError('ENOTDIR', name);
  shell.variables.set('OLDPWD', shell.directory);
  shell.directory = followLinks ? real : pathOf(shell, name || '.');
  shell.variables.set('PWD', shell.directory);
}

const cd: Builtin = async ({ args, stdout }, shell) => {
  const { operands, last } = parseOptions(args, 'L P', true);
  if (operands.length > 1) throw new Error('too many arguments');
  const variable = operands[0] === '-' ? 'OLDPWD' : operands.length === 0 ? 'HOME' : undefined;
  const name = variable ? shell.variables.get(variable) : operands[0];
  if (name === undefined) throw new Error(`${variable} not set`);
  await enter(shell, name, last('L', 'P') === 'P');
  if (operands[0] === '-') stdout(`${shell.directory}\n`);
  return 0;
};

const directoryStack: Builtin = async ({ name, args, stdout }, shell) => {
  const [named] = parseOptions(args, '').operands;
  const { directory, directories } = shell;
  if (name !== 'dirs') {
    const next = named ?? directories.shift();
    if (next === undefined) throw new Error('directory stack empty');
    await enter(shell, next);
    if (name === 'pushd') directories.unshift(directory);
  }
  stdout(`${[shell.directory, ...directories].join(' ')}\n`);
  return 0;
};

const leaveLoop: Builtin = ({ name, args }, { loops }) => {
  const count = numberIn(args, 1);
  if (count < 1) throw new Error(`${count}: loop count out of range`);
  if (loops > 0) throw new Leave(name as 'break' | 'continue', Math.min(count, loops));
  return 0;
};

const source: Builtin = async (process, shell) => {
  const [name, ...args] = process.args;
  if (name === undefined) throw new Error('filename argument required');
  const text = toText(await readOrFail(process, name)).replaceAll('\r\n', '\n');
  const [outerArgs, outerSources] = [
    shell.args,
    shell.variables.entries('BASH_SOURCE').map(([, one]) => one),
  ];
  if (outerSources.length > 100) throw new Error(`${name}: nested too deeply`);
  if (args.length > 0) shell.args = args;
  shell.variables.setArray('BASH_SOURCE', [name, ...outerSources]);
  try {
    return await shell.session.run(shell, text);
  } catch (error) {
    if (error instanceof Leave && error.what === 'return') return error.value;
    throw error;
  } finally {
    if (args.length > 0) shell.args = outerArgs;
    shell.variables.setArray('BASH_SOURCE', outerSources);
  }
};

async function meaningOf(
  shell: Shell,
  name: string,
  onlyFiles = false,
): Promise<{ kind: string; path?: string } | undefined> {
  if (!onlyFiles && KEYWORDS.includes(name)) return { kind: 'keyword' };
  if (!onlyFiles && shell.functions.has(name)) return { kind: 'function' };
  if (!onlyFiles && Object.hasOwn(BUILTINS, name)) return { kind: 'builtin' };
  for await (const path of placesOf(shell, name)) return { kind: 'file', path };
  return undefined;
}

const type: Builtin = async ({ args, stdout, stderr }, shell) => {
  const { operands, has } = parseOptions(args, 't p P', true);
  let code = 0;
  for (const name of operands) {
    const { kind, path } = (await meaningOf(shell, name, has('P'))) ?? {};
    if (!kind) code = 1;
    if (has('t')) stdout(kind ? `${kind}\n` : '');
    else if (has('p') || has('P')) stdout(path ? `${path}\n` : '');
    else if (kind) stdout(`${name} is ${path ?? (kind === 'function' ? 'a function' : `a shell ${kind}`)}\n`);
    else stderr(`bash: type: ${name}: not found\n`);
  }
  return code;
};

const command: Builtin = async (process, shell) => {
  const { operands, has } = parseOptions(process.args, 'v V', true);
  const [name] = operands;
  if (name === undefined) return 0;
  if (has('V')) return type({ ...process, args: operands }, shell);
  if (has('v')) {
    let code = 1;
    for (const one of operands) {
      const meaning = await meaningOf(shell, one);
      if (meaning) code = (process.stdout(`${meaning.path ?? one}\n`), 0);
    }
    return code;
  }
  const builtin = Object.hasOwn(BUILTINS, name) ? BUILTINS[name] : undefined;
  if (!builtin && process.name === 'builtin') throw new Error(`${name}: not a shell builtin`);
  return builtin ? runInside(shell, builtin, operands) : execute(shell, operands);
};

const unset: Builtin = ({ args }, shell) => {
  const { operands, has } = parseOptions(args, 'v f', true);
  for (const name of operands) {
    if (has('f') || (!has('v') && shell.functions.has(name) && !shell.variables.find(name)))
      shell.functions.delete(name);
    else shell.variables.unset(...placeOf(shell, name.replace(/\[[@*]\]$/, '')));
  }
  return 0;
};

export const BUILTINS: Record<string, Builtin> = {
  ...JOB_BUILTINS,
  ...Object.fromEntries(DECLARING.map((name): [string, Builtin] => [name, declare])),
  ':': () => 0,
  true: () => 0,
  false: () => 1,
  '.': source,
  source,
  '[': test,
  test,
  echo,
  printf,
  read,
  mapfile,
  readarray: mapfile,
  set,
  shopt,
  getopts,
  unset,
  type,
  command,
  builtin: command,
  cd,
  pushd: directoryStack,
  popd: directoryStack,
  dirs: directoryStack,
  break: leaveLoop,
  continue: leaveLoop,
  async pwd({ args, stdout }, shell) {
    const isReal = parseOptions(args, 'L P').last('L', 'P') === 'P';
    stdout(`${isReal ? (await statOf(shell, '.')).real : shell.directory}\n`);
    return 0;
  },
  exit({ args, stderr }, { status }) {
    if (!/^\s*[-+]?\d+\s*$/.test(args[0] ?? '0'))
      throw (stderr(`bash: exit: ${args[0]}: numeric argument required\n`), new Leave('exit', 2));
    throw new Leave('exit', numberIn(args, status) & 0xff);
  },
  return({ args }, { status }) {
    throw new Leave('return', numberIn(args, status) & 0xff);
  },
  shift({ args }, shell) {
    const count = numberIn(args, 1);
    if (count < 0 || count > shell.args.length) return 1;
    shell.args = shell.args.slice(count);
    return 0;
  },
  eval: ({ args }, shell) => shell.session.run(shell, (args[0] === '--' ? args.slice(1) : args).join(' ')),
  let: ({ args }, shell) => Number(!args.map((one) => calculate(shell, one)).at(-1)),
  async exec({ args }, shell) {
    const { operands } = parseOptions(args, '', true);
    if (operands.length === 0) return 0;
    shell.traps.clear();
    throw new Leave('exit', await execute(shell, operands));
  },
  // No path is remembered, so there is none to forget.
  async hash({ args }, shell) {
    for (const name of parseOptions(args, 'r').operands)
      if (!(await meaningOf(shell, name))) throw new Error(`${name}: not found`);
    return 0;
  },
};
