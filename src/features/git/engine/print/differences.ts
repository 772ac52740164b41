import { gitError } from '@/features/git/engine/errors';
import { byName, contentOf, type Difference, type Side } from '@/features/git/engine/history';
import { quoteName } from '@/features/git/engine/pathspec';
import { lines, type Repository } from '@/features/git/engine/repository';
import { formatTree, SUBMODULE, TREE } from '@/features/git/engine/store/formats';
import type { Options } from '@/sandbox/shell/program';
import { openScratch, type Scratch } from './scratch';

const SUMS = ['numstat', 'stat', 'shortstat'];

/** The options of `diff`, `log` and `show` that say how changes are printed. */
export const DIFF_OPTIONS = `p|patch|u s|no-patch stat? numstat shortstat summary name-only name-status U|unified? diff-filter=
  M|find-renames no-renames z no-color color? no-ext-diff no-textconv`;

/** A difference, or two that are a rename. */
export interface Change extends Difference {
  /** As `--name-status` prints it. */
  status: string;
  from?: string;
}

async function treeOf(scratch: Scratch, files: [string, Side][]): Promise<string> {
  const entries = [];
  for (const [top, inside] of Map.groupBy(files, ([name]) => name.replace(/\/.*/s, '/'))) {
    const below =
      top.endsWith('/') && inside.map(([name, side]): [string, Side] => [name.slice(top.length), side]);
    if (below) entries.push({ name: top.slice(0, -1), mode: TREE, oid: await treeOf(scratch, below) });
    else entries.push(...inside.map(([name, { oid, mode }]) => ({ name, oid, mode })));
  }
  return scratch.add({ type: 'tree', content: formatTree(entries) });
}

/** just-git compares commits, so these files get one of their own. It holds no other, and so no secret one. */
export async function commitOf(
  repository: Repository,
  scratch: Scratch,
  files: [string, Side | undefined][],
  parents?: string[],
): Promise<string> {
  const present = files.filter((file): file is [string, Side] => file[1] !== undefined);
  for (const [, side] of present)
    if (side.bytes || side.mode === SUBMODULE)
      scratch.put(side.oid, { type: 'blob', content: await contentOf(repository, side) });
  return scratch.commit(await treeOf(scratch, present), parents);
}

async function compare(
  repository: Repository,
  changes: (Difference & { from?: string })[],
  options: string[],
): Promise<string> {
  if (changes.length === 0) return '';
  const scratch = openScratch(repository);
  const before = await commitOf(
    repository,
    scratch,
    changes.map((one) => [one.from ?? one.name, one.before]),
  );
  const after = await commitOf(
    repository,
    scratch,
    changes.map((one) => [one.name, one.after]),
  );
  const text = await scratch.print(['diff', ...options, before, after]);
  // It shortens only the ids of loose objects.
  return text.replace(/^index ([\da-f]{7})[\da-f]*\.\.([\da-f]{7})[\da-f]*/gm, 'index $1..$2');
}

function plain(one: Difference): Change {
  const isRetyped = one.before && one.after && one.before.mode >> 12 !== one.after.mode >> 12;
  return { ...one, status: one.before ? (one.after ? (isRetyped ? 'T' : 'M') : 'D') : 'A' };
}

export async function withRenames(repository: Repository, differences: Difference[]): Promise<Change[]> {
  const changes = new Map(differences.map((one) => [one.name, plain(one)]));
  const [added, deleted] = ['A', 'D'].map((letter) =>
    [...changes.values()].filter(({ status }) => status === letter),
  );
  const listed =
    added?.length && deleted?.length
      ? await compare(repository, [...added, ...deleted], ['--name-status'])
      : '';
  for (const [, status = '', from = '', name = ''] of listed.matchAll(/^(R\d+)\t(.*)\t(.*)$/gm)) {
    const [source, target] = [changes.get(from), changes.get(name)];
    if (source && target && changes.delete(from))
      changes.set(name, { ...target, before: source.before, status, from });
  }
  return [...changes.values()].sort(byName);
}

/** The changes that `--no-renames` and `--diff-filter` leave. */
export async function changesOf(
  repository: Repository,
  differences: Difference[],
  { has, get }: Options,
): Promise<Change[]> {
  const changes = has('no-renames') ? differences.map(plain) : await withRenames(repository, differences);
  const filter = get('diff-filter') ?? '';
  if (/[^ACDMRTUXB]/i.test(filter)) throw gitError(`unknown change class in --diff-filter=${filter}`);
  return changes.filter(
    ({ status: [letter = ''] }) =>
      !filter.includes(letter.toLowerCase()) && (filter.includes(letter) || !/[A-Z]/.test(filter)),
  );
}

/** As `src/{a => b}/c`. */
function renamed(from: string, to: string): string {
  const [a, b] = [from.split('/'), to.split('/')];
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most - 1 && a[start] === b[start]) start++;
  while (end < most - Math.max(start, 1) && a.at(-1 - end) === b.at(-1 - end)) end++;
  const middle = [a, b].map((parts) => parts.slice(start, parts.length - end).join('/')).join(' => ');
  return start + end === 0
    ? middle
    : [...a.slice(0, start), `{${middle}}`, ...a.slice(a.length - end)].join('/');
}

export function summaryOf(changes: Change[]): string {
  return lines(
    changes.flatMap(({ name, before, after, from, status }) => {
      const [old, now] = [before?.mode.toString(8), after?.mode.toString(8)];
      if (!old || !now) return [` ${now ? 'create' : 'delete'} mode ${now ?? old} ${name}`];
      return [
        ...(from ? [` rename ${renamed(from, name)} (${Number(status.slice(1))}%)`] : []),
        ...(old === now ? [] : [` mode change ${old} => ${now}${from ? '' : ` ${name}`}`]),
      ];
    }),
  );
}

export const shortStatOf = (repository: Repository, changes: Change[]): Promise<string> =>
  compare(repository, changes, ['--shortstat']);

export const patchOf = (repository: Repository, changes: Change[], context = 3): Promise<string> =>
  compare(repository, changes, [`--unified=${context}`]);

export function asksForChanges({ has }: Options): boolean {
  return !has('s') && [...SUMS, 'p', 'U', 'summary', 'name-only', 'name-status'].some(has);
}

/** Without an option that says otherwise, a patch. */
export async function printChanges(
  repository: Repository,
  changes: Change[],
  options: Options,
): Promise<string> {
  const { has, get } = options;
  if (has('color') && !['never', 'auto'].includes(get('color') ?? ''))
    throw gitError('--color is not supported here.');
  if (has('s')) return '';
  if (has('name-only') || has('name-status')) {
    const rows = changes.map(({ status, from, name }) =>
      has('name-only') ? [name] : [status, ...(from ? [from] : []), name],
    );
    return has('z')
      ? rows
          .flat()
          .map((field) => `${field}\0`)
          .join('')
      : lines(rows.map((row) => row.map((field) => quoteName(field)).join('\t')));
  }
  if (has('z')) throw gitError('-z is supported here only with --name-only or --name-status.');
  if (has('no-renames') && (await withRenames(repository, changes)).some(({ from }) => from))
    throw gitError('--no-renames is supported here only with --name-only or --name-status.');
  let sums = '';
  for (const sum of SUMS.filter(has)) sums += await compare(repository, changes, [`--${sum}`]);
  if (has('summary')) sums += summaryOf(changes);
  const context = Number(get('U') || 3);
  if (!Number.isInteger(context) || context < 0) throw gitError('-U expects a number.');
  const patch =
    has('p') || has('U') || !asksForChanges(options) ? await patchOf(repository, changes, context) : '';
  return [sums, patch].filter(Boolean).join('\n');
}
