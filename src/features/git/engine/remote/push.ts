import { DeskhandError, toFailure } from '@/base/errors';
import type { Context } from '@/core/operations/operation';
import type { GitEffect, GitResult, PushEffect } from '@/features/git/contract';
import { gitError } from '@/features/git/engine/errors';
import { compareTrees, peel } from '@/features/git/engine/history';
import {
  isHidden,
  lines,
  openRepository,
  personOf,
  printed,
  type Place,
  type Repository,
} from '@/features/git/engine/repository';
import { commitAt, commitsIn, fullRefOf, isAncestor, tipsOf } from '@/features/git/engine/revisions';
import { fingerprintOf, labelOf, timeless } from '@/features/git/engine/settle/moves';
import { publish } from '@/features/git/engine/settle/publish';
import { assertWritable, questionFor, rehearse } from '@/features/git/engine/settle/settle';
import { short, type Commit } from '@/features/git/engine/store/formats';
import { HEADS, isRefName, shortRef } from '@/features/git/engine/store/refs';
import { parseOptions } from '@/sandbox/shell/program';
import { transportOf } from './fetch';
import { badToken, connect, movedBranch, openRemote, type Connection, type Remote } from './remote';

const LISTED = 50;
const MAX_COMMITS = 1000;

export interface Push {
  remote: Remote;
  ref: string;
  to: string;
  /** Those that the remote is not known to have, each after its parents. No other is ever sent. */
  commits: Commit[];
}

function parentsFirst(commits: Commit[]): Commit[] {
  const [left, ordered] = [new Map(commits.map((commit) => [commit.oid, commit])), [] as Commit[]];
  function visit(oid: string): void {
    const commit = left.get(oid);
    if (!commit || !left.delete(oid)) return;
    commit.parents.forEach(visit);
    ordered.push(commit);
  }
  for (const { oid } of commits.toReversed()) visit(oid);
  return ordered;
}

export async function branchPrefixOf({
  context: { hooks, db },
  chatId,
}: Repository): Promise<string | undefined> {
  return (await Promise.all(hooks.map(async (hook) => hook.branchPrefix?.(db, chatId)))).find(Boolean);
}

/** Works it out from what the repository knows of the remote, so nothing is sent before the user has seen it. */
export async function planPush(
  repository: Repository,
  remote: Remote,
  ref: string,
  to: string,
): Promise<Push> {
  const { context, chatId } = repository;
  if (!isRefName(ref) || !/^refs\/(heads|tags)\/(?!HEAD$)/.test(ref))
    throw gitError(`'${ref}' is no name for a branch or a tag.`);
  const prefix = await branchPrefixOf(repository);
  if (prefix && !ref.startsWith(HEADS + prefix))
    throw gitError(`A scheduled run may push only a branch of its own, named ${prefix}…`);
  const isOwn = !prefix || (await context.db.pushedBranches.get(chatId))?.branch === shortRef(ref);
  if (!isOwn && (await repository.refs.resolve(`refs/remotes/${remote.name}/${shortRef(ref)}`)))
    throw gitError(`A scheduled run may push only a branch of its own, and ${shortRef(ref)} exists already.`);
  const commits = await commitsIn(repository, {
    from: [await peel(repository, to)],
    not: await tipsOf(repository, `refs/remotes/${remote.name}`),
  });
  if (commits.length > MAX_COMMITS)
    throw gitError(
      `That would push ${commits.length} commits, and the limit is ${MAX_COMMITS}. Fetch first, or use a terminal.`,
    );
  return { remote, ref, to, commits: parentsFirst(commits) };
}

export async function describePush(
  repository: Repository,
  { remote, ref, commits }: Push,
): Promise<PushEffect> {
  const secrets = new Set<string>();
  for (const { oid, parents } of commits.filter((commit) => commit.parents.length < 2))
    for (const { name, after } of await compareTrees(repository, [parents[0], oid]))
      if (after && isHidden(repository, name)) secrets.add(name);
  const labels = await Promise.all(
    commits
      .slice(-LISTED)
      .toReversed()
      .map(({ oid }) => labelOf(repository, oid)),
  );
  return { url: remote.url, ref, commits: labels, count: commits.length, secrets: [...secrets] };
}

export async function connectToWrite(context: Context<'keys'>, remote: Remote): Promise<Connection> {
  const connection = await connect(context, remote);
  if (remote.kind !== 'git' && !connection.hasToken) throw badToken(new URL(remote.url).origin, false);
  return connection;
}

function noteTracking(repository: Repository, { remote, ref, to }: Push): Promise<void> | undefined {
  if (!ref.startsWith(HEADS)) return undefined;
  return repository.refs.move(
    `refs/remotes/${remote.name}/${shortRef(ref)}`,
    to,
    personOf(repository, 'COMMITTER'),
    'update by push',
  );
}

/** Returns where the remote's ref was. What the command has done to `.git` is published only once the host has taken it. */
export async function sendPush(
  repository: Repository,
  push: Push,
  connection: Connection,
): Promise<string | null> {
  const { ref, to, remote } = push;
  const { context, chatId, folderId } = repository;
  const transport = transportOf(repository, connection);
  const from = (await transport.refs('push', [ref])).get(ref)?.oid ?? null;
  if (from !== to) {
    if (from && !ref.startsWith(HEADS))
      throw gitError(`The remote has another tag ${shortRef(ref)} already.`);
    if (from && !((await repository.objects.exists(from)) && (await isAncestor(repository, from, to))))
      throw movedBranch(shortRef(ref));
    await transport.push({ ref, from, to, commits: push.commits });
  }
  try {
    const branch = shortRef(ref);
    const earlier = await context.db.pushedBranches.get(chatId);
    const kept = earlier?.url === remote.url && earlier.branch === branch ? earlier : undefined;
    if (ref.startsWith(HEADS) && remote.kind !== 'git' && kept?.oid !== to)
      await context.db.pushedBranches.put({
        files: [],
        ...kept,
        chatId,
        folderId,
        url: remote.url,
        branch,
        oid: to,
        pushedAt: context.now(),
        ci: undefined,
      });
    await noteTracking(repository, push);
    await publish(repository);
  } catch (error) {
    throw new DeskhandError(
      'outcome_unknown',
      `${shortRef(ref)} was pushed, but that could not be noted here. Fetch to catch up. ${toFailure(error).message}`,
    );
  }
  return from;
}

async function refsOf(repository: Repository, refspec: string): Promise<[ref: string, to: string]> {
  const [source = '', target] = refspec.split(':');
  if (source.startsWith('+')) throw gitError('A push is never forced here.');
  if (!source) throw gitError('A push deletes nothing here.');
  const named = await fullRefOf(repository, source);
  const branch = await repository.refs.branch();
  const own = named === 'HEAD' ? branch && HEADS + branch : named;
  const to = (named && (await repository.refs.resolve(named))) ?? (await commitAt(repository, source)).oid;
  const ref = target
    ? target.startsWith('refs/')
      ? target
      : (own?.startsWith('refs/tags/') ? 'refs/tags/' : HEADS) + target
    : own;
  if (!ref) throw gitError(`Name the branch to push to, as in ${source}:name.`);
  return [ref, to];
}

export async function pushCommand(
  args: string[],
  place: Place,
  context: Context<'keys'>,
): Promise<GitResult> {
  if (args.some((arg) => /^(--force|--mirror|-[uq]*f)/.test(arg)))
    throw gitError('A push is never forced here.');
  const { has, operands } = parseOptions(args, 'u|set-upstream q|quiet v|verbose no-verify');
  const [name, refspec = 'HEAD', extra] = operands;
  if (extra) throw gitError('git push takes one branch or tag at a time here.');
  const repository = await openRepository(context, place);
  await assertWritable(repository);
  const remote = await openRemote(repository, name, 'push');
  const connection = await connectToWrite(context, remote);
  const push = await planPush(repository, remote, ...(await refsOf(repository, refspec)));
  const { ref, to } = push;
  const input: GitEffect = {
    command: ['git push', ...args].join(' '),
    moves: [],
    push: await describePush(repository, push),
    fingerprint: await fingerprintOf(timeless(repository, to)),
  };
  const question = questionFor(repository, { name: 'git_push', input });
  if (question) {
    await noteTracking(repository, push);
    rehearse(repository, question, { ...printed(), changed: [] });
  }
  const from = await sendPush(repository, push, connection);
  const kind = from
    ? `  ${short(from)}..${short(to)}`
    : `* [new ${ref.startsWith(HEADS) ? 'branch' : 'tag'}]`;
  const said =
    from === to
      ? ['Everything up-to-date']
      : [`To ${remote.url}`, ` ${kind.padEnd(19)} ${refspec.split(':')[0]} -> ${shortRef(ref)}`];
  if (has('u') && !repository.config.has(`branch.${shortRef(ref)}.merge`))
    said.push(
      `A browser may not write .git/config. For a terminal, the upstream is set by: git branch -u ${remote.name}/${shortRef(ref)}`,
    );
  return { ...printed('', has('q') ? '' : lines(said)), changed: [], isLasting: true };
}
