import { gitError } from '@/features/git/engine/errors';
import { compareFiles, filesAt } from '@/features/git/engine/history';
import { runLibrary } from '@/features/git/engine/library';
import { nameFrom, splitOperands } from '@/features/git/engine/pathspec';
import { lines, printed, type Printed, type Repository } from '@/features/git/engine/repository';
import { commitAt, fullRefOf, isAncestor, remotesOf, resolve } from '@/features/git/engine/revisions';
import { shortRef } from '@/features/git/engine/store/refs';
import { stageOf, unfinishedOf } from '@/features/git/engine/tree/stage';
import { parseOptions, type Options } from '@/sandbox/shell/program';
import { diff } from './diff';
import { matchesAny } from './lookups';
import { restoreFiles } from './stage';

/** Options that change nothing here: no hook runs, no editor opens, and nothing is signed or drawn. */
const MOOT = 'q|quiet no-edit no-verify no-gpg-sign no-progress no-color';

export type Command = (repository: Repository, args: string[]) => Promise<Printed>;

/** just-git knows neither `@{u}` nor a remote's name for its HEAD, and would drop operands after `--`. */
async function pass(
  repository: Repository,
  command: string[],
  options: Options,
  dropped = '',
): Promise<Printed> {
  const skipped = `${MOOT} ${dropped}`.split(/[ |]/);
  const flags = options.given
    .filter(([name]) => !skipped.includes(name))
    .flatMap(([name, value]) => [name.length > 1 ? `--${name}` : `-${name}`, ...(value ? [value] : [])]);
  const operands = await Promise.all(
    options.operands.map(async (one) => {
      if (!/@\{(u|upstream|push)\}/i.test(one)) return one;
      return one.endsWith('}')
        ? shortRef((await fullRefOf(repository, one)) ?? one)
        : (await commitAt(repository, one)).oid;
    }),
  );
  const result = await runLibrary(repository, [...command, ...flags, ...operands]);
  return options.has('q') && result.exitCode === 0 ? printed() : result;
}

/** A command that is just-git's own, with the options that were compared with git's and at most so many operands. */
function passed(name: string, spec: string, most: number): Command {
  return (repository, args) => {
    const options = parseOptions(args, `${spec} ${MOOT}`);
    if (options.operands.length > most)
      throw gitError(`git ${name} takes ${most === 1 ? 'one commit' : 'no operand'} here.`);
    return pass(repository, [name], options);
  };
}

/** Its operands are paths. */
async function passPaths(repository: Repository, name: string, options: Options): Promise<Printed> {
  for (const typed of options.operands) if (!typed.startsWith(':')) nameFrom(repository, typed);
  return pass(repository, [name], {
    ...options,
    operands: options.operands.map((one) => one.replace(/^-/, './-')),
  });
}

async function listRefs(repository: Repository, name: string, options: Options): Promise<Printed> {
  const { has, get, operands } = options;
  const [kind] = ['contains', 'merged', 'no-merged', 'points-at'].filter(has);
  const other = kind && (await commitAt(repository, get(kind) || (operands.shift() ?? 'HEAD'))).oid;
  const { stdout } = await pass(
    repository,
    [name],
    { ...options, operands: [] },
    'l contains merged no-merged points-at',
  );
  const matches = matchesAny(operands);
  const rows: string[] = [];
  for (const row of stdout.split('\n').filter(Boolean)) {
    const [listed = ''] = row.replace(/^[* ] /, '').split(' ');
    if (!matches(listed.replace(/^remotes\//, ''))) continue;
    if (other) {
      const oid = (await commitAt(repository, listed.startsWith('(') ? 'HEAD' : listed)).oid;
      const [older, newer] = kind === 'contains' ? [other, oid] : [oid, other];
      if (
        (kind === 'points-at' ? oid === other : await isAncestor(repository, older, newer)) ===
        (kind === 'no-merged')
      )
        continue;
    }
    rows.push(row);
  }
  return printed(lines(rows));
}

const LISTING = 'l|list contains? merged? no-merged? points-at?';
const isListing = ({ has, operands }: Options): boolean =>
  operands.length === 0 || ['l', 'contains', 'merged', 'no-merged', 'points-at'].some(has);

/** Runs the command once for each operand, since just-git takes only the first. */
async function passEach(repository: Repository, name: string, options: Options): Promise<Printed> {
  const all = printed();
  for (const operand of options.operands) {
    const { stdout, stderr, exitCode } = await pass(repository, [name], { ...options, operands: [operand] });
    Object.assign(all, printed(all.stdout + stdout, all.stderr + stderr, all.exitCode || exitCode));
  }
  return all;
}

const branch: Command = (repository, args) => {
  const options = parseOptions(
    args,
    `d|delete D m|move M r|remotes a|all v|verbose show-current no-track ${LISTING} ${MOOT}`,
  );
  const { has } = options;
  if (has('d') || has('D')) return passEach(repository, 'branch', options);
  if (has('show-current') || has('m') || has('M')) return pass(repository, ['branch'], options);
  return isListing(options) || has('a') || has('r')
    ? listRefs(repository, 'branch', options)
    : pass(repository, ['branch'], options, 'no-track');
};

const tag: Command = (repository, args) => {
  const options = parseOptions(args, `a|annotate m|message= d|delete f|force sort= ${LISTING}`);
  if (options.has('d')) return passEach(repository, 'tag', options);
  return isListing(options) ? listRefs(repository, 'tag', options) : pass(repository, ['tag'], options);
};

/** `--track origin/x` is `x` with that start. The config cannot note it, and the name does. */
function withTrack(repository: Repository, options: Options, create: string): Options {
  const [start = ''] = options.operands;
  const remote = remotesOf(repository).find((name) => start.startsWith(`${name}/`));
  if (!options.has('t') || options.has(create) || !remote) return options;
  return { ...options, given: [...options.given, [create, start.slice(remote.length + 1)]] };
}

const checkout: Command = async (repository, args) => {
  const options = parseOptions(args, `b= B= d|detach ours theirs t|track no-track ${MOOT}`);
  const { has, operands, dashes } = options;
  const [first] = operands;
  async function isBranch(name: string): Promise<boolean> {
    const spellings = [name, ...remotesOf(repository).map((remote) => `${remote}/${name}`)];
    return (
      name === '-' || (await Promise.all(spellings.map((one) => resolve(repository, one)))).some(Boolean)
    );
  }
  const count = dashes ?? (has('b') || has('B') || (first !== undefined && (await isBranch(first))) ? 1 : 0);
  if (operands.length <= count) {
    if (operands.length > 1) throw gitError('only one reference expected');
    return pass(repository, ['checkout'], withTrack(repository, options, 'b'), 't no-track');
  }
  if (has('b') || has('B') || count > 1)
    throw gitError('Cannot update paths and switch to a branch at the same time.');
  const source = count > 0 ? first : undefined;
  const side = has('ours') ? 2 : has('theirs') ? 3 : undefined;
  return restoreFiles(repository, {
    paths: operands.slice(count),
    source,
    toIndex: Boolean(source),
    toFiles: true,
    keepsOthers: true,
    side,
  });
};

const switchBranch: Command = (repository, args) => {
  const options = parseOptions(args, `c|create= C|force-create= d|detach t|track no-track ${MOOT}`);
  if (options.operands.length > 1) throw gitError('only one reference expected');
  return pass(repository, ['switch'], withTrack(repository, options, 'c'), 't no-track');
};

const reset: Command = async (repository, args) => {
  const options = parseOptions(args, `soft mixed hard ${MOOT}`);
  const { revisions, paths } = await splitOperands(repository, options);
  if (revisions.length > 1) throw gitError('git reset takes one commit.');
  if (paths.length === 0) return pass(repository, ['reset'], options);
  if (options.has('soft') || options.has('hard'))
    throw gitError(`Cannot do ${options.has('soft') ? 'soft' : 'hard'} reset with paths.`);
  return restoreFiles(repository, {
    paths,
    source: revisions[0],
    toIndex: true,
    toFiles: false,
    isLenient: true,
  });
};

const stash: Command = async (repository, args) => {
  const [action = 'push', ...rest] = args[0]?.startsWith('-') ? ['push', ...args] : args;
  const entryOf = (written = '0'): string => written.replace(/^\d+$/, 'stash@{$&}');
  if (action === 'show') {
    const [flags, entry] = [
      rest.filter((arg) => arg.startsWith('-')),
      entryOf(rest.find((arg) => !arg.startsWith('-'))),
    ];
    return diff(repository, [...(flags.length > 0 ? flags : ['--stat']), `${entry}^`, entry, '--']);
  }
  if (!['push', 'save', 'pop', 'apply', 'drop', 'list', 'clear'].includes(action))
    throw gitError(`git stash ${action} is not supported here.`);
  const isPush = action === 'push' || action === 'save';
  const options = parseOptions(rest, isPush ? 'm|message= u|include-untracked q|quiet' : 'q|quiet');
  if (action === 'save' && options.operands.length > 0)
    options.given.push(['m', options.operands.splice(0).join(' ')]);
  if (isPush && options.operands.length > 0) throw gitError('git stash with paths is not supported here.');
  return pass(repository, ['stash', isPush ? 'push' : action], {
    ...options,
    operands: options.operands.map(entryOf),
  });
};

const SEQUENCE = 'abort continue skip n|no-commit m|mainline=';

/** just-git would go on with an empty commit. */
function picking(name: string, spec: string): Command {
  return async (repository, args) => {
    const committed =
      args.includes('--continue') && (await filesAt(repository, await repository.refs.resolve('HEAD')));
    const { files, unmerged } = await stageOf(repository);
    if (
      committed &&
      (await unfinishedOf(repository)) === name &&
      unmerged.length + compareFiles(committed, files).length === 0
    )
      throw gitError(`The ${name} is now empty. Use --skip or --abort.`);
    return passed(name, spec, 1)(repository, args);
  };
}

/** The commands that just-git carries out, behind a check of their options. */
export const PORCELAIN: Record<string, Command> = {
  branch,
  tag,
  checkout,
  switch: switchBranch,
  reset,
  stash,
  rm: (repository, args) =>
    passPaths(repository, 'rm', parseOptions(args, 'cached r f|force n|dry-run q|quiet')),
  clean: (repository, args) =>
    passPaths(repository, 'clean', parseOptions(args, 'f|force n|dry-run d q|quiet')),
  merge: passed('merge', 'abort continue no-ff ff-only squash m|message=', 1),
  rebase: passed('rebase', 'onto=', 1),
  'cherry-pick': picking('cherry-pick', `${SEQUENCE} x`),
  revert: picking('revert', SEQUENCE),
  shortlog: passed('shortlog', 's|summary n|numbered e|email all no-merges', 1),
  reflog: (repository, args) =>
    passed(
      'reflog',
      'n|max-count=',
      1,
    )(
      repository,
      args.filter((arg) => arg !== 'show').map((arg) => arg.replace(/^-(?=\d+$)/, '-n')),
    ),
};
