import { gitError } from '@/features/git/engine/errors';
import { compareTrees, type Difference } from '@/features/git/engine/history';
import { literally, pathspecOf, splitOperands, type Pathspec } from '@/features/git/engine/pathspec';
import { joinCommits, PRETTY_OPTIONS, prettyOf, printCommit } from '@/features/git/engine/print/commits';
import {
  asksForChanges,
  changesOf,
  DIFF_OPTIONS,
  printChanges,
  withRenames,
  type Change,
} from '@/features/git/engine/print/differences';
import { openScratch } from '@/features/git/engine/print/scratch';
import { lines, printed, type Printed, type Repository } from '@/features/git/engine/repository';
import { rangeOf, splitRange, tipsOf, walk, type Range } from '@/features/git/engine/revisions';
import type { Commit } from '@/features/git/engine/store/formats';
import { parseOptions, type Options } from '@/sandbox/shell/program';
import { commitFilter, FILTER_OPTIONS, pickaxe, sinceOf } from './log-filters';

/** Without a number, a log stops here and says so. */
const MAX_SHOWN = 1000;
/** A filter that has to read each commit's files stops here, and says so. */
const MAX_SEARCHED = 20_000;

const WALK_OPTIONS = `${FILTER_OPTIONS} n|max-count= skip= all branches tags remotes first-parent reverse follow`;

interface Found {
  commit: Commit;
  /** Left out if nothing asks for them. */
  changes?: Change[];
}

const withCounts = (args: string[]): string[] =>
  args.map((arg, at) =>
    /^-\d+$/.test(arg) && !/^-[nSG]$/.test(args[at - 1] ?? '') ? `-n${arg.slice(1)}` : arg,
  );

export async function changedIn(
  repository: Repository,
  commit: Commit,
  paths: Pathspec,
  parent = commit.parents[0],
): Promise<Difference[]> {
  return (await compareTrees(repository, [parent, commit.oid], paths.enters)).filter(({ name }) =>
    paths.has(name),
  );
}

async function startOf(repository: Repository, revisions: string[], { has }: Options): Promise<Range> {
  const range = await rangeOf(repository, revisions);
  const head = await repository.refs.resolve('HEAD');
  const kinds = Object.entries({
    all: 'refs',
    branches: 'refs/heads',
    tags: 'refs/tags',
    remotes: 'refs/remotes',
  }).filter(([name]) => has(name));
  for (const [, prefix] of kinds) range.from.push(...(await tipsOf(repository, prefix)));
  if (revisions.length + kinds.length === 0 && !head)
    throw gitError(`your current branch '${await repository.refs.branch()}' does not have any commits yet`);
  if (head && (has('all') || revisions.length + kinds.length === 0)) range.from.push(head);
  return range;
}

/** The commits that the operands and the filters pick, newest first. */
async function select(
  repository: Repository,
  options: Options,
  most = Infinity,
): Promise<{ found: Found[]; notice: string }> {
  const { has, count } = options;
  const operands = await splitOperands(repository, options);
  if (has('follow') && operands.paths.length !== 1) throw gitError('--follow requires exactly one pathspec');
  let paths = pathspecOf(repository, operands.paths);
  const isLimited = operands.paths.length > 0;
  const isPicking = has('S') || has('G') || has('diff-filter') || has('follow');
  const [matches, since] = [commitFilter(repository, options), sinceOf(repository, options)];
  const range = await startOf(repository, operands.revisions, options);

  /** As in git, a commit whose files are those of a parent is left out, and so are its other parents. */
  const unchanged = new Set<string>();
  async function parentsOf(commit: Commit): Promise<string[]> {
    const parents = has('first-parent') ? commit.parents.slice(0, 1) : commit.parents;
    if (commit.committer.time < since) return [];
    for (const parent of isLimited && !has('follow') ? (parents.length > 0 ? parents : [undefined]) : []) {
      if ((await changedIn(repository, commit, paths, parent)).length > 0) continue;
      unchanged.add(commit.oid);
      return parent ? [parent] : [];
    }
    return parents;
  }

  async function changesIn(commit: Commit): Promise<Change[]> {
    if (commit.parents.length > 1 && !has('first-parent')) return [];
    const differences = await changedIn(repository, commit, paths);
    const added = has('follow') && differences.find(({ before }) => !before);
    const others = added ? await changedIn(repository, commit, pathspecOf(repository, [])) : [];
    const candidates = added ? [added, ...others.filter(({ after }) => !after)] : [];
    const move = (await withRenames(repository, candidates)).find(({ from }) => from);
    if (move?.from) paths = pathspecOf(repository, [literally(move.from)]);
    return pickaxe(repository, move ? [move] : await changesOf(repository, differences, options), options);
  }

  const found: Found[] = [];
  const limit = (count('n') ?? -1) < 0 ? undefined : count('n');
  let [skip, searched, notice] = [count('skip') ?? 0, 0, ''];
  for await (const commit of limit === 0 ? [] : walk(repository, range, parentsOf)) {
    if ((isLimited || isPicking) && ++searched > MAX_SEARCHED) {
      notice = `[Only the newest ${MAX_SEARCHED} commits were searched.]\n`;
      break;
    }
    const isIn = !unchanged.has(commit.oid) && matches(commit);
    const changes =
      has('follow') || (isIn && (isPicking || asksForChanges(options))) ? await changesIn(commit) : undefined;
    if (!isIn || (isPicking && changes?.length === 0) || skip-- > 0) continue;
    if (limit === undefined && found.length >= most && !has('reverse')) {
      notice = `[The newest ${most}. Name a number to see more.]\n`;
      break;
    }
    if (found.push({ commit, changes }) === limit) break;
  }
  return { found: has('reverse') ? found.toReversed() : found, notice };
}

/** just-git draws the lines, for commits of one line each that stand for ours. */
async function drawGraph(
  repository: Repository,
  entries: [Commit, string][],
  options: Options,
): Promise<string> {
  const operands = await splitOperands(repository, options);
  const allowed = `${PRETTY_OPTIONS} n all branches tags remotes first-parent graph no-color color`.split(
    /[=?]?\s+/,
  );
  const extra = options.given.find(([name]) => !allowed.includes(name))?.[0];
  if (extra || operands.paths.length > 0)
    throw gitError(`--graph with ${extra ? `'${extra}'` : 'paths'} is not supported here.`);
  if (entries.length === 0) return '';
  const scratch = openScratch(repository);
  const inside = new Map(entries.map(([commit, text]) => [commit.oid, text]));
  const children = new Set(entries.flatMap(([{ parents }]) => parents));
  for (const [{ oid, parents, committer }] of entries) {
    const kept = (options.has('first-parent') ? parents.slice(0, 1) : parents).filter((one) =>
      inside.has(one),
    );
    scratch.put(oid, await scratch.read(await scratch.commit(oid, kept, committer)));
  }
  const tips = [...inside.keys()].filter((oid) => !children.has(oid));
  const drawn = await scratch.print(['log', '--graph', '--format=%H', ...tips]);
  return drawn.replace(
    /^(.*)([\da-f]{40})$/gm,
    (_, lead: string, oid: string) =>
      lead + (inside.get(oid) ?? '').replaceAll('\n', `\n${lead.replace('*', '|')}`),
  );
}

export async function log(repository: Repository, args: string[], most = MAX_SHOWN): Promise<Printed> {
  const options = parseOptions(withCounts(args), `${WALK_OPTIONS} ${PRETTY_OPTIONS} ${DIFF_OPTIONS} graph`);
  const pretty = await prettyOf(repository, options);
  const { found, notice } = await select(repository, options, most);
  if (options.has('graph'))
    return printed(
      await drawGraph(
        repository,
        found.map(({ commit }) => [commit, printCommit(commit, pretty)]),
        options,
      ),
      notice,
    );
  const entries: [string, string][] = [];
  for (const { commit, changes = [] } of found)
    entries.push([
      printCommit(commit, pretty),
      asksForChanges(options) ? await printChanges(repository, changes, options) : '',
    ]);
  return printed(joinCommits(entries, pretty, options), notice);
}

export async function revList(repository: Repository, args: string[]): Promise<Printed> {
  const options = parseOptions(withCounts(args), `${WALK_OPTIONS} count left-right max-parents=`);
  const { has, count, operands } = options;
  const ends = splitRange(operands[0] ?? '');
  if (has('left-right')) {
    if (!has('count') || ends?.[1] !== '...')
      throw gitError('--left-right is supported here only as --left-right --count a...b.');
    const side = async (range: string): Promise<number> =>
      (await select(repository, { ...options, operands: [range, ...operands.slice(1)] })).found.length;
    return printed(`${await side(`${ends[2]}..${ends[0]}`)}\t${await side(`${ends[0]}..${ends[2]}`)}\n`);
  }
  const { found, notice } = await select(repository, options);
  const oids = found
    .filter(({ commit }) => commit.parents.length <= (count('max-parents') ?? Infinity))
    .map(({ commit }) => commit.oid);
  return printed(has('count') ? `${oids.length}\n` : lines(oids), notice);
}
