import type { ChangeSet } from '@/data/file-records';

/** Change sets by id. */
type Sets = ReadonlyMap<string, ChangeSet>;

/** A set's renames, in order. Those of an undo or a redo are the renames that it takes back, reversed. */
function renamesOf({ files, reverts }: ChangeSet, sets: Sets): Map<string, string>[] {
  if (!reverts)
    return [new Map(files.flatMap(({ path, renamedFrom }) => (renamedFrom ? [[renamedFrom, path]] : [])))];
  return reverts
    .flatMap((id) => sets.get(id) ?? [])
    .sort((a, b) => a.createdAt - b.createdAt)
    .flatMap((set) => renamesOf(set, sets))
    .map((renames) => new Map([...renames].map(([from, to]) => [to, from])))
    .reverse();
}

/**
 * Where the file at `path` is after a change set: the same path, unless the set renamed it. `sets` holds the ones that
 * it takes back, and those that they took back.
 */
export function destinationOf(path: string, set: ChangeSet, sets: Sets): string {
  const removed = set.files.find((file) => file.path === path && file.after === null);
  if (!removed) return path;
  const written = set.files.filter(({ after }) => after !== null);
  const named = renamesOf(set, sets).reduce((at, renames) => renames.get(at) ?? at, path);
  if (written.some((file) => file.path === named)) return named;
  // A script may copy and then delete. As for git, the same bytes in one new place are a rename.
  const [twin, ...others] = written.filter(
    ({ before, after }) => before === null && after === removed.before,
  );
  const rivals = set.files.filter(({ before, after }) => after === null && before === removed.before);
  return twin && others.length === 0 && rivals.length === 1 ? twin.path : path;
}
