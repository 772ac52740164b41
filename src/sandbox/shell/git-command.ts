import { wholePath } from '@/sandbox/kernel/paths';
import { grep } from './commands/grep';
import { patch } from './commands/patch';
import { parseOptions, readOrFail, unsupported, type Process, type Program } from './program';

const IDENTITY = /^GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL|DATE)$/;
/** Settings that ask for what happens here anyway. */
const MOOT_SETTINGS =
  /^(color\.\w+=(never|false|auto)|core\.(pager|editor)=.*|core\.quotepath=(false|off)|commit\.gpgsign=false|advice\..*)$/i;
const GREP_OPTIONS = `e= i|ignore-case w|word-regexp v|invert-match n|line-number l|files-with-matches|name-only L|files-without-match
  c|count o|only-matching q|quiet h H I a|text E|extended-regexp F|fixed-strings G|basic-regexp P|perl-regexp
  A|after-context= B|before-context= C|context= m|max-count= r|recursive untracked no-color`;

interface Answer {
  stdout: string;
  stderr: string;
  exitCode: number;
}

async function ask({ kernel, directory, env }: Process, args: string[]): Promise<Answer> {
  const identity = Object.fromEntries(Object.entries(env).filter(([name]) => IDENTITY.test(name)));
  return JSON.parse(await kernel.invoke('run_git', { args, path: directory, env: identity })) as Answer;
}

/** The shell's own grep, over the files that git tracks. */
const gitGrep: Program = async (process) => {
  const { given, has, operands, dashes } = parseOptions(process.args, GREP_OPTIONS);
  const patterns = has('e') ? [] : operands.splice(0, 1);
  if (patterns.length === 0 && !has('e')) throw new Error('no pattern given');
  const exists = async (name: string): Promise<boolean> =>
    Boolean(await process.kernel.stat(wholePath(process.directory, name)));
  for (const [at, name] of operands.entries()) {
    const isPath =
      dashes === undefined ? /[:*?[]/.test(name) || (await exists(name)) : at >= dashes - patterns.length;
    if (!isPath) throw unsupported(`${name} is no path, and git grep in a commit`);
  }
  const others = has('untracked') ? ['--others', '--exclude-standard'] : [];
  const { stdout } = await ask(process, ['ls-files', '-z', '--stage', ...others, '--', ...operands]);
  const rows = stdout.split('\0').filter((row) => row && !/^1[26]0000 |\/$/.test(row));
  const names = [...new Set(rows.map((row) => row.replace(/^\d+ \w{40} \d\t/, '')))].sort();
  const there = await Promise.all(names.map(exists));
  const files = names.filter((_, at) => there[at]);
  if (files.length === 0) return 1;
  const flags = given
    .filter(([name]) => !['r', 'untracked', 'no-color'].includes(name))
    .flatMap(([name, value]) => [`-${name}`, ...(/[eABCm]/.test(name) ? [value] : [])]);
  return grep({
    ...process,
    name: 'grep',
    args: ['-H', ...flags, ...patterns.flatMap((pattern) => ['-e', pattern]), '--', ...files],
    stdout(data) {
      if (!has('c') || !/(^|:)0\n$/.test(String(data))) process.stdout(data);
    },
    stderr: (data) => {
      const [, binary] = /^grep: (.*): binary file matches/.exec(String(data)) ?? [];
      return binary ? process.stdout(`Binary file ${binary} matches\n`) : process.stderr(data);
    },
  });
};

/** A message from a file or the standard input, which only the sandbox can read. */
async function withMessage(process: Process, args: string[]): Promise<string[]> {
  const at = args.findIndex(
    (arg, index) => /^(-[aqs]*F|--file)/.test(arg) && !/^(-[aqs]*m|--message)$/.test(args[index - 1] ?? ''),
  );
  const [, flags, attached] = /^(?:-([aqs]*)F|--file=?)(.*)/.exec(args[at] ?? '') ?? [];
  if (attached === undefined) return args;
  const message = new TextDecoder().decode(await readOrFail(process, attached || (args[at + 1] ?? '')));
  return args.toSpliced(at, attached ? 1 : 2, `-${flags ?? ''}m`, message);
}

async function run(outer: Process): Promise<number> {
  const { all, has, operands } = parseOptions(outer.args, 'C= c= P|no-pager no-optional-locks version', true);
  const process = { ...outer, directory: all('C').reduce(wholePath, outer.directory), env: { ...outer.env } };
  for (const setting of all('c')) {
    const [, field, value = ''] = /^user\.(name|email)=(.*)/i.exec(setting) ?? [];
    if (field)
      for (const role of ['AUTHOR', 'COMMITTER']) process.env[`GIT_${role}_${field.toUpperCase()}`] ??= value;
    else if (!MOOT_SETTINGS.test(setting)) throw unsupported(`-c ${setting}`);
  }
  const [name = has('version') ? 'version' : 'help', ...args] = operands;
  if (name === 'version')
    return (process.stdout("git version 2 (Deskhand's, with a part of git's commands)\n"), 0);
  if (name === 'grep') return gitGrep({ ...process, args });
  if (name === 'apply')
    return patch({
      ...process,
      args: ['-s', ...args.flatMap((arg) => (/^-./.test(arg) ? [arg] : ['-i', arg]))],
    });
  const takesMessage = ['commit', 'tag', 'merge'].includes(name);
  const { stdout, stderr, exitCode } = await ask(process, [
    name,
    ...(takesMessage ? await withMessage(process, args) : args),
  ]);
  if (stdout) process.stdout(stdout);
  if (stderr) process.stderr(stderr);
  return exitCode;
}

/** git runs outside the sandbox, under its own policy. Only what needs the shell's files or programs is done here. */
export const git: Program = (process) =>
  run(process).catch((error: unknown) => {
    if (Object(error).code === 'EPIPE') throw error;
    process.stderr(`fatal: ${(error as Error).message}\n`);
    return 128;
  });
