import { hiddenNotice } from '@/core/workspace/veil/hidden';
import { gitError } from '@/features/git/engine/errors';
import { compareFiles, compareNames, filesAt } from '@/features/git/engine/history';
import { fromHere, pathspecOf, quoteName, type Pathspec } from '@/features/git/engine/pathspec';
import { withRenames } from '@/features/git/engine/print/differences';
import { lines, printed, type Printed, type Repository } from '@/features/git/engine/repository';
import { commitsIn, upstreamOf } from '@/features/git/engine/revisions';
import { short } from '@/features/git/engine/store/formats';
import { shortRef } from '@/features/git/engine/store/refs';
import { unfinishedOf } from '@/features/git/engine/tree/stage';
import { workingTreeOf, type WorkingTree } from '@/features/git/engine/tree/working-tree';
import { parseOptions } from '@/sandbox/shell/program';

/** By the stages that a conflict has. */
const CONFLICTS: Record<string, [code: string, words: string]> = {
  1: ['DD', 'both deleted'],
  2: ['AU', 'added by us'],
  12: ['UD', 'deleted by them'],
  3: ['UA', 'added by them'],
  13: ['DU', 'deleted by us'],
  23: ['AA', 'both added'],
  123: ['UU', 'both modified'],
};
const WORDS: Record<string, string> = {
  A: 'new file',
  M: 'modified',
  D: 'deleted',
  R: 'renamed',
  T: 'typechange',
};

interface Row {
  name: string;
  /** The two letters of the short format. */
  code: string;
  from?: string;
  conflict?: string;
}

interface Tracking {
  upstream: string;
  /** Undefined if the upstream is gone. */
  counts?: [ahead: number, behind: number];
}

async function trackingOf(
  repository: Repository,
  branch: string | null,
  head: string | null,
): Promise<Tracking | null> {
  const ref = head && (await upstreamOf(repository, branch));
  if (!ref) return null;
  const [upstream, tip] = [shortRef(ref), await repository.refs.resolve(ref)];
  const count = async (from: string, not: string): Promise<number> =>
    from === not ? 0 : (await commitsIn(repository, { from: [from], not: [not] })).length;
  return { upstream, counts: tip ? [await count(head, tip), await count(tip, head)] : undefined };
}

/** A directory that holds no tracked file is named once, unless the paths ask for something in it. */
export function collapsed(tree: WorkingTree, { patterns }: Pathspec, names: string[]): string[] {
  const isWhole = (directory: string): boolean =>
    !tree.stage.byDirectory.has(directory) &&
    (patterns.length === 0 || patterns.some(({ matches }) => matches(directory)));
  const above = (name: string): string[] =>
    [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index + 1));
  return [...new Set(names.map((name) => above(name).find(isWhole) ?? name))];
}

async function rowsOf(
  repository: Repository,
  paths: Pathspec,
  untracked: string,
  showsIgnored: boolean,
): Promise<Row[]> {
  const opening = workingTreeOf(repository);
  const [tree, tracked, others, committed] = await Promise.all([
    opening,
    opening.then((opened) => opened.tracked(paths.has)),
    opening.then((opened) =>
      untracked === 'no' ? { untracked: [], ignored: [] } : opened.others(paths.enters),
    ),
    repository.refs.resolve('HEAD').then((head) => filesAt(repository, head)),
  ]);
  const { files, entries, unmerged } = tree.stage;
  const isListed = ({ name }: { name: string }): boolean => paths.has(name) && !entries.get(name)?.[0]?.stage;
  const rows = new Map<string, Row>();
  for (const { name, status, from } of await withRenames(
    repository,
    compareFiles(committed, files).filter(isListed),
  ))
    rows.set(name, { name, from, code: `${status[0]} ` });
  for (const { name, before, after } of compareFiles(files, tracked).filter(isListed))
    rows.set(name, {
      ...rows.get(name),
      name,
      code: (rows.get(name)?.code[0] ?? ' ') + (before ? (after ? 'M' : 'D') : 'A'),
    });
  for (const name of unmerged.filter(paths.has)) {
    const [code = 'UU', conflict] =
      CONFLICTS[
        entries
          .get(name)
          ?.map(({ stage }) => stage)
          .join('') ?? ''
      ] ?? [];
    rows.set(name, { name, code, conflict });
  }
  const loose = others.untracked.filter(paths.has);
  const listed = (names: string[], code: string): Row[] =>
    names.sort(compareNames).map((name) => ({ name, code }));
  return [
    ...[...rows.values()].sort((a, b) => compareNames(a.name, b.name)),
    ...listed(untracked === 'all' ? loose : collapsed(tree, paths, loose), '??'),
    ...listed(showsIgnored ? others.ignored.filter(paths.has) : [], '!!'),
  ];
}

function shortHeader(branch: string | null, head: string | null, tracking: Tracking | null): string {
  if (!branch) return '## HEAD (no branch)';
  const [ahead, behind] = tracking?.counts ?? [];
  const state = [
    tracking && !tracking.counts && 'gone',
    ahead && `ahead ${ahead}`,
    behind && `behind ${behind}`,
  ].filter(Boolean);
  return `## ${head ? '' : 'No commits yet on '}${branch}${tracking ? `...${tracking.upstream}` : ''}${state.length > 0 ? ` [${state.join(', ')}]` : ''}`;
}

function describeTracking({ upstream, counts }: Tracking): string {
  if (!counts) return `Your branch is based on '${upstream}', but the upstream is gone.`;
  const [ahead, behind] = counts;
  const commits = `${ahead + behind} commit${ahead + behind === 1 ? '' : 's'}`;
  if (ahead && behind)
    return `Your branch and '${upstream}' have diverged,\nand have ${ahead} and ${behind} different commits each, respectively.`;
  if (behind) return `Your branch is behind '${upstream}' by ${commits}, and can be fast-forwarded.`;
  return ahead
    ? `Your branch is ahead of '${upstream}' by ${commits}.`
    : `Your branch is up to date with '${upstream}'.`;
}

/** As git's with `advice.statusHints` off. */
function longSections(rows: Row[], show: (name: string) => string, showsUntracked: boolean): string[] {
  const changed = (side: number): string[] =>
    rows.flatMap(({ name, code, from, conflict }) => {
      const word = !conflict && WORDS[code.charAt(side)];
      return word
        ? `${`${word}:`.padEnd(12)}${from && side === 0 ? `${show(from)} -> ` : ''}${show(name)}`
        : [];
    });
  const named = (wanted: string): string[] =>
    rows.filter(({ code }) => code === wanted).map(({ name }) => show(name));
  const conflicts = rows.flatMap(({ name, conflict }) =>
    conflict ? `${conflict}:`.padEnd(17) + show(name) : [],
  );
  const [staged, unstaged, untracked] = [changed(0), changed(1), named('??')];
  const sections = Object.entries({
    'Changes to be committed': staged,
    'Unmerged paths': conflicts,
    'Changes not staged for commit': unstaged,
    'Untracked files': untracked,
    'Ignored files': named('!!'),
  }).flatMap(([title, items]) =>
    items.length > 0 ? [`${title}:`, ...items.map((item) => `\t${item}`), ''] : [],
  );
  if (staged.length > 0) return sections;
  if (unstaged.length + conflicts.length > 0) return [...sections, 'no changes added to commit'];
  if (untracked.length > 0) return [...sections, 'nothing added to commit but untracked files present'];
  return [...sections, `nothing to commit${showsUntracked ? ', working tree clean' : ''}`];
}

export async function status(repository: Repository, args: string[]): Promise<Printed> {
  const { has, get, operands } = parseOptions(
    args,
    's|short porcelain? long b|branch u|untracked-files? ignored z',
  );
  const untracked = has('u') ? get('u') || 'all' : 'normal';
  if (!['no', 'normal', 'all'].includes(untracked))
    throw gitError(`Invalid untracked files mode '${untracked}'`);
  if (!['', '1', 'v1'].includes(get('porcelain') ?? ''))
    throw gitError('Only --porcelain=v1 is supported here.');
  const { refs } = repository;
  const paths = pathspecOf(repository, operands);
  const isShort = has('s') || has('porcelain') || has('z');
  const [rows, head, branch] = await Promise.all([
    rowsOf(repository, paths, untracked, has('ignored')),
    refs.resolve('HEAD'),
    refs.branch(),
  ]);
  const tracking = has('b') || !isShort ? await trackingOf(repository, branch, head) : null;
  const notice = lines(hiddenNotice(paths.hidden.size).map((one) => `[${one}]`));
  if (!isShort) {
    const unfinished = await unfinishedOf(repository);
    const header = [
      branch ? `On branch ${branch}` : `HEAD detached at ${short(head ?? '')}`,
      ...(tracking ? [describeTracking(tracking), ''] : []),
      ...(head ? [] : ['', 'No commits yet', '']),
      ...(unfinished ? [`A ${unfinished} is in progress. Finish it with --continue, or --abort.`, ''] : []),
    ];
    const sections = longSections(rows, (name) => quoteName(fromHere(repository, name)), untracked !== 'no');
    return printed(lines([...header, ...sections]), notice);
  }
  const header = has('b') ? [shortHeader(branch, head, tracking)] : [];
  if (has('z')) {
    const fields = [
      ...header,
      ...rows.flatMap(({ code, name, from }) => [`${code} ${name}`, ...(from ? [from] : [])]),
    ];
    return printed(fields.map((field) => `${field}\0`).join(''), notice);
  }
  const show = (name: string): string =>
    quoteName(has('porcelain') ? name : fromHere(repository, name), /[ "\\\n\t]/);
  return printed(
    lines([
      ...header,
      ...rows.map(({ code, name, from }) => `${code} ${from ? `${show(from)} -> ` : ''}${show(name)}`),
    ]),
    notice,
  );
}
