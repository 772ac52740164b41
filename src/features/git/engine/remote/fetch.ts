import type { Context } from '@/core/operations/operation';
import type { GitEffect, GitResult } from '@/features/git/contract';
import { gitError } from '@/features/git/engine/errors';
import {
  lines,
  openRepository,
  personOf,
  printed,
  type Place,
  type Repository,
} from '@/features/git/engine/repository';
import { isAncestor, remotesOf, upstreamOf } from '@/features/git/engine/revisions';
import { publish } from '@/features/git/engine/settle/publish';
import { assertWritable } from '@/features/git/engine/settle/settle';
import { short } from '@/features/git/engine/store/formats';
import { HEADS, isRefName, shortRef } from '@/features/git/engine/store/refs';
import { parseOptions } from '@/sandbox/shell/program';
import { gitHubRest } from './github';
import { connect, openRemote, type Connection, type Remote } from './remote';
import { smartHttp } from './smart-http';
import type { Transport } from './transport';

const TAGS = 'refs/tags/';

export function transportOf(repository: Repository, connection: Connection): Transport {
  return (connection.address.kind === 'github' ? gitHubRest : smartHttp)(repository, connection);
}

interface Request {
  /** By default, all that the remote's config names. */
  branches: string[];
  prunes: boolean;
  tags: 'all' | 'followed' | 'none';
}

/** Stores the objects before any ref names them. */
async function download(
  repository: Repository,
  transport: Transport,
  refs: [string, string][],
): Promise<void> {
  const { objects, files } = repository;
  const missing: typeof refs = [];
  for (const ref of refs) if (!(await objects.exists(ref[1]))) missing.push(ref);
  if (missing.length === 0) return;
  await transport.fetch(missing);
  await publish(repository);
  files.written.clear();
  objects.invalidatePacks();
  for (const [, oid] of missing) await objects.read(oid);
}

async function fetchFrom(
  repository: Repository,
  remote: Remote,
  request: Request,
  context: Context<'keys'>,
): Promise<string[]> {
  const { refs, objects, config } = repository;
  const transport = transportOf(repository, await connect(context, remote));
  const only = /^\+?refs\/heads\/([^*:]+):/.exec(config.get(`remote.${remote.name}.fetch`) ?? '')?.[1];
  const branches = request.branches.length > 0 ? request.branches : only ? [only] : [];
  const prefixes = branches.length > 0 ? branches.map((name) => HEADS + name) : [HEADS];
  const offered = await transport.refs('fetch', request.tags === 'all' ? [...prefixes, TAGS] : prefixes);
  const absent = branches.find((name) => !offered.has(HEADS + name));
  if (absent) throw gitError(`couldn't find remote ref ${absent}`);
  const said: string[] = [];
  const usable = [...offered].filter(
    ([name]) =>
      isRefName(name) &&
      !(/["<>|]/.test(name) && said.push(` ! ${shortRef(name)} has a name that a browser cannot write`)),
  );
  const heads = usable.filter(([name]) =>
    branches.length > 0 ? prefixes.includes(name) : name.startsWith(HEADS),
  );
  await download(
    repository,
    transport,
    heads.map(([name, { oid }]) => [name, oid]),
  );

  const tags: [string, string][] = [];
  for (const [name, { oid, peeled = oid }] of request.tags === 'none' ? [] : usable) {
    const isWanted =
      name.startsWith(TAGS) &&
      (request.tags === 'all' || (request.branches.length === 0 && (await objects.exists(peeled))));
    if (isWanted && !(await refs.resolve(name))) tags.push([name, oid]);
  }
  await download(repository, transport, tags);

  const [tracking, by] = [`refs/remotes/${remote.name}/`, personOf(repository, 'COMMITTER')];
  for (const { name } of request.prunes && branches.length === 0 ? await refs.listRefs(tracking) : []) {
    if (name === `${tracking}HEAD` || offered.has(name.replace(tracking, HEADS))) continue;
    await refs.deleteRef(name);
    repository.files.write(`logs/${name}`, null);
    said.push(` - [deleted]         (none) -> ${shortRef(name)}`);
  }
  for (const [name, oid] of [...heads.map(([head, ref]) => [head, ref.oid] as const), ...tags]) {
    const own = name.startsWith(HEADS) ? tracking + shortRef(name) : name;
    const before = await refs.resolve(own);
    if (before === oid) continue;
    const kind = !before
      ? `* [new ${own === name ? 'tag' : 'branch'}]`
      : (await isAncestor(repository, before, oid))
        ? `  ${short(before)}..${short(oid)}`
        : `+ ${short(before)}...${short(oid)}`;
    await refs.move(own, oid, by, `fetch ${remote.name}`);
    said.push(` ${kind.padEnd(19)} ${shortRef(name)} -> ${shortRef(own)}`);
  }
  const followed = (await upstreamOf(repository, await refs.branch()))?.replace(tracking, HEADS);
  const merged = request.branches.length > 0 ? prefixes : [followed];
  const rows = heads
    .toSorted(([a], [b]) => Number(merged.includes(b)) - Number(merged.includes(a)))
    .map(
      ([name, { oid }]) =>
        `${oid}\t${merged.includes(name) ? '' : 'not-for-merge'}\tbranch '${shortRef(name)}' of ${remote.url}`,
    );
  repository.files.write('FETCH_HEAD', lines(rows));
  await publish(repository);
  return said.length > 0 ? [`From ${remote.url}`, ...said] : [];
}

/** It asks before it contacts the host. It moves only the refs that stand for the remote's, and so is safe to repeat. */
export async function fetchCommand(
  args: string[],
  place: Place,
  context: Context<'keys'>,
): Promise<GitResult> {
  const { has, operands } = parseOptions(args, 'all p|prune t|tags n|no-tags q|quiet v|verbose');
  const [name, ...branches] = operands;
  if (branches.some((one) => !isRefName(one)))
    throw gitError('git fetch takes only names of branches here, and no refspec.');
  const open = (): Promise<Repository> => openRepository(context, { ...place, ignoresRehearsal: true });
  const first = await open();
  await assertWritable(first);
  const remotes = await Promise.all(
    (has('all') ? remotesOf(first) : [name]).map((one) => openRemote(first, one, 'fetch')),
  );
  const input: GitEffect = {
    command: ['git fetch', ...args].join(' '),
    moves: [],
    source: remotes.map(({ url }) => url).join('\n'),
  };
  if (context.settings.policies.git_fetch !== 'allow') context.confirm({ name: 'git_fetch', input });
  const request = {
    branches: branches.map(shortRef),
    prunes: has('p'),
    tags: has('t') ? 'all' : has('n') ? 'none' : 'followed',
  } as const;
  const said: string[] = [];
  for (const remote of remotes) {
    const repository = await open();
    const earlier = new Set(repository.session.made.keys());
    try {
      said.push(...(await fetchFrom(repository, remote, request, context)));
    } finally {
      // What was fetched is no commit of this call's.
      for (const oid of repository.session.made.keys())
        if (!earlier.has(oid)) repository.session.made.delete(oid);
    }
  }
  return { ...printed('', has('q') ? '' : lines(said)), changed: [] };
}
