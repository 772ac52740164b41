import type { Staged } from '@/features/git/contract';
import type { Files } from '@/features/git/engine/history';
import type { Repository } from '@/features/git/engine/repository';
import { keyOf, readIndex, type Index, type IndexEntry } from '@/features/git/engine/store/index-file';

/** A directory is named by a prefix: empty, or ending in a slash. */
export const directoryOf = (name: string): string =>
  name.slice(0, name.lastIndexOf('/', name.length - 2) + 1);

interface Digest {
  /** Without conflicts, and without what is merely intended. */
  files: Files;
  unmerged: string[];
  /** Each directory with a tracked file below it, and those that are right in it. */
  byDirectory: Map<string, IndexEntry[]>;
}

/** The index as a chat sees it: the repository's own, with what the chat has staged laid over it. */
export interface Stage extends Digest {
  own: Index;
  writtenAt: number;
  entries: Index;
  /** The names that the chat has staged. */
  mine: Set<string>;
}

export function entriesOf(name: string, staged: Staged[], size = 0): IndexEntry[] {
  return staged.map(({ oid, mode, stage }) => ({ name, oid, mode, stage, size, modifiedAt: 0 }));
}

/** An index that has not changed is the same object each time, and is never written to. */
const digests = new WeakMap<Index, Digest>();

function digestOf(entries: Index): Digest {
  const known = digests.get(entries);
  if (known) return known;
  const digest: Digest = { files: new Map(), unmerged: [], byDirectory: new Map([['', []]]) };
  for (const [name, [entry]] of entries) {
    if (!entry) continue;
    if (entry.stage) digest.unmerged.push(name);
    else if (!entry.intended) digest.files.set(name, entry);
    for (let above = directoryOf(name); !digest.byDirectory.has(above); above = directoryOf(above))
      digest.byDirectory.set(above, []);
    digest.byDirectory.get(directoryOf(name))?.push(entry);
  }
  digests.set(entries, digest);
  return digest;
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
  return { own, writtenAt, entries, mine: new Set(mine.map(({ name }) => name)), ...digestOf(entries) };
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
