import './buffer-global';
import {
  Errors,
  expandOid,
  readBlob,
  readCommit,
  readTree,
  resolveRef,
  type ReadCommitResult,
} from 'isomorphic-git';
import type { Bytes } from '@/base/entries';
import { SUBMODULE, type Blob } from './index-file';
import { gitError, type Repository } from './repository';

export type Commit = ReadCommitResult;

/** One side of a comparison. `bytes` are given for a file that git has not stored. */
export type Side = Blob & { bytes?: Bytes };

export interface Difference {
  name: string;
  before?: Side;
  after?: Side;
}

const absentAsNull = (error: unknown): null => {
  if (error instanceof Errors.NotFoundError) return null;
  throw error;
};

/** Null before the first commit. */
export function headOf({ git }: Repository): Promise<string | null> {
  return resolveRef({ ...git, ref: 'HEAD' }).catch(absentAsNull);
}

/** Null when HEAD is detached. */
export async function branchOf({ text }: Repository): Promise<string | null> {
  return /^ref: refs\/heads\/(.+)/.exec((await text('HEAD')) ?? '')?.[1] ?? null;
}

export function isRefName(name: string): boolean {
  return name !== '' && !/[\p{Cc} ~^:?*[\\]|\.\.|@\{|^[-/]|\/\/|(^|\/)\.|(\.lock|[./])$|\.lock\//u.test(name);
}

/** A branch, a tag or a commit's id, with any `~n` and `^n` after it. */
export async function commitAt({ git }: Repository, revision: string): Promise<Commit> {
  const [, written = '', steps = ''] = /^(.*?)((?:[~^]\d*)*)$/s.exec(revision) ?? [];
  const ref = written === '@' ? 'HEAD' : written;
  const unknown = gitError(`There is no commit named "${revision}".`);
  // A name is looked up as a file in .git, so only those of refs are tried.
  const candidates = /^[A-Z_]*HEAD$|^refs\//.test(ref)
    ? [ref]
    : ['tags', 'heads', 'remotes'].map((kind) => `refs/${kind}/${ref}`);
  let oid: string | null = null;
  for (const candidate of isRefName(ref) ? candidates : [])
    oid ??= await resolveRef({ ...git, ref: candidate }).catch(absentAsNull);
  if (/^[\da-f]{4,40}$/i.test(ref))
    oid ??= await expandOid({ ...git, oid: ref.toLowerCase() }).catch(absentAsNull);
  let commit = oid ? await readCommit({ ...git, oid }).catch(absentAsNull) : null;
  for (const [, sign, digits] of steps.matchAll(/([~^])(\d*)/g)) {
    const count = Number(digits || 1);
    for (let step = 0; commit && step < (sign === '~' ? count : Math.min(count, 1)); step++) {
      const parent: string | undefined = commit.commit.parent[sign === '~' ? 0 : count - 1];
      commit = parent ? await readCommit({ ...git, oid: parent }).catch(absentAsNull) : null;
    }
  }
  if (!commit) throw unknown;
  return commit;
}

export async function contentOf({ git }: Repository, side: Side): Promise<Bytes> {
  if (side.mode === SUBMODULE) return new TextEncoder().encode(`Subproject commit ${side.oid}\n`);
  return side.bytes ?? new Uint8Array((await readBlob({ ...git, oid: side.oid })).blob);
}

export function byName(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : 1;
}

/** The files that differ between two commits or trees. Directories that are the same are not read. */
export async function compareTrees(
  repository: Repository,
  from?: string | null,
  to?: string | null,
  prefix = '',
): Promise<Difference[]> {
  if (from === to) return [];
  const [before, after] = await Promise.all(
    [from, to].map(
      async (oid) =>
        new Map(
          (oid ? (await readTree({ ...repository.git, oid })).tree : []).map((entry) => [entry.path, entry]),
        ),
    ),
  );
  const found = [...new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])])].map(async (name) => {
    const sides = [before?.get(name), after?.get(name)];
    const [oldTree, newTree] = sides.map((entry) => (entry?.type === 'tree' ? entry.oid : undefined));
    const [old, now] = sides.map((entry) =>
      entry && entry.type !== 'tree' ? { oid: entry.oid, mode: parseInt(entry.mode, 8) } : undefined,
    );
    const below = await compareTrees(repository, oldTree, newTree, `${prefix}${name}/`);
    return old?.oid === now?.oid && old?.mode === now?.mode
      ? below
      : [{ name: prefix + name, before: old, after: now }, ...below];
  });
  return (await Promise.all(found)).flat().sort(byName);
}

/** An id names its content, so this cannot go stale. Reading a commit's trees means loading its whole pack. */
let lastListed: { commit: string | null; files: Difference[] } | undefined;

export async function filesAt(repository: Repository, commit: string | null): Promise<Map<string, Side>> {
  const files =
    lastListed?.commit === commit ? lastListed.files : await compareTrees(repository, null, commit);
  lastListed = { commit, files };
  return new Map(files.map(({ name, after }) => [name, after as Side]));
}

export function compareFiles(before: Map<string, Side>, after: Map<string, Side>): Difference[] {
  const differences: Difference[] = [];
  for (const [name, old] of before) {
    const now = after.get(name);
    if (old.oid !== now?.oid || old.mode !== now.mode) differences.push({ name, before: old, after: now });
  }
  for (const [name, now] of after) if (!before.has(name)) differences.push({ name, after: now });
  return differences.sort(byName);
}

/** The commits of `revision`, or of a range `a..b`, newest first. A shallow clone simply ends. */
export async function* commitsOf(repository: Repository, revision: string): AsyncGenerator<Commit> {
  const [end = '', start] = revision.split('..').toReversed();
  const hidden = new Set<string>();
  const seen = new Set<string>();
  const queue = [await commitAt(repository, end || 'HEAD')];
  if (start !== undefined) {
    queue.unshift(await commitAt(repository, start || 'HEAD'));
    hidden.add(queue[0]?.oid ?? '');
  }
  while (queue.some(({ oid }) => !hidden.has(oid))) {
    const next = queue
      .sort((a, b) => b.commit.committer.timestamp - a.commit.committer.timestamp)
      .shift() as Commit;
    if (!hidden.has(next.oid)) yield next;
    for (const oid of next.commit.parent) {
      if (hidden.has(next.oid)) hidden.add(oid);
      const parent = seen.has(oid) ? null : await readCommit({ ...repository.git, oid }).catch(absentAsNull);
      seen.add(oid);
      if (parent) queue.push(parent);
    }
  }
}
