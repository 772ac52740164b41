import { Buffer } from 'buffer';
import type { ObjectType } from 'just-git';
import { sleep } from '@/core/models/waiting';
import { gitError } from '@/features/git/engine/errors';
import type { Repository } from '@/features/git/engine/repository';
import {
  formatTree,
  isoDateOf,
  parseHeaded,
  parsePerson,
  parseTree,
  short,
  SUBMODULE,
  TREE,
  type Person,
} from '@/features/git/engine/store/formats';
import { once } from '@/features/git/engine/store/git-files';
import { shortRef } from '@/features/git/engine/store/refs';
import { objectRebuilder, type GitHubCommit, type GitHubPerson, type GitHubTag } from './github-objects';
import { movedBranch, Refusal, type Connection } from './remote';
import { newObjectsOf, type Transport } from './transport';

/** Each object is a request of its own. GitHub allows a token 5,000 in an hour, and 80 that create something in a minute. */
const MAX_FETCHED = 1000;
const PUSHED_IN_A_MINUTE = 75;

interface GitHubTree {
  truncated: boolean;
  tree: { path: string; mode: string; type: string; sha: string }[];
}

const inPath = (ref: string): string =>
  ref
    .replace(/^refs\//, '')
    .split('/')
    .map(encodeURIComponent)
    .join('/');

const personFor = (person: Person): GitHubPerson => ({
  name: person.name,
  email: person.email,
  date: isoDateOf(person),
});

/** GitHub lets a browser use its REST API, and not git's own protocol. Every object is checked by its id, both ways. */
export function gitHubRest(repository: Repository, { json }: Connection): Transport {
  const { objects } = repository;
  const types = new Map<string, string>();
  const rebuilder = objectRebuilder();
  let requests = 0;

  function get<T>(path: string): Promise<T> {
    if (++requests > MAX_FETCHED)
      throw gitError(
        `That takes over ${MAX_FETCHED} requests to GitHub, so nothing was fetched. Name one branch, or fetch in a terminal.`,
      );
    return json<T>(path);
  }

  async function store(type: ObjectType, oid: string, content: Uint8Array): Promise<void> {
    if ((await objects.write(type, content)) !== oid)
      throw gitError(`GitHub's API gave another ${type} than ${short(oid)}. Fetch in a terminal.`);
  }

  /** An object is stored after all that it leads to, so one that is there needs no more looking into. */
  const fetchObject: (key: string) => Promise<void> = once(async (key) => {
    const [type, oid = ''] = key.split(' ');
    if (!/^[\da-f]{40}$/.test(oid)) throw gitError('GitHub named an object that cannot be one.');
    if (await objects.exists(oid)) return;
    if (type === 'blob')
      return store(
        type,
        oid,
        Buffer.from((await get<{ content: string }>(`/git/blobs/${oid}`)).content, 'base64'),
      );
    if (type === 'tree') {
      const { tree } = await get<GitHubTree>(`/git/trees/${oid}`);
      for (const entry of tree) if (entry.type !== 'commit') await fetchObject(`${entry.type} ${entry.sha}`);
      return store(
        type,
        oid,
        formatTree(tree.map(({ path, mode, sha }) => ({ name: path, mode: parseInt(mode, 8), oid: sha }))),
      );
    }
    if (type === 'tag') {
      const tag = await get<GitHubTag>(`/git/tags/${oid}`);
      await fetchObject(`${tag.object.type} ${tag.object.sha}`);
      return store(type, oid, await rebuilder.tag(tag));
    }
    const commit = await get<GitHubCommit>(`/git/commits/${oid}`);
    const content = await rebuilder.commit(commit);
    for (const { sha } of commit.parents) await fetchObject(`commit ${sha}`);
    await fetchObject(`tree ${commit.tree.sha}`);
    return store('commit', oid, content);
  });

  async function create(oid: string, kind: string, body: object): Promise<void> {
    if ((await json<{ sha: string }>(`/git/${kind}s`, body)).sha !== oid)
      throw gitError(
        `GitHub's API made another ${kind} of ${short(oid)}, so no branch was changed. Push in a terminal.`,
      );
  }

  async function send(oid: string): Promise<void> {
    const { type, content } = await objects.read(oid);
    if (type === 'blob')
      return create(oid, type, { content: Buffer.from(content).toString('base64'), encoding: 'base64' });
    if (type === 'tree') {
      const tree = parseTree(content).map(({ name, mode, oid: sha }) => ({
        path: name,
        mode: mode.toString(8).padStart(6, '0'),
        type: mode === TREE ? 'tree' : mode === SUBMODULE ? 'commit' : 'blob',
        sha,
      }));
      return create(oid, type, { tree });
    }
    const { all, message } = parseHeaded(content);
    const by = (role: string): GitHubPerson => personFor(parsePerson(all(role)[0]));
    if (type === 'tag')
      return create(oid, type, {
        tag: all('tag')[0],
        message,
        object: all('object')[0],
        type: all('type')[0],
        tagger: by('tagger'),
      });
    return create(oid, type, {
      message,
      tree: all('tree')[0],
      parents: all('parent'),
      author: by('author'),
      committer: by('committer'),
      signature: all('gpgsig')[0],
    });
  }

  return {
    async refs(_, prefixes) {
      type Listed = { ref: string; object: { sha: string; type: string } }[];
      const all: Listed = [];
      for (const prefix of prefixes) {
        all.push(
          ...(await json<Listed>(`/git/matching-refs/${inPath(prefix)}`).catch((error: unknown) => {
            if (!(error instanceof Refusal && error.status === 409)) throw error;
            throw gitError(
              'The repository on GitHub is empty, and its API cannot fill one. Push the first commit in a terminal.',
            );
          })),
        );
      }
      for (const { object } of all) types.set(object.sha, object.type);
      return new Map(all.map(({ ref, object }) => [ref, { oid: object.sha }]));
    },

    async fetch(wanted) {
      for (const [, oid] of wanted) await fetchObject(`${types.get(oid)} ${oid}`);
    },

    async push({ ref, from, to, commits }) {
      const [seen, oids] = [new Set<string>(), [] as string[]];
      for (const commit of commits) oids.push(...(await newObjectsOf(repository, commit, seen)), commit.oid);
      if ((await objects.read(to)).type === 'tag') oids.push(to);
      for (const [at, oid] of oids.entries()) {
        if (at > 0 && at % PUSHED_IN_A_MINUTE === 0) await sleep(60_000, repository.context.signal);
        await send(oid);
      }
      const moving = from
        ? json(`/git/refs/${inPath(ref)}`, { sha: to, force: false }, { method: 'PATCH', hasEffect: true })
        : json('/git/refs', { ref, sha: to }, { hasEffect: true });
      await moving.catch((error: unknown) => {
        throw error instanceof Refusal && /fast.forward|already exists/i.test(error.message)
          ? movedBranch(shortRef(ref))
          : error;
      });
    },
  };
}
