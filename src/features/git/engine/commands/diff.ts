import { hiddenNotice } from '@/core/workspace/veil/hidden';
import { gitError } from '@/features/git/engine/errors';
import { byName, compareFiles, compareTrees, filesAt, type Difference } from '@/features/git/engine/history';
import { pathspecOf, splitOperands, type Pathspec } from '@/features/git/engine/pathspec';
import {
  asksForChanges,
  changesOf,
  DIFF_OPTIONS,
  patchOf,
  printChanges,
} from '@/features/git/engine/print/differences';
import { lines, printed, type Printed, type Repository } from '@/features/git/engine/repository';
import { commitAt, mergeBases, splitRange } from '@/features/git/engine/revisions';
import { workingTreeOf } from '@/features/git/engine/tree/working-tree';
import { parseOptions } from '@/sandbox/shell/program';

async function endsOf(repository: Repository, revisions: string[], fromBase: boolean): Promise<string[]> {
  const range = revisions.length === 1 ? splitRange(revisions[0] ?? '') : null;
  if (revisions.length > 2) throw gitError('git diff compares two commits at most.');
  const ends = await Promise.all(
    (range ? [range[0], range[2]] : revisions).map(async (one) => (await commitAt(repository, one)).oid),
  );
  if (!ends[0] || (range?.[1] !== '...' && !fromBase)) return ends;
  const [base] = await mergeBases(repository, ends[0], ends[1] ?? (await commitAt(repository, 'HEAD')).oid);
  if (!base) throw gitError(`${revisions.join(' ')}: no merge base`);
  return [base, ...ends.slice(1)];
}

/** A conflict is compared with our side of it. */
async function differencesOf(
  repository: Repository,
  [from, to]: string[],
  paths: Pathspec,
  isStaged: boolean,
): Promise<{ differences: Difference[]; unmerged: string[] }> {
  if (to) return { differences: await compareTrees(repository, [from, to], paths.enters), unmerged: [] };
  const { stage, tracked } = await workingTreeOf(repository);
  const unmerged = from && !isStaged ? [] : stage.unmerged.filter(paths.has);
  const before = new Map(
    from || isStaged
      ? await filesAt(repository, from ?? (await repository.refs.resolve('HEAD')))
      : stage.files,
  );
  for (const name of unmerged) {
    const ours = !isStaged && stage.entries.get(name)?.find((entry) => entry.stage === 2);
    if (ours) before.set(name, ours);
    else before.delete(name);
  }
  // A secret working file counts as unchanged, so it is not among the hidden changes.
  const after = isStaged
    ? stage.files
    : await tracked((name) => paths.has(name) || paths.hidden.delete(name));
  return { differences: compareFiles(before, after), unmerged };
}

/** What `--check` says of the added lines of a patch without context. */
function whitespaceErrors(patch: string): string[] {
  const found: string[] = [];
  let [name, number, left] = ['', 0, 0];
  for (const line of patch.split('\n')) {
    const hunk = /^@@ \S+ \+(\d+)(?:,(\d+))?/.exec(line);
    if (hunk) [number, left] = [Number(hunk[1]), Number(hunk[2] ?? 1)];
    else if (left === 0 && line.startsWith('+++ b/')) name = line.slice(6).trimEnd();
    else if (left > 0 && line.startsWith('+')) {
      const errors = [
        /[ \t\r]$/.test(line) && 'trailing whitespace',
        /^\+[ \t]* \t/.test(line) && 'space before tab in indent',
      ].filter(Boolean);
      if (/^\+([<=>|])\1{6}(\s|$)/.test(line)) found.push(`${name}:${number}: leftover conflict marker`);
      if (errors.length > 0) found.push(`${name}:${number}: ${errors.join(', ')}.`, line);
      [number, left] = [number + 1, left - 1];
    }
  }
  return found;
}

export async function diff(repository: Repository, args: string[]): Promise<Printed> {
  const options = parseOptions(args, `${DIFF_OPTIONS} staged|cached quiet exit-code check merge-base`);
  const { has, get } = options;
  const operands = await splitOperands(repository, options);
  const paths = pathspecOf(repository, operands.paths);
  const ends = await endsOf(repository, operands.revisions, has('merge-base'));
  const { differences, unmerged } = await differencesOf(repository, ends, paths, has('staged'));
  const isNamesOnly = has('name-only') || has('name-status');
  const conflicts = /u|^[^U]*[A-Z][^U]*$/.test(get('diff-filter') ?? '') ? [] : unmerged;
  const changes = await changesOf(
    repository,
    differences.filter(({ name }) => paths.has(name)),
    options,
  );
  const notice = lines(hiddenNotice(paths.hidden.size).map((one) => `[${one}]`));
  if (has('check')) {
    const errors = whitespaceErrors(await patchOf(repository, changes, 0));
    return printed(lines(errors), notice, errors.length > 0 ? 2 : 0);
  }
  const exitCode = Number((has('quiet') || has('exit-code')) && changes.length + conflicts.length > 0);
  if (has('quiet')) return printed('', '', exitCode);
  if (isNamesOnly) {
    const all = [...conflicts.map((name) => ({ name, status: 'U' })), ...changes].sort(byName);
    return printed(await printChanges(repository, all, options), notice, exitCode);
  }
  const marks =
    asksForChanges(options) && !has('p') ? [] : conflicts.map((name) => `* Unmerged path ${name}`);
  return printed(lines(marks) + (await printChanges(repository, changes, options)), notice, exitCode);
}
