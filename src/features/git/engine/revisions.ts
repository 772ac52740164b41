import { gitError } from './errors';
import { entryAt, peel, readCommit } from './history';
import type { Repository } from './repository';
import type { Commit } from './store/formats';
import { HEADS, shortRef } from './store/refs';

/** How many commits a walk goes on after all that is left seems excluded, for clocks that ran behind. */
const SLOP = 5;

export function remotesOf({ config }: Repository): string[] {
  return [...config.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
}

/** The remote that a branch pushes to and pulls from. */
export function remoteFor(repository: Repository, branch: string | null): string | undefined {
  const all = remotesOf(repository);
  const wanted = [repository.config.get(`branch.${branch}.remote`), 'origin', all.length === 1 && all[0]];
  return all.find((name) => name === wanted.find((one) => one && all.includes(one)));
}

/**
 * The ref that a branch follows. The browser cannot write the config, so a branch for which it names none
 * follows the remote's branch of the same name.
 */
export async function upstreamOf(repository: Repository, branch: string | null): Promise<string | null> {
  const { config, refs } = repository;
  const [remote, merge] = ['remote', 'merge'].map((key) => config.get(`branch.${branch}.${key}`));
  if (branch === null) return null;
  if (remote && merge) return remote === '.' ? merge : `refs/remotes/${remote}/${shortRef(merge)}`;
  const usual = remoteFor(repository, branch);
  return usual && (await refs.resolve(`refs/remotes/${usual}/${branch}`))
    ? `refs/remotes/${usual}/${branch}`
    : null;
}

/** The ref that a name stands for, in git's order of preference. */
export async function fullRefOf(repository: Repository, written: string): Promise<string | null> {
  const { refs } = repository;
  const [isUpstream, branch] = /^(.*)@\{(?:u|upstream|push)\}$/i.exec(written) ?? [];
  if (isUpstream) {
    const own = !branch || branch === 'HEAD' ? await refs.branch() : branch;
    const upstream = await upstreamOf(repository, own);
    if (upstream) return upstream;
    throw gitError(`no upstream configured for branch '${own ?? 'HEAD'}'`);
  }
  const name = written === '@' ? 'HEAD' : written;
  const places = ['', 'refs/', 'refs/tags/', HEADS, 'refs/remotes/'].map((place) => place + name);
  for (const ref of [...places, `refs/remotes/${name}/HEAD`]) if (await refs.resolve(ref)) return ref;
  return null;
}

async function startOf(repository: Repository, written: string): Promise<string | null> {
  const { refs, objects } = repository;
  const [, name, back] = /^(.*)@\{(\d+)\}$/.exec(written) ?? [];
  if (back) {
    const ref = await fullRefOf(repository, name || ((await refs.branch()) ?? 'HEAD'));
    return (await refs.log(ref ?? ''))[Number(back)]?.oid ?? null;
  }
  const ref = await fullRefOf(repository, written);
  if (ref) return refs.resolve(ref);
  const found = /^[\da-f]{4,40}$/i.test(written) ? await objects.findByPrefix(written.toLowerCase()) : [];
  if (found.length > 1) throw gitError(`short object ID ${written} is ambiguous`);
  return found[0] ?? null;
}

/** The object that a revision of gitrevisions(7) names, or null. A path after a colon is from the root. */
export async function resolve(repository: Repository, revision: string): Promise<string | null> {
  const [, start = '', steps = '', path] = /^([^~^:]*)([^:]*)(?::(.*))?$/s.exec(revision) ?? [];
  if (!/^(\^\{(commit|tree)?\}|[~^]\d*)*$/.test(steps)) return null;
  let oid = await startOf(repository, start);
  for (const [, peeled, sign, digits] of steps.matchAll(/\^\{(\w*)\}|([~^])(\d*)/g)) {
    if (!oid) return null;
    let commit: Commit | null = await readCommit(repository, oid);
    const count = sign ? Number(digits || 1) : 0;
    for (let step = 0; commit && step < (sign === '~' ? count : Math.min(count, 1)); step++) {
      const parent: string | undefined = commit.parents[sign === '~' ? 0 : count - 1];
      commit = parent ? await readCommit(repository, parent) : null;
    }
    oid = (peeled === 'tree' ? commit?.tree : commit?.oid) ?? null;
  }
  return oid && path !== undefined ? ((await entryAt(repository, oid, path))?.oid ?? null) : oid;
}

export function unknownRevision(revision: string): Error {
  return gitError(`ambiguous argument '${revision}': unknown revision or path not in the working tree.`);
}

/** Only a commit will do. A bare tree or blob has no path, so nothing could tell whether it is secret. */
export async function commitAt(repository: Repository, revision: string): Promise<Commit> {
  const oid = await resolve(repository, revision);
  if (!oid) throw unknownRevision(revision);
  return readCommit(repository, oid);
}

/** The commits that refs lead to. A tag of a blob or a tree is left out. */
export async function tipsOf(repository: Repository, prefix: string): Promise<string[]> {
  const tips: string[] = [];
  for (const { hash } of await repository.refs.listRefs(prefix)) {
    const oid = await peel(repository, hash);
    if ((await repository.objects.read(oid)).type === 'commit') tips.push(oid);
  }
  return tips;
}

export interface Range {
  from: string[];
  not: string[];
}

/** Keeps the newest last, and of two that are as old, the one that came first. */
function enqueue(queue: Commit[], commit: Commit): void {
  queue.splice(queue.findLastIndex(({ committer }) => committer.time < commit.committer.time) + 1, 0, commit);
}

/** The commits of a range, newest first. `parentsOf` says where to go on from one that is in it. */
export async function* walk(
  repository: Repository,
  { from, not }: Range,
  parentsOf = async (commit: Commit): Promise<string[]> => commit.parents,
): AsyncGenerator<Commit> {
  const [seen, excluded] = [new Map<string, Commit>(), new Set<string>()];
  const [queue, held]: [Commit[], Commit[]] = [[], []];
  function exclude(oids: string[]): void {
    for (let oid = oids.pop(); oid; oid = oids.pop())
      if (!excluded.has(oid) && excluded.add(oid)) oids.push(...(seen.get(oid)?.parents ?? []));
  }
  async function add(oids: string[]): Promise<void> {
    for (const oid of oids) {
      if (seen.has(oid)) continue;
      const commit = await readCommit(repository, oid);
      seen.set(oid, commit);
      if (excluded.has(oid)) exclude([...commit.parents]);
      enqueue(queue, commit);
    }
  }
  exclude([...not]);
  await add([...not, ...from]);
  for (let [next, slop] = [queue.pop(), SLOP]; next && slop > 0; next = queue.pop()) {
    const isIn = !excluded.has(next.oid);
    const parents = isIn ? await parentsOf(next) : next.parents;
    // With anything excluded, a commit can turn out to be so only later.
    if (isIn && not.length > 0) held.push(next);
    else if (isIn) yield next;
    await add(parents);
    const oldest = held.at(-1)?.committer.time ?? Infinity;
    slop = queue.some(({ oid, committer }) => !excluded.has(oid) || committer.time >= oldest)
      ? SLOP
      : slop - 1;
  }
  yield* held.filter(({ oid }) => !excluded.has(oid));
}

export async function commitsIn(repository: Repository, range: Range): Promise<Commit[]> {
  const commits: Commit[] = [];
  for await (const commit of walk(repository, range)) commits.push(commit);
  return commits;
}

export async function isAncestor(repository: Repository, older: string, newer: string): Promise<boolean> {
  return (await commitsIn(repository, { from: [older], not: [newer] })).length === 0;
}

/** The best common ancestors, newest first. */
export async function mergeBases(repository: Repository, a: string, b: string): Promise<string[]> {
  const own = await commitsIn(repository, { from: [a], not: [b] });
  const inside = new Set(own.map(({ oid }) => oid));
  const edge = [...new Set([a, ...own.flatMap(({ parents }) => parents)])].filter((oid) => !inside.has(oid));
  const best: Commit[] = [];
  for (const oid of edge) {
    const not = edge.filter((other) => other !== oid);
    if (not.length === 0 || (await commitsIn(repository, { from: [oid], not })).length > 0)
      enqueue(best, await readCommit(repository, oid));
  }
  return best.map(({ oid }) => oid).toReversed();
}

/** The two ends of `a..b` or `a...b`, and its dots. */
export function splitRange(written: string): [from: string, dots: string, to: string] | null {
  const [, from, dots, to] = /^(.*?)(\.{2,3})(.*)$/s.exec(written) ?? [];
  return dots && (from || to) ? [from || 'HEAD', dots, to || 'HEAD'] : null;
}

export async function rangeOf(repository: Repository, revisions: string[]): Promise<Range> {
  const range: Range = { from: [], not: [] };
  const at = async (revision: string): Promise<string> => (await commitAt(repository, revision)).oid;
  for (const written of revisions) {
    const ends = splitRange(written);
    if (!ends) range[written.startsWith('^') ? 'not' : 'from'].push(await at(written.replace(/^\^/, '')));
    else {
      const [a, b] = [await at(ends[0]), await at(ends[2])];
      range.from.push(...(ends[1] === '..' ? [b] : [a, b]));
      range.not.push(...(ends[1] === '..' ? [a] : await mergeBases(repository, a, b)));
    }
  }
  return range;
}
