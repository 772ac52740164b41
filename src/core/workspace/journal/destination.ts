import { isFile, type FileChange } from '@/core/workspace/records';

/** Where the file at `path` is after some changes: the same path, unless they renamed it. */
export function destinationOf(path: string, files: FileChange[]): string {
  const removed = files.find((file) => file.path === path && file.after === null);
  if (!removed) return path;
  const written = files.filter(({ after }) => isFile(after));
  const renamed = written.find(({ renamedFrom }) => renamedFrom === path);
  if (renamed) return renamed.path;
  // A script may copy and then delete. As for git, the same bytes in one new place are a rename.
  const [twin, ...others] = written.filter(
    ({ before, after }) => before === null && after === removed.before,
  );
  const rivals = files.filter(({ before, after }) => after === null && before === removed.before);
  return twin && others.length === 0 && rivals.length === 1 ? twin.path : path;
}
