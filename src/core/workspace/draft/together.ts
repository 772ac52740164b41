import { ancestorsOf, isInside } from '@/base/paths';
import { DIRECTORY, isFile, type FileChange } from '@/core/workspace/records';

/** Whether a change only makes or removes a directory. */
export function isDirectoryChange({ before, after }: FileChange): boolean {
  return !isFile(before) && !isFile(after);
}

/** `picked`, and all that the draft has inside the directories among them. */
export function withContents<Change extends FileChange>(draft: Change[], picked: FileChange[]): Change[] {
  const paths = new Set(picked.map(({ path }) => path));
  return draft.filter(({ path }) => [path, ...ancestorsOf(path)].some((one) => paths.has(one)));
}

/**
 * `picked`, with the changes that cannot be decided apart from them: the other half of a rename, the directory
 * that a file needs, and the contents of a directory that goes.
 */
export function together<Change extends FileChange>(
  draft: Change[],
  picked: FileChange[],
  act: 'apply' | 'discard',
): Change[] {
  const byPath = new Map(draft.map((change) => [change.path, change]));
  const partners = new Map<string, string>();
  for (const { path, after, renamedFrom: from } of draft)
    if (isFile(after) && from && byPath.get(from)?.after === null) partners.set(path, from).set(from, path);
  const outcome = (change: FileChange): FileChange['after'] =>
    act === 'apply' ? change.after : change.before;

  // Grows as it is walked.
  const paths = new Set(picked.map(({ path }) => path));
  for (const path of paths) {
    const change = byPath.get(path);
    if (!change) continue;
    paths.add(partners.get(path) ?? path);
    if (outcome(change) !== null) for (const parent of ancestorsOf(path)) paths.add(parent);
    const closes =
      act === 'apply' ? change.before === DIRECTORY : change.after === DIRECTORY && change.before;
    if (closes) for (const other of draft) if (isInside(other.path, path)) paths.add(other.path);
  }
  return draft.filter(({ path }) => paths.has(path));
}

/** A test for the changes that build on `earlier`: those of the same path, or of a directory above one. */
export function buildsOn(earlier: FileChange[]): (change: FileChange) => boolean {
  const paths = new Set(earlier.flatMap(({ path }) => [path, ...ancestorsOf(path)]));
  const replaced = new Set(earlier.filter(({ before }) => before !== null).map(({ path }) => path));
  return ({ path }) => paths.has(path) || ancestorsOf(path).some((parent) => replaced.has(parent));
}
