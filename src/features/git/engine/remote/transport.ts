import { readCommit } from '@/features/git/engine/history';
import type { Repository } from '@/features/git/engine/repository';
import { parseTree, SUBMODULE, TREE, type Commit } from '@/features/git/engine/store/formats';

export interface RemoteRef {
  oid: string;
  /** What a tag stands for, where the host says so. */
  peeled?: string;
}

export interface Update {
  ref: string;
  from: string | null;
  to: string;
  /** Those that the remote lacks, oldest first. */
  commits: Commit[];
}

/** A way to a remote repository: git's own protocol, or GitHub's REST API. */
export interface Transport {
  /** By name. It may have more than those that start with one of `prefixes`. */
  refs: (use: 'fetch' | 'push', prefixes: string[]) => Promise<Map<string, RemoteRef>>;
  /** Brings what these refs lead to into the repository, to be published. */
  fetch: (wanted: [name: string, oid: string][]) => Promise<void>;
  push: (update: Update) => Promise<void>;
}

/** The trees and blobs of a commit that neither its parents nor `seen` have, each tree after what it holds. */
export async function newObjectsOf(
  repository: Repository,
  commit: Commit,
  seen: Set<string>,
): Promise<string[]> {
  const { objects } = repository;
  const found: string[] = [];
  async function visit(oid: string, bases: string[]): Promise<void> {
    if (bases.includes(oid) || seen.has(oid)) return;
    seen.add(oid);
    const [own = [], ...others] = await Promise.all(
      [oid, ...bases].map(async (one) => parseTree((await objects.read(one)).content)),
    );
    const earlier = Map.groupBy(others.flat(), ({ name }) => name);
    for (const entry of own) {
      const before = (earlier.get(entry.name) ?? [])
        .filter(({ mode }) => (mode === TREE) === (entry.mode === TREE))
        .map((one) => one.oid);
      if (entry.mode === TREE) await visit(entry.oid, before);
      else if (
        entry.mode !== SUBMODULE &&
        !before.includes(entry.oid) &&
        !seen.has(entry.oid) &&
        seen.add(entry.oid)
      )
        found.push(entry.oid);
    }
    found.push(oid);
  }
  await visit(
    commit.tree,
    await Promise.all(commit.parents.map(async (oid) => (await readCommit(repository, oid)).tree)),
  );
  return found;
}
