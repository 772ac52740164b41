import { ancestorsOf, baseName, parentOf } from '@/base/paths';
import { losesPermissions } from '@/core/workspace/disk/names';
import { DIRECTORY, isFile, type FileChange, type Version } from '@/core/workspace/records';
import { isDirectoryChange } from './together';

/** A file or a directory as the user thinks of it: a rename is one item, made of two changes. */
export interface Item {
  change: FileChange;
  before: Version;
  movedFrom?: FileChange;
  /** A directory that goes only after all that was in it has moved elsewhere. */
  isVacated?: boolean;
}

/** A command moves files and says nothing of their directories, so where those came from is read off the files. */
function directoryOrigins(changes: FileChange[]): (path: string) => string | undefined {
  const origins = new Map<string, string>();
  for (const { path, renamedFrom } of changes) {
    for (let [from, to] = [renamedFrom, path]; from && from !== '/' && baseName(from) === baseName(to);) {
      [from, to] = [parentOf(from), parentOf(to)];
      if (from !== to) origins.set(to, from);
    }
  }
  return (path) => {
    const moved = ancestorsOf(path).find((parent) => origins.has(parent));
    return moved && origins.get(moved) + path.slice(moved.length);
  };
}

function allItemsOf(changes: FileChange[]): Item[] {
  const deleted = new Map(
    changes.filter(({ after }) => after === null).map((change) => [change.path, change]),
  );
  const originOf = directoryOrigins(changes);
  const items = changes.map((change): Item => {
    const from = change.renamedFrom ?? (change.after === DIRECTORY ? originOf(change.path) : undefined);
    const source = change.before === null ? deleted.get(from ?? '') : undefined;
    const movedFrom = source && isFile(source.before) === isFile(change.after) ? source : undefined;
    return { change, movedFrom, before: (movedFrom ?? change).before };
  });
  const moved = new Set(items.map(({ movedFrom }) => movedFrom));
  return items.filter(({ change }) => !moved.has(change));
}

/** The items that are counted and named. A directory is one only where no change inside it speaks for it. */
export function itemsOf(changes: FileChange[]): Item[] {
  const above = new Set(changes.flatMap(({ path }) => ancestorsOf(path)));
  return allItemsOf(changes).filter(({ change }) => !(isDirectoryChange(change) && above.has(change.path)));
}

/** The items that a diff lists: the counted ones, after the topmost directories that are moved or removed. */
export function listedItemsOf(changes: FileChange[]): Item[] {
  const counted = itemsOf(changes);
  const isCounted = new Set(counted.map(({ change }) => change));
  const going = allItemsOf(changes).filter(
    ({ change, before }) => before === DIRECTORY && !isCounted.has(change),
  );
  const paths = new Set(going.map(({ change }) => change.path));
  const losing = new Set(
    counted.filter(({ change }) => change.after === null).flatMap(({ change }) => ancestorsOf(change.path)),
  );
  return [
    ...going
      .filter(({ change }) => !ancestorsOf(change.path).some((path) => paths.has(path)))
      .map((item) => ({ ...item, isVacated: !losing.has(item.change.path) })),
    ...counted,
  ];
}

export function isDirectoryItem({ change }: Item): boolean {
  return (change.after ?? change.before) === DIRECTORY;
}

/** Whether a renamed file has to be written anew, and so loses its permissions. */
export function isRewritten({ change, movedFrom }: Item): boolean {
  return movedFrom !== undefined && isFile(change.after) && losesPermissions(movedFrom.path, change.path);
}

export function rewrittenAmong(changes: FileChange[]): string[] {
  return allItemsOf(changes)
    .filter(isRewritten)
    .map(({ change }) => change.path);
}

/** The last part of each item's path, once. A directory's ends in a slash. */
export function shortNamesOf(changes: FileChange[]): string[] {
  const items = new Map(itemsOf(changes).map((item) => [item.change.path, item]));
  return [...items].map(([path, item]) => baseName(path) + (isDirectoryItem(item) ? '/' : ''));
}

export type Status = 'renamed' | 'created' | 'deleted' | 'vacated' | 'nowDirectory' | 'nowFile';

export function statusOf({ change: { after }, before, movedFrom, isVacated }: Item): Status | null {
  if (movedFrom) return 'renamed';
  if (isVacated) return 'vacated';
  if (before === null || after === null) return before === null ? 'created' : 'deleted';
  return after === DIRECTORY ? 'nowDirectory' : before === DIRECTORY ? 'nowFile' : null;
}
