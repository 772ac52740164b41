import { Buffer } from 'buffer';
import { LRUCache } from 'lru-cache';
import { gitError } from './errors';
import type { Repository } from './repository';
import {
  formatTree,
  parseCommit,
  parseHeaded,
  parseTree,
  SUBMODULE,
  TREE,
  type Commit,
  type Stored,
  type TreeEntry,
} from './store/formats';
import { encode } from './store/git-files';

/** One side of a comparison. `bytes` are given for a working file, which git may not have stored. */
export interface Side extends Stored {
  bytes?: Uint8Array;
  /** The filter that git would send the file through, which cannot run here. */
  filter?: string;
}

export interface Difference {
  name: string;
  before?: Side;
  after?: Side;
}

export type Files = Map<string, Side>;

/** In git's order, which is that of their bytes. */
export function compareNames(a: string, b: string): number {
  return /[\uD800-\uFFFF]/.test(a + b)
    ? Buffer.from(a).compare(Buffer.from(b))
    : Number(a > b) - Number(a < b);
}

export const byName = (a: { name: string }, b: { name: string }): number => compareNames(a.name, b.name);

export const isSame = (a?: Stored | null, b?: Stored | null): boolean =>
  a?.oid === b?.oid && a?.mode === b?.mode;

/** What a tag, or a tag of a tag, stands for. */
export async function peel(repository: Repository, oid: string): Promise<string> {
  const { type, content } = await repository.objects.read(oid);
  return type === 'tag' ? peel(repository, parseHeaded(content).all('object')[0] ?? '') : oid;
}

/** At the edge of a shallow clone, a commit has no parents. */
export async function readCommit(repository: Repository, oid: string): Promise<Commit> {
  const { type, content } = await repository.objects.read(oid);
  if (type === 'tag') return readCommit(repository, await peel(repository, oid));
  if (type !== 'commit') throw gitError(`${oid} is a ${type}, not a commit.`);
  const commit = parseCommit(oid, content);
  return (await repository.files.text('shallow'))?.includes(oid) ? { ...commit, parents: [] } : commit;
}

/** Of a tree or a commit. */
export async function readTree(repository: Repository, oid?: string | null): Promise<TreeEntry[]> {
  if (!oid) return [];
  const { type, content } = await repository.objects.read(oid);
  return type === 'tree'
    ? parseTree(content)
    : readTree(repository, (await readCommit(repository, oid)).tree);
}

/** A walk through history meets the same trees again and again. An id names its content, so this cannot go stale. */
const parsed = new LRUCache<string, Map<string, Stored>>({
  maxSize: 100_000,
  sizeCalculation: ({ size }) => size + 1,
});

async function namesIn(repository: Repository, oid: string): Promise<Map<string, Stored>> {
  const names =
    parsed.get(oid) ??
    new Map((await readTree(repository, oid)).map(({ name, oid: own, mode }) => [name, { oid: own, mode }]));
  parsed.set(oid, names);
  return names;
}

export async function entryAt(
  repository: Repository,
  commit: string,
  name: string,
): Promise<Stored | undefined> {
  return entryIn(repository, (await readCommit(repository, commit)).tree, name);
}

export async function entryIn(
  repository: Repository,
  tree: string,
  name: string,
): Promise<Stored | undefined> {
  let entry: Stored | undefined = { oid: tree, mode: TREE };
  for (const part of name.split('/').filter(Boolean)) {
    entry = entry?.mode === TREE ? (await namesIn(repository, entry.oid)).get(part) : undefined;
  }
  return entry;
}

export async function contentOf({ objects }: Repository, side: Side): Promise<Uint8Array> {
  if (side.mode === SUBMODULE) return encode(`Subproject commit ${side.oid}\n`);
  return side.bytes ?? (await objects.read(side.oid)).content;
}

/** The files that differ between two commits or trees. Directories that are the same, or not `entered`, are not read. */
export async function compareTrees(
  repository: Repository,
  [from, to]: (string | null | undefined)[],
  entered: (directory: string) => boolean = () => true,
  prefix = '',
): Promise<Difference[]> {
  if (from === to) return [];
  const [before, after] = await Promise.all(
    [from, to].map(async (oid) => (oid ? namesIn(repository, oid) : undefined)),
  );
  const differences: Difference[] = [];
  const below: Promise<Difference[]>[] = [];
  for (const name of new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])])) {
    const sides = [before?.get(name), after?.get(name)];
    if (isSame(sides[0], sides[1])) continue;
    const trees = sides.map((entry) => (entry?.mode === TREE ? entry.oid : undefined));
    const [old, now] = sides.map((entry) =>
      entry && entry.mode !== TREE ? { oid: entry.oid, mode: entry.mode } : undefined,
    );
    if (old || now) differences.push({ name: prefix + name, before: old, after: now });
    if (trees.some(Boolean) && entered(prefix + name))
      below.push(compareTrees(repository, trees, entered, `${prefix}${name}/`));
  }
  const all = [differences, ...(await Promise.all(below))].flat();
  return prefix ? all : all.sort(byName);
}

/** An id names its content, so this cannot go stale. */
let lastListed: { commit: string | null; files: Files } | undefined;

export async function filesAt(
  repository: Repository,
  commit: string | null,
): Promise<ReadonlyMap<string, Side>> {
  if (lastListed?.commit === commit) return lastListed.files;
  const found = await compareTrees(repository, [null, commit]);
  lastListed = { commit, files: new Map(found.map(({ name, after }) => [name, after as Side])) };
  return lastListed.files;
}

export function compareFiles(
  before: ReadonlyMap<string, Side>,
  after: ReadonlyMap<string, Side>,
): Difference[] {
  const differences: Difference[] = [];
  for (const [name, old] of before) {
    const now = after.get(name);
    if (!isSame(old, now)) differences.push({ name, before: old, after: now });
  }
  for (const [name, now] of after) if (!before.has(name)) differences.push({ name, after: now });
  return differences.sort(byName);
}

/** The tree of `base` with `files` changed. Null if nothing is left in it. */
export async function treeWith(
  repository: Repository,
  base: string | null | undefined,
  files: [name: string, side?: Stored][],
): Promise<string | null> {
  const inside = await readTree(repository, base);
  // Names that are no UTF-8 can read alike, so they are kept apart by their bytes.
  const entries = new Map(
    inside.map((entry) => [
      entry.name.includes('\uFFFD') ? `/${entry.rawName?.toString('hex')}` : entry.name,
      entry,
    ]),
  );
  const nested = new Map<string, typeof files>();
  for (const [path, side] of files) {
    const [name = '', ...rest] = path.split('/');
    if (rest.length === 0 && !side && entries.get(name)?.mode !== TREE) entries.delete(name);
    if (rest.length > 0 && !nested.get(name)?.push([rest.join('/'), side]))
      nested.set(name, [[rest.join('/'), side]]);
  }
  const clash = (name: string): Error =>
    gitError(`${name} turns from a file into a directory, or back. Commit both its old and its new files.`);
  for (const [name, below] of nested) {
    const earlier = entries.get(name);
    const oid = await treeWith(repository, earlier?.mode === TREE ? earlier.oid : null, below);
    if (earlier && earlier.mode !== TREE) {
      if (oid) throw clash(name);
    } else if (oid) entries.set(name, { name, oid, mode: TREE });
    else entries.delete(name);
  }
  for (const [name, side] of files) {
    if (!side || name.includes('/')) continue;
    if (entries.get(name)?.mode === TREE) throw clash(name);
    entries.set(name, { name, oid: side.oid, mode: side.mode });
  }
  return entries.size > 0 ? repository.objects.write('tree', formatTree([...entries.values()])) : null;
}
