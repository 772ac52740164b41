import { hiddenNotice } from '@/core/workspace/veil/hidden';
import { gitError } from '@/features/git/engine/errors';
import { compareNames, filesAt, isSame, type Side } from '@/features/git/engine/history';
import { assertAllMatch, pathspecOf, type Pathspec } from '@/features/git/engine/pathspec';
import { withRenames } from '@/features/git/engine/print/differences';
import { lines, printed, type Printed, type Repository } from '@/features/git/engine/repository';
import { commitAt } from '@/features/git/engine/revisions';
import { EXECUTABLE, REGULAR } from '@/features/git/engine/store/formats';
import { filtered } from '@/features/git/engine/tree/conversion';
import { workingTreeOf } from '@/features/git/engine/tree/working-tree';
import { parseOptions } from '@/sandbox/shell/program';

export function stage({ staging }: Repository, name: string, side?: Side | null): void {
  staging.set(name, side ? [{ oid: side.oid, mode: side.mode, stage: 0 }] : []);
}

/**
 * The working files of these names, stored as objects. The browser shows no permissions, so a new file is
 * executable if it is what an executable one was renamed to.
 */
export async function storeWorkingFiles(
  repository: Repository,
  names: string[],
): Promise<Map<string, Side | undefined>> {
  const tree = await workingTreeOf(repository);
  const wanted = new Set(names);
  const tracked = await tree.tracked((name) => wanted.has(name));
  const committed = await filesAt(repository, await repository.refs.resolve('HEAD'));
  const files = new Map<string, Side | undefined>();
  const added = [];
  for (const name of names) {
    let side = tracked.get(name) ?? (await tree.current(name));
    if (side?.filter && side.oid !== committed.get(name)?.oid) throw filtered(name, side.filter);
    if (side?.bytes) await repository.objects.write('blob', side.bytes);
    if (side && !tree.stage.entries.has(name)) {
      side = { ...side, mode: committed.get(name)?.mode === EXECUTABLE ? EXECUTABLE : side.mode };
      if (!committed.has(name)) added.push({ name, after: side });
    }
    files.set(name, side);
  }
  const gone = [];
  for (const [name, before] of added.length > 0 ? new Map([...committed, ...tree.stage.files]) : [])
    if (before.mode === EXECUTABLE && !(await tree.current(name))) gone.push({ name, before });
  for (const { name, after, from } of await withRenames(repository, [...added, ...gone]))
    if (from && after) files.set(name, { ...after, mode: EXECUTABLE });
  return files;
}

export interface Picked {
  names: string[];
  /** What was left out, and why. */
  warnings: string[];
}

/** The tracked files that `paths` pick, and with `untracked` the new ones too. */
export async function pickFiles(
  repository: Repository,
  paths: Pathspec,
  untracked: boolean,
  withIgnored = false,
): Promise<Picked> {
  const tree = await workingTreeOf(repository);
  const others = untracked
    ? (await tree.others(paths.enters, { withIgnored })).untracked.filter(paths.has)
    : [];
  const nested = others.filter((name) => name.endsWith('/'));
  const names = [...tree.stage.entries.keys()]
    .filter(paths.has)
    .concat(others.filter((name) => !name.endsWith('/')));
  return {
    names: names.sort(compareNames),
    warnings: [
      ...nested.map((name) => `warning: ${name} is a repository of its own, and was left out.`),
      ...hiddenNotice(paths.hidden.size).map((notice) => `[${notice}]`),
    ],
  };
}

/** The paths that pick none of `names` because they are ignored. */
export async function ignoredAmong(
  repository: Repository,
  { patterns }: Pathspec,
  names: string[],
): Promise<string[]> {
  const tree = await workingTreeOf(repository);
  const ignored: string[] = [];
  for (const { name, matches } of patterns)
    if (!names.some(matches) && (await tree.entryAt(name)) && (await tree.isIgnored(name)))
      ignored.push(name);
  return ignored;
}

export async function add(repository: Repository, args: string[]): Promise<Printed> {
  const { has, get, operands } = parseOptions(args, 'A|all u|update f|force n|dry-run v|verbose chmod=');
  if (operands.length === 0 && !has('A') && !has('u'))
    return printed('', 'Nothing specified, nothing added.\n');
  const mode = { '+x': EXECUTABLE, '-x': REGULAR }[get('chmod') ?? ''];
  if (has('chmod') && !mode) throw gitError('--chmod takes +x or -x');
  const paths = pathspecOf(repository, operands);
  const tree = await workingTreeOf(repository);
  const { names, warnings } = await pickFiles(repository, paths, !has('u'), has('f'));
  const ignored = await ignoredAmong(repository, paths, names);
  // A directory with nothing to add is no error.
  const there = await Promise.all(
    paths.patterns.map(async ({ name }) => (name === '' || (await tree.entryAt(name)) ? [name] : [])),
  );
  await assertAllMatch(repository, paths, [...names, ...there.flat()], 'files');

  const committed = await filesAt(repository, await repository.refs.resolve('HEAD'));
  const done: string[] = [];
  for (const [name, found] of await storeWorkingFiles(repository, names)) {
    const side = found && mode && found.mode >> 12 === REGULAR >> 12 ? { ...found, mode } : found;
    const isNew = !isSame(side, tree.stage.files.get(name)) || tree.stage.unmerged.includes(name);
    if (isNew) done.push(`${side ? 'add' : 'remove'} '${name}'`);
    // What the user had staged just so becomes the chat's too, and so goes into its next commit.
    if (!has('n') && (isNew || !isSame(side, committed.get(name)))) stage(repository, name, side);
  }
  if (ignored.length > 0)
    warnings.push(
      'The following paths are ignored by one of your .gitignore files:',
      ...ignored,
      'hint: Use -f if you really want to add them.',
    );
  return printed(has('n') || has('v') ? lines(done) : '', lines(warnings), Number(ignored.length > 0));
}

export interface Restore {
  paths: string[];
  /** By default the index, or HEAD if the index is restored. */
  source?: string;
  toIndex: boolean;
  toFiles: boolean;
  /** Files that the source lacks stay, as with `git checkout`. */
  keepsOthers?: boolean;
  /** Of a conflict: 2 for ours, 3 for theirs. */
  side?: number;
  /** A path that names nothing is no error, as with `git reset`. */
  isLenient?: boolean;
}

export async function restoreFiles(repository: Repository, request: Restore): Promise<Printed> {
  const { source, toIndex, toFiles, keepsOthers, side } = request;
  if (request.paths.length === 0) throw gitError('you must specify path(s) to restore');
  const paths = pathspecOf(repository, request.paths);
  const tree = await workingTreeOf(repository);
  const commit = source
    ? (await commitAt(repository, source)).oid
    : toIndex && (await repository.refs.resolve('HEAD'));
  const from = commit === false ? tree.stage.files : await filesAt(repository, commit);
  const others = keepsOthers && commit !== false ? [] : tree.stage.entries.keys();
  const names = [...new Set([...from.keys(), ...others])].filter(paths.has);
  if (!request.isLenient) await assertAllMatch(repository, paths, names);
  const wanted = new Set(names);
  const working = toFiles ? await tree.tracked((name) => wanted.has(name)) : null;
  for (const name of names) {
    const entries = tree.stage.entries.get(name);
    const isConflict = Boolean(entries?.[0]?.stage);
    const file =
      commit === false && isConflict ? entries?.find((entry) => entry.stage === side) : from.get(name);
    if (commit === false && isConflict && !file) throw gitError(`path '${name}' is unmerged`);
    if (toIndex && (isConflict || !isSame(file, entries?.[0]))) stage(repository, name, file);
    if (working && file?.oid !== (working.get(name) ?? (await tree.current(name)))?.oid)
      repository.checkout.set(name, file ?? null);
  }
  return printed();
}

export function restore(repository: Repository, args: string[]): Promise<Printed> {
  const { has, get, operands } = parseOptions(args, 's|source= S|staged W|worktree ours theirs q|quiet');
  const side = has('ours') ? 2 : has('theirs') ? 3 : undefined;
  return restoreFiles(repository, {
    paths: operands,
    source: get('s'),
    toIndex: has('S'),
    toFiles: has('W') || !has('S'),
    side,
  });
}
