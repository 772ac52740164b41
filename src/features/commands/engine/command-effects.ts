import type { Bytes } from '@/base/entries';
import { ancestorsOf, isInside, parentOf, segmentsOf } from '@/base/paths';
import { decodeText } from '@/base/text';
import { isInGitDirectory } from '@/core/workspace/guards';
import { DIRECTORY } from '@/core/workspace/records';
import type { Workspace } from '@/core/workspace/workspace';

/** A command that reads more files than this is searching or building, and tells the model little of any. */
const MAX_LOOKED_AT = 50;

export type Entry = Bytes | typeof DIRECTORY | null;

/** What a command has left at a path. */
export interface Effect {
  path: string;
  entry: Entry;
  renamedFrom?: string;
  /** The command read what was there before. */
  informed: boolean;
}

function gitDirectoryOf(path: string): string | undefined {
  return [path, ...ancestorsOf(path)].findLast(isInGitDirectory);
}

/** The directory whose `.git` holds this path, unless that is the granted folder itself. */
export function nestedRepositoryOf(path: string): string | undefined {
  const git = gitDirectoryOf(path);
  return git && segmentsOf(git).length > 2 ? parentOf(git) : undefined;
}

function kindOf(entry: Entry): 'file' | 'directory' | undefined {
  return entry === null ? undefined : entry === DIRECTORY ? 'directory' : 'file';
}

/** Puts a command's effects into the draft. Returns the paths that had to stay out of it. */
export async function storeEffects(workspace: Workspace, all: Effect[]): Promise<string[]> {
  const touched = new Set(all.map(({ path }) => path));
  const leaves = new Set<string>();
  // A `.git` that merely went along with its directory is left alone. Any other write to one is refused below.
  const effects = all
    .filter(({ path }) => !touched.has(nestedRepositoryOf(path) ?? ''))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  for (const { path, entry } of all)
    if (entry && touched.has(nestedRepositoryOf(path) ?? '')) leaves.add(gitDirectoryOf(path) ?? path);

  for (const { path, entry, informed } of effects.toReversed()) {
    workspace.assertWritable(path);
    const kind = (await workspace.statTrue(path))?.kind;
    if (!kind || kind === kindOf(entry)) continue;
    if (kind === 'file') await workspace.write(path, null, { informed, byCommand: true });
    else {
      for (const leaf of await workspace.immovableIn(path)) leaves.add(leaf);
      const mustStay = entry === null && [...leaves].some((leaf) => isInside(leaf, path));
      if (!mustStay) await workspace.removeDirectory(path);
    }
  }
  const filled = new Set(effects.filter(({ entry }) => entry).flatMap(({ path }) => ancestorsOf(path)));
  for (const { path, entry, renamedFrom, informed } of effects) {
    if (entry === DIRECTORY && !filled.has(path)) await workspace.makeDirectory(path);
    if (entry && entry !== DIRECTORY)
      await workspace.write(path, entry, { renamedFrom, informed, byCommand: true });
  }
  workspace.noteLeaves([...leaves]);
  return [...leaves];
}

/**
 * Counts the files that a command read as seen by the model, so that a later edit by the user is noticed. A
 * picture that is outdated already is renewed only by output that holds the whole file.
 */
export async function noteSeen(
  workspace: Workspace,
  looked: Set<string>,
  otherFiles: number,
  output: string,
): Promise<void> {
  for (const path of looked.size + otherFiles <= MAX_LOOKED_AT ? looked : []) {
    const [bytes, seen] = [await workspace.readTrue(path).catch(() => null), await workspace.seen.last(path)];
    if (!bytes) continue;
    const text =
      bytes.length <= output.length * 4 ? decodeText((await workspace.read(path)) ?? bytes).trim() : '';
    const isShown = text !== '' && output.includes(text);
    if (isShown || !seen) await workspace.markSeen(path, bytes, !isShown);
  }
}
