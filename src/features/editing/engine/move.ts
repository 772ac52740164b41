import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { childOf, isInside, segmentsOf } from '@/base/paths';
import { defineOperation, defineUserOperation } from '@/core/operations/operation';
import { losesPermissions } from '@/core/workspace/disk/names';
import { isInGitDirectory } from '@/core/workspace/guards';
import { describeLeaves, someOf } from '@/core/workspace/journal/notes';
import type { Workspace } from '@/core/workspace/workspace';
import { pathInput, readExisting, statExisting } from './targets';

const MAX_ENTRIES = 1000;
const MAX_MEGABYTES = 128;

interface Selection {
  files: string[];
  /** Each comes before those inside it. */
  directories: string[];
  /** What can be neither moved nor deleted. The directories above it stay too. */
  leaves: string[];
}

function tooMany(path: string): DeskhandError {
  return new DeskhandError(
    'too_many_files',
    `${path} is over the limit for one call: ${MAX_ENTRIES} files or ${MAX_MEGABYTES} MB.`,
    { path, files: MAX_ENTRIES, megabytes: MAX_MEGABYTES },
  );
}

/** The file at `path`, or the directory with all that is in it. The walk ends as soon as it passes the limit. */
async function select(workspace: Workspace, path: string): Promise<Selection> {
  workspace.assertWritable(path);
  const shown = workspace.show(path);
  if (segmentsOf(path).length < 2) {
    throw new DeskhandError('whole_folder', 'A granted folder itself cannot be moved or deleted.', {
      path: shown,
    });
  }
  if ((await statExisting(workspace, path)).kind === 'file')
    return { files: [path], directories: [], leaves: [] };

  const [files, directories]: [string[], string[]] = [[], [path]];
  for (const directory of directories) {
    for (const { name, kind } of (await workspace.list(directory)) ?? [])
      if (!isInGitDirectory(name)) (kind === 'file' ? files : directories).push(childOf(directory, name));
    if (Math.max(files.length, directories.length) > MAX_ENTRIES) throw tooMany(shown);
  }
  const stats = await Promise.all(files.map((file) => workspace.statTrue(file)));
  const size = stats.reduce((sum, stat) => sum + (stat?.kind === 'file' ? stat.size : 0), 0);
  if (size > MAX_MEGABYTES * 1024 * 1024) throw tooMany(shown);
  const leaves = (await Promise.all(directories.map((one) => workspace.immovableIn(one)))).flat();
  return { files, directories, leaves };
}

/** Removes the emptied directories, and returns what the model must know of those that stay. */
async function clearAway(workspace: Workspace, { files, directories, leaves }: Selection): Promise<string> {
  const going = directories.filter((directory) => !leaves.some((leaf) => isInside(leaf, directory)));
  const names = someOf(leaves.map((leaf) => workspace.show(leaf)));
  if (files.length + going.length === 0) {
    throw new DeskhandError(
      'nothing_movable',
      `Nothing was changed: all that is in that directory is hidden, is .git, or has a name that the browser blocks (${names}).`,
      { names },
    );
  }
  for (const directory of going.reverse()) await workspace.removeDirectory(directory);
  workspace.noteLeaves(leaves);
  return leaves.length > 0 ? `\n${describeLeaves(names)}` : '';
}

function countOf({ files, directories }: Selection): string {
  return directories.length > 0 ? ` (${files.length} ${files.length === 1 ? 'file' : 'files'})` : '';
}

export const renameFile = defineOperation({
  name: 'rename_file',
  description: 'Move or rename a file or directory. It never overwrites.',
  input: z.object({ path: pathInput, new_path: pathInput }),
  risk: 'edit',
  repeatable: true,
  reach: 'core',
  async run(request, context) {
    const workspace = await context.workspace();
    const from = await workspace.spell(workspace.resolve(request.path));
    const to = workspace.resolve(request.new_path);
    const refuse = (why: string): DeskhandError =>
      new DeskhandError('path_taken', `${workspace.show(to)} ${why}.`, { path: workspace.show(to) });
    workspace.assertWritable(to);
    const selection = await select(workspace, from);
    if (from !== to && from.toLowerCase() === to.toLowerCase()) {
      throw refuse('differs only in letter case. Rename it to another name first, and have that applied');
    }
    if (await workspace.statTrue(to)) throw refuse('already exists');
    if (isInside(await workspace.spell(to), from)) throw refuse('is inside what you are moving');

    const targetOf = (path: string): string => to + path.slice(from.length);
    for (const directory of selection.directories)
      await workspace.makeDirectory(targetOf(directory), { renamedFrom: directory });
    for (const file of selection.files) {
      const bytes = await readExisting(workspace, file);
      await workspace.write(file, null, { informed: true });
      await workspace.write(targetOf(file), bytes, { renamedFrom: file, informed: true });
    }
    const stays = await clearAway(workspace, selection);
    return {
      text: `Renamed ${workspace.show(from)} to ${workspace.show(to)}${countOf(selection)}.${stays}`,
    };
  },
});

export const deleteFile = defineOperation({
  name: 'delete_file',
  description: 'Delete a file or directory.',
  input: z.object({ path: pathInput }),
  risk: 'edit',
  repeatable: true,
  reach: 'core',
  async run(request, context) {
    const workspace = await context.workspace();
    const path = await workspace.spell(workspace.resolve(request.path));
    const selection = await select(workspace, path);
    for (const file of selection.files) await workspace.write(file, null);
    const stays = await clearAway(workspace, selection);
    return { text: `Deleted ${workspace.show(path)}${countOf(selection)}.${stays}` };
  },
});

export const previewMove = defineUserOperation({
  name: 'preview_move',
  description:
    'Say what would stay behind if a path were moved or deleted, and which files would lose their permissions.',
  input: z.object({ path: pathInput, new_path: pathInput.optional() }),
  risk: 'read',
  async run(request, context) {
    const workspace = await context.workspace();
    const from = await workspace.spell(workspace.resolve(request.path));
    const { files, leaves } = await select(workspace, from);
    const to = request.new_path && workspace.resolve(request.new_path);
    const rewritten = to ? files.filter((file) => losesPermissions(from, to + file.slice(from.length))) : [];
    return { leaves, rewritten };
  },
});
