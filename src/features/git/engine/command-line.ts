import { clip } from '@/base/text';
import type { Context } from '@/core/operations/operation';
import { policyOf } from '@/core/operations/policy';
import type { GitResult } from '@/features/git/contract';
import { parseOptions, quoted } from '@/sandbox/shell/program';
import { blame } from './commands/blame';
import { commit } from './commands/commit';
import { diff } from './commands/diff';
import { log, revList } from './commands/log';
import {
  catFile,
  checkIgnore,
  config,
  lsFiles,
  lsTree,
  mergeBase,
  remote,
  revParse,
  symbolicRef,
} from './commands/lookups';
import { mv } from './commands/mv';
import { PORCELAIN, type Command } from './commands/porcelain';
import { show } from './commands/show';
import { add, restore } from './commands/stage';
import { status } from './commands/status';
import { assertNotDenied, gitError } from './errors';
import { openRepository, type Printed, type Repository } from './repository';
import { remoteFor, upstreamOf } from './revisions';
import { isLasting, settleInDraft, settleOnDisk } from './settle/settle';
import { isOn } from './store/config';

const READING: Record<string, Command> = {
  status,
  diff,
  log,
  show,
  blame,
  'ls-files': lsFiles,
  'ls-tree': lsTree,
  'cat-file': catFile,
  'rev-list': revList,
  'rev-parse': revParse,
  'merge-base': mergeBase,
  'symbolic-ref': symbolicRef,
  'check-ignore': checkIgnore,
  config,
  remote,
};

const COMMANDS = new Map(Object.entries({ ...READING, ...PORCELAIN, add, restore, mv, commit }));

/** The user's policy for one of these tools holds for the shell's command too. */
const TOOLS: Record<string, string> = {
  status: 'git_status',
  diff: 'git_diff',
  log: 'git_log',
  show: 'git_show',
  branch: 'git_branch',
  'ls-files': 'git_files',
};

const ALWAYS_WRITING = ['commit', 'fetch', 'pull', 'push'];
const NOT_IN_A_CHECK = 'A check cannot write to git.';

export interface CommandLine {
  /** Without `git`. */
  args: string[];
  path?: string;
  env?: Record<string, string>;
  read_only?: boolean;
}

export function describe(args: string[]): string {
  return clip(['git', ...args].map(quoted).join(' '), 300);
}

interface Tried {
  repository: Repository;
  result: Printed;
  command: string;
}

/** Runs a command in memory. */
export async function tryCommand({ args, path, env }: CommandLine, context: Context): Promise<Tried> {
  const [name = 'help', ...rest] = args;
  const command = COMMANDS.get(name);
  if (!command) {
    const others = [...COMMANDS.keys(), 'apply', 'grep', 'fetch', 'pull', 'push'].sort().join(', ');
    const cause = name === 'init' || name === 'clone' ? ', since a browser may not create .git' : '';
    throw gitError(`git ${name} is not available here${cause}. These are: ${others}.`);
  }
  const repository = await openRepository(context, { path, env, isReading: Object.hasOwn(READING, name) });
  const result = await command(repository, rest).catch((error: unknown) => {
    // A plain error is a complaint about the command line.
    throw error instanceof Error && error.constructor === Error ? gitError(error.message) : error;
  });
  return { repository, result, command: describe(args) };
}

/** A command that turned out to move a ref is handed to the operation that asks, which need not run it again. */
const handedOver = new WeakMap<object, Tried>();

/** For an operation that may move refs. `attempt` runs its command in memory. */
export async function change(
  name: string,
  context: Context,
  attempt: () => Promise<Tried>,
): Promise<GitResult> {
  const { repository, result, command } = handedOver.get(await context.workspace()) ?? (await attempt());
  if (!(await isLasting(repository))) return settleInDraft(repository, result);
  const isAllowed = name === 'git_create_branch' && context.settings.policies[name] === 'allow';
  return settleOnDisk(repository, result, { name, command, isAllowed });
}

/** A fetch and then a merge or a rebase, which each ask for themselves. */
async function pull(line: CommandLine, context: Context): Promise<GitResult> {
  const { has, last, operands } = parseOptions(
    line.args.slice(1),
    'r|rebase no-rebase ff-only no-ff no-edit q|quiet',
  );
  const before = await openRepository(context, line);
  const branch = await before.refs.branch();
  const upstream = await upstreamOf(before, branch);
  const [
    remote = remoteFor(before, branch) ?? 'origin',
    from = upstream?.replace(`refs/remotes/${remote}/`, '') ?? branch,
  ] = operands;
  if (!from || operands.length > 2) throw gitError('Name one branch to pull, as in git pull origin main.');
  const quiet = has('q') ? ['-q'] : [];
  const fetched = await runCommandLine({ ...line, args: ['fetch', ...quiet, remote, from] }, context);
  const setting = [`branch.${branch}.rebase`, 'pull.rebase'].find((key) => before.config.has(key));
  const rebases =
    !has('ff-only') && (last('r', 'no-rebase') ?? (setting && isOn(before.config, setting) && 'r')) === 'r';
  // As in git, branches that have diverged are joined only once somebody has said how.
  const mayMerge =
    (has('no-rebase') || setting || has('no-ff')) &&
    !has('ff-only') &&
    before.config.get('pull.ff') !== 'only';
  const how = rebases
    ? ['rebase']
    : ['merge', ...(has('no-ff') ? ['--no-ff'] : mayMerge ? [] : ['--ff-only'])];
  const joined = await runCommandLine({ ...line, args: [...how, ...quiet, `${remote}/${from}`] }, context);
  return { ...joined, stdout: fetched.stderr + joined.stdout };
}

export async function runCommandLine(line: CommandLine, context: Context): Promise<GitResult> {
  const { args, path } = line;
  const tool = TOOLS[args[0] ?? ''];
  if (tool) assertNotDenied(tool, context);
  if (tool && policyOf({ name: tool, risk: 'read' }, context.settings) === 'ask')
    context.confirm({ name: tool, input: { command: describe(args) } });
  if (line.read_only && ALWAYS_WRITING.includes(args[0] ?? '')) throw gitError(NOT_IN_A_CHECK);
  const [name, ...rest] = args;
  if (name === 'fetch' || name === 'push')
    return (await context.invoke(`git_${name}`, { path, args: rest })).value as GitResult;
  if (name === 'pull') return pull(line, context);
  const tried = await tryCommand(line, context);
  const { repository, result } = tried;
  const lasting = await isLasting(repository);
  if (line.read_only && (lasting || repository.staging.size + repository.checkout.size > 0))
    throw gitError(NOT_IN_A_CHECK);
  if (!lasting) return settleInDraft(repository, result);

  const created = [...repository.refs.touched].filter(
    ([ref, before]) => !before && ref.startsWith('refs/heads/'),
  );
  if (created.length > 0 && !repository.commit) assertNotDenied('git_create_branch', context);
  if ([...repository.session.made.values()].some(({ type }) => type === 'commit') && args[0] !== 'stash')
    assertNotDenied('git_commit', context);
  handedOver.set(repository.workspace, tried);
  try {
    const { value } = repository.commit
      ? await context.invoke('git_commit', { path, message: clip(repository.commit.message, 20_000) })
      : args[0] === 'branch' && repository.refs.touched.size === 1 && created[0]
        ? await context.invoke('git_create_branch', { path, name: created[0][0].slice('refs/heads/'.length) })
        : await context.invoke('git_change', { path, args });
    return value as GitResult;
  } finally {
    handedOver.delete(repository.workspace);
  }
}
