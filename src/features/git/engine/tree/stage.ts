import type { Staged } from '@/features/git/contract';
import type { Files } from '@/features/git/engine/history';
import type { Repository } from '@/features/git/engine/repository';
import { keyOf, readIndex, type Index, type IndexEntry } from '@/features/git/engine/store/index-file';

/** The index as a chat sees it: the repository's own, with what the chat has staged laid over it. */
export interface Stage {
  own: Index;
  writtenAt: number;
  entries: Index;
  /** The names that the chat has staged. */
  mine: Set<string>;
  /** Without conflicts, and without what is merely intended. */
  files: Files;
  unmerged: string[];
}

export function entriesOf(name: string, staged: Staged[], size = 0): IndexEntry[] {
  return staged.map(({ oid, mode, stage }) => ({ name, oid, mode, stage, size, modifiedAt: 0 }));
}

const stages = new WeakMap<Repository, Promise<Stage>>();

async function readStage({ disk, files, session }: Repository): Promise<Stage> {
  const [stat, own] = await Promise.all([
    disk.stat(`${files.gitdir}/index`),
    files.before('index').then(readIndex),
  ]);
  // Whatever the user has staged, committed or checked out at a name since then has the last word.
  const mine = [...session.stage.values()].filter(({ name, over }) => keyOf(own.get(name)) === over);
  const entries = mine.length > 0 ? new Map(own) : own;
  for (const { name, staged } of mine) {
    if (staged.length > 0) entries.set(name, entriesOf(name, staged));
    else entries.delete(name);
  }
  const writtenAt = (stat?.kind === 'file' && stat.modifiedAt) || 0;
  const stage: Stage = {
    own,
    writtenAt,
    entries,
    mine: new Set(mine.map(({ name }) => name)),
    files: new Map(),
    unmerged: [],
  };
  for (const [name, [entry]] of entries) {
    if (entry?.stage) stage.unmerged.push(name);
    else if (entry && !entry.intended) stage.files.set(name, entry);
  }
  return stage;
}

/** As it was before this command. */
export function stageOf(repository: Repository): Promise<Stage> {
  if (!stages.has(repository)) stages.set(repository, readStage(repository));
  return stages.get(repository) as Promise<Stage>;
}

/** The merge, rebase or the like that waits to be finished. */
export async function unfinishedOf(
  { files }: Repository,
  when: 'before' | 'read' = 'read',
): Promise<string | undefined> {
  const marks = Object.entries({
    'rebase-merge/head-name': 'rebase',
    'rebase-apply/next': 'rebase',
    MERGE_HEAD: 'merge',
    CHERRY_PICK_HEAD: 'cherry-pick',
    REVERT_HEAD: 'revert',
  });
  return (
    await Promise.all(marks.map(async ([name, kind]) => ((await files[when](name)) ? kind : undefined)))
  ).find(Boolean);
}
