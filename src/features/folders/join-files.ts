import { ancestorsOf } from '@/base/paths';
import { DIRECTORY } from '@/core/workspace/records';
import { hasSeen } from '@/store/edits';
import type { CopiedFile, FolderCopy } from './contract';

type Side = Pick<FolderCopy, 'files' | 'edits'>;

/** The file under a name that follows from its contents, so that every device gives it the same. */
export function setAside(file: CopiedFile): CopiedFile {
  const mark = `.conflict-${file.version.slice(0, 6)}`;
  return { ...file, path: file.path.replace(/(?<=[^/])(\.[^./]+)?$/, `${mark}$1`) };
}

/**
 * Joins two versions of a folder. A file goes only if the other side has seen it and then replaced or deleted it.
 * Where both wrote one path, `later` keeps it, and the other file is put beside it.
 */
export function joinFiles(later: Side, earlier: Side): CopiedFile[] {
  function standing({ files }: Side, other: Side): CopiedFile[] {
    const versions = new Map(other.files.map(({ path, version }) => [path, version]));
    return files.filter(
      ({ path, version, edits }) => versions.get(path) === version || !hasSeen(other.edits, edits),
    );
  }
  const all = [...standing(later, earlier), ...standing(earlier, later)];
  const directories = new Set(
    all.flatMap(({ path, version }) => [
      ...ancestorsOf(`/root/${path}`),
      version === DIRECTORY ? `/root/${path}` : '',
    ]),
  );
  const joined = new Map<string, CopiedFile>();
  for (const file of all) {
    const rival = joined.get(file.path);
    if (rival?.version === file.version) {
      // Of two writes of the same contents, the one that the other side has not seen must not be forgotten.
      if (!hasSeen(later.edits, file.edits)) joined.set(file.path, file);
      continue;
    }
    const isInWay = file.version !== DIRECTORY && (rival || directories.has(`/root/${file.path}`));
    const placed = isInWay ? setAside(file) : file;
    joined.set(placed.path, placed);
  }
  return [...joined.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}
