import { DeskhandError } from '@/base/errors';
import { ancestorsOf, childOf, isInside } from '@/base/paths';
import { notEmpty } from '@/core/workspace/disk/disk';
import { assertNameFits } from '@/core/workspace/disk/names';
import { versionOn } from '@/core/workspace/disk/versions';
import { DIRECTORY, isFile, type JournalFile } from '@/core/workspace/records';
import { changedOnDisk, type Disks } from './disks';

/** The directories that creating and deleting these files implies, as changes of their own. */
async function impliedDirectories(disks: Disks, files: JournalFile[]): Promise<JournalFile[]> {
  const planned = new Map(files.map((file) => [file.path, file]));
  const present = new Set<string>();
  for (const { path, folderId, after, prune } of files) {
    for (const parent of ancestorsOf(path)) {
      const own = planned.get(parent);
      if (after === null) {
        if (!own && prune && (parent === prune || isInside(parent, prune)))
          planned.set(parent, { path: parent, folderId, before: DIRECTORY, after: null });
        continue;
      }
      if (own?.after === DIRECTORY || present.has(parent)) break;
      const kind = own ? 'file' : (await disks.at(parent).stat(parent))?.kind;
      if (kind === 'file') {
        throw new DeskhandError('path_taken', `${parent} is no directory, so nothing can go inside it.`, {
          path: parent,
        });
      }
      if (kind) present.add(parent);
      else planned.set(parent, { path: parent, folderId, before: null, after: DIRECTORY });
    }
  }
  return [...planned.values()].slice(files.length);
}

/** Checks every path before any is written. Returns all that has to be done, the implied directories included. */
export async function checkChanges(disks: Disks, wanted: JournalFile[]): Promise<JournalFile[]> {
  const checked = await Promise.all(
    wanted.map(async (change): Promise<JournalFile[]> => {
      const { path, before, after, renamedFrom, encoding, prune, rest } = change;
      const version = await versionOn(disks.at(path), path);
      // Someone else already made this change, so it is not ours to undo.
      if (version === after) return [];
      if (version !== before) throw changedOnDisk(path);
      if (after !== null) assertNameFits(path, isFile(after) ? 'file' : 'directory');
      return [{ path, folderId: disks.folderAt(path).id, before, after, renamedFrom, encoding, prune, rest }];
    }),
  );
  const files = checked.flat();
  const deleted = new Set(files.filter(({ after }) => after === null).map(({ path }) => path));
  for (const { path } of files.filter(({ before, after }) => before === DIRECTORY && isFile(after))) {
    const disk = disks.at(path);
    const names = [
      ...((await disk.list(path)) ?? []).map(({ name }) => name),
      ...(await disk.unreachable(path)),
    ];
    if (names.some((name) => !deleted.has(childOf(path, name)))) throw notEmpty(path);
  }
  return [...files, ...(await impliedDirectories(disks, files))];
}
