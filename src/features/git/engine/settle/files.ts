import type { Bytes } from '@/base/entries';
import { ancestorsOf, isInside } from '@/base/paths';
import { gitError } from '@/features/git/engine/errors';
import { pathOf, type Repository } from '@/features/git/engine/repository';
import { EXECUTABLE, SUBMODULE, SYMLINK } from '@/features/git/engine/store/formats';
import { stageOf } from '@/features/git/engine/tree/stage';
import { workingTreeOf } from '@/features/git/engine/tree/working-tree';

const MAX_FILES = 2000;

export interface WrittenFiles {
  /** By name, of each file that was written. */
  sizes: Map<string, number>;
  /** All that was written or deleted, as whole paths. */
  paths: string[];
  warnings: string[];
}

/** Writes the command's working files to the workspace, which guards them. `informed` if a card will show them. */
export async function writeFiles(repository: Repository, informed: boolean): Promise<WrittenFiles> {
  const { workspace, checkout, objects, root, prefix } = repository;
  if (checkout.size === 0) return { sizes: new Map(), paths: [], warnings: [] };
  if (checkout.size > MAX_FILES)
    throw gitError(
      `That would change ${checkout.size} files, and one command can change ${MAX_FILES}. Use a terminal.`,
    );
  const tree = await workingTreeOf(repository);
  const deleted = new Map<string, string>();
  const contents = new Map<string, Bytes | null>();
  for (const [name, file] of checkout) {
    const before = await tree.current(name);
    if (before?.mode === SUBMODULE || file?.mode === SUBMODULE) continue;
    if (before?.mode === SYMLINK || file?.mode === SYMLINK)
      throw gitError(`That would change the symbolic link ${name}, which a browser cannot. Use a terminal.`);
    if (before && !file) deleted.set(before.oid, name);
    const moved = file?.movedFrom && (await workspace.readTrue(pathOf(repository, file.movedFrom)));
    contents.set(
      name,
      file && (moved || (await tree.toWorking(name, (await objects.read(file.oid)).content))),
    );
  }

  const written = [...contents].filter(([, bytes]) => bytes).map(([name]) => pathOf(repository, name));
  const gone = [...contents].filter(([, bytes]) => !bytes).map(([name]) => pathOf(repository, name));
  const sources = new Set(
    [...checkout.values()].flatMap((file) => (file?.movedFrom ? pathOf(repository, file.movedFrom) : [])),
  );
  for (const path of gone)
    await workspace.write(path, null, { informed: informed || sources.has(path), byCommand: true });
  // As git, it removes the directories that this empties, but not the one that the command is in.
  const kept = new Set([...written, `${root}/${prefix}.`].flatMap(ancestorsOf));
  const emptied = [...new Set(gone.flatMap(ancestorsOf))].filter(
    (path) => isInside(path, root) && !kept.has(path),
  );
  for (const path of emptied.sort((a, b) => b.length - a.length))
    if ((await workspace.list(path))?.length === 0 && (await workspace.immovableIn(path)).length === 0)
      await workspace.removeDirectory(path);

  const sizes = new Map<string, number>();
  const plain: string[] = [];
  for (const [name, bytes] of contents) {
    const file = checkout.get(name);
    if (!bytes || !file) continue;
    const before = await tree.current(name);
    // A file that is moved keeps its permissions.
    const source = file.movedFrom ?? (before ? undefined : deleted.get(file.oid));
    deleted.delete(file.oid);
    const renamedFrom = source && pathOf(repository, source);
    await workspace.write(pathOf(repository, name), bytes, { informed, byCommand: true, renamedFrom });
    sizes.set(name, bytes.length);
    const mode = (repository.staging.get(name) ?? (await stageOf(repository)).entries.get(name))?.[0]?.mode;
    if (mode === EXECUTABLE && !source && before?.mode !== EXECUTABLE) plain.push(name);
  }
  const warnings =
    plain.length > 0
      ? [`warning: a browser cannot make a file executable. The user has to run: chmod +x ${plain.join(' ')}`]
      : [];
  return { sizes, paths: [...gone, ...written], warnings };
}
