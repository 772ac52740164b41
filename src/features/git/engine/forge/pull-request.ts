import { DeskhandError, toFailure } from '@/base/errors';
import type { Context } from '@/core/operations/operation';
import { draftOf } from '@/core/workspace/draft/drafts';
import type { FileChange } from '@/core/workspace/records';
import {
  draftKeyOf,
  type GitEffect,
  type PullRequest,
  type PullRequestPlan,
  type PushedBranch,
} from '@/features/git/contract';
import { draftedNames, planCommit, stale, tidy, writeCommit } from '@/features/git/engine/commands/commit';
import { assertNotDenied, gitError } from '@/features/git/engine/errors';
import {
  branchPrefixOf,
  connectToWrite,
  describePush,
  planPush,
  sendPush,
  type Push,
} from '@/features/git/engine/remote/push';
import { openRemote, Refusal, type Connection, type Remote } from '@/features/git/engine/remote/remote';
import { openRepository, personOf, type Repository } from '@/features/git/engine/repository';
import { assertMovable, fingerprintOf, movedBy } from '@/features/git/engine/settle/moves';
import { assertWritable, changesFor } from '@/features/git/engine/settle/settle';
import { short, subjectOf } from '@/features/git/engine/store/formats';
import { HEADS, shortRef } from '@/features/git/engine/store/refs';

export interface PullRequestInput {
  title: string;
  body?: string;
  branch?: string;
  base?: string;
  path?: string;
  /** Refuses unless the plan still has it. */
  fingerprint?: string;
}

interface Planned {
  repository: Repository;
  connection: Connection;
  push: Push;
  base: string;
  /** What the chat has pushed to this branch before. */
  earlier?: PushedBranch;
  /** The names of the draft's files, of all commits to this branch. */
  files: string[];
  changes: FileChange[];
  fingerprint: string;
}

interface ForgePull {
  number: number;
  html_url: string;
  state: string;
  merged_at: string | null;
  head: { ref: string };
  base: { ref: string };
}

export function pullRequestOf({
  number,
  html_url: url,
  state,
  merged_at: mergedAt,
  base,
}: ForgePull): PullRequest {
  return { number, url, base: base.ref, state: mergedAt ? 'merged' : state === 'open' ? 'open' : 'closed' };
}

export const readPullRequest = async ({ json }: Connection, number: number): Promise<PullRequest> =>
  pullRequestOf(await json<ForgePull>(`/pulls/${number}`));

async function defaultBranchOf({ refs }: Repository, { name }: Remote): Promise<string | undefined> {
  const head = await refs.readRef(`refs/remotes/${name}/HEAD`);
  if (head?.type === 'symbolic') return head.target.replace(`refs/remotes/${name}/`, '');
  for (const usual of ['main', 'master'])
    if (await refs.resolve(`refs/remotes/${name}/${usual}`)) return usual;
  return undefined;
}

/** With a draft, it is committed to a branch of its own, in memory. Without one, the current branch is what is proposed. */
async function plan(input: PullRequestInput, context: Context<'keys'>): Promise<Planned> {
  const repository = await openRepository(context, { path: input.path });
  const { refs, chatId } = repository;
  await assertWritable(repository);
  const remote = await openRemote(repository, undefined, 'push');
  const { origin } = new URL(remote.url);
  if (remote.kind === 'git')
    throw new DeskhandError(
      'git_no_forge',
      `Pull requests work on GitHub, Gitea and Forgejo. If ${origin} is one, the user can add it in Settings, under Git.`,
      { origin },
    );
  const connection = await connectToWrite(context, remote);
  const [current, drafted, pushed] = await Promise.all([
    refs.branch(),
    draftedNames(repository),
    context.db.pushedBranches.get(chatId),
  ]);
  const last =
    pushed?.url === remote.url && (pushed.pullRequest?.state ?? 'open') === 'open' ? pushed : undefined;
  const fresh = `${(await branchPrefixOf(repository)) ?? 'deskhand/'}${[...(input.title.toLowerCase().match(/[a-z\d]+/g) ?? []).slice(0, 5), context.callId.slice(-4)].join('-')}`;
  const branch =
    input.branch ?? (drafted.length > 0 ? (last && last.branch !== current ? last.branch : fresh) : current);
  if (!branch) throw gitError('HEAD is detached. Make a branch first.');
  const earlier = last?.branch === branch ? last : undefined;
  const isShared =
    drafted.length > 0 && current && (await refs.resolve(`refs/remotes/${remote.name}/${current}`));
  const base =
    earlier?.pullRequest?.base ??
    input.base ??
    (isShared ? current : await defaultBranchOf(repository, remote));
  if (!base) throw gitError('Name the branch to merge into, as `base`.');
  if (base === branch)
    throw gitError(
      `There is no draft, and ${branch} is the branch to merge into. Commit to another branch first.`,
    );

  let tip = await refs.resolve(HEADS + branch);
  let [changes, fingerprint]: [FileChange[], string] = [[], ''];
  const files = [...new Set([...(earlier?.files ?? []), ...drafted])];
  if (drafted.length > 0) {
    if (branch === current)
      throw gitError(
        `${branch} is checked out, so the draft cannot go there. Apply and commit it, or name another branch.`,
      );
    if (tip && !earlier) throw gitError(`The branch ${branch} exists already. Pick another name.`);
    const commit = await planCommit(repository, { names: files, newBranch: branch }, tip ?? undefined);
    if (commit.differences.length === 0 && !tip)
      throw gitError('There is nothing to propose: the draft is as HEAD, or is ignored.');
    if (commit.differences.length > 0) {
      const message = tidy(`${input.title}\n\n${input.body ?? ''}`);
      tip = await writeCommit(repository, commit, { message });
      await refs.move(
        HEADS + branch,
        tip,
        personOf(repository, 'COMMITTER'),
        `commit: ${subjectOf(message)}`,
      );
      await assertMovable(repository, await movedBy(repository));
    }
    [changes, fingerprint] = [await changesFor(repository, commit.differences), commit.fingerprint];
  }
  if (!tip) throw gitError(`There is no draft, and no branch ${branch}.`);
  const push = await planPush(repository, remote, HEADS + branch, tip);
  const stored = push.commits.filter(({ oid }) => !repository.commit || oid !== tip).map(({ oid }) => oid);
  return {
    repository,
    connection,
    push,
    base,
    earlier,
    files,
    changes,
    fingerprint: await fingerprintOf([remote.url, fingerprint || tip, stored]),
  };
}

/** For the user's own dialog. `branch` is the one to suggest. */
export async function previewPullRequest(
  input: PullRequestInput,
  context: Context<'keys'>,
): Promise<PullRequestPlan> {
  const { repository, push, base, earlier, changes, fingerprint } = await plan(input, context);
  const described = await describePush(
    repository,
    repository.commit ? { ...push, commits: push.commits.slice(0, -1) } : push,
  );
  const isBranchFree = Boolean(repository.commit) && !earlier;
  return {
    push: described,
    branch: shortRef(push.ref),
    isBranchFree,
    base,
    open: earlier?.pullRequest,
    changes,
    fingerprint,
  };
}

async function findOrOpen(
  { json, address }: Connection,
  head: string,
  base: string,
  { title, body = '' }: PullRequestInput,
): Promise<PullRequest> {
  try {
    return pullRequestOf(await json<ForgePull>('/pulls', { title, body, head, base }, { hasEffect: true }));
  } catch (error) {
    if (!(error instanceof Refusal && /already exists/i.test(error.message))) throw error;
    const owner = address.url.split('/').at(-2);
    const found =
      address.kind === 'github'
        ? (await json<ForgePull[]>(`/pulls?${new URLSearchParams({ head: `${owner}:${head}`, base })}`))[0]
        : await json<ForgePull>(
            `/pulls/${encodeURIComponent(base)}/${head.split('/').map(encodeURIComponent).join('/')}`,
          );
    if (!found) throw error;
    return pullRequestOf(found);
  }
}

export async function openPullRequest(
  input: PullRequestInput,
  context: Context<'keys'>,
): Promise<{ text: string; value: PullRequest & { branch: string } }> {
  const { repository, connection, push, base, earlier, files, changes, fingerprint } = await plan(
    input,
    context,
  );
  if (input.fingerprint && input.fingerprint !== fingerprint) throw stale();
  const { chatId, commit } = repository;
  for (const name of commit ? ['git_commit', 'git_push'] : ['git_push']) assertNotDenied(name, context);
  const effect: GitEffect = {
    moves: [],
    push: await describePush(repository, push),
    pullRequest: { title: input.title, body: input.body ?? '', base, number: earlier?.pullRequest?.number },
    fingerprint,
  };
  context.confirm({ name: 'open_pull_request', input: effect, changes });

  const branch = shortRef(push.ref);
  await sendPush(repository, push, connection);
  await context.db.pushedBranches.update(chatId, {
    files,
    draft: draftKeyOf(await draftOf(context.db, chatId)),
  });
  const pullRequest = await (
    earlier?.pullRequest
      ? readPullRequest(connection, earlier.pullRequest.number)
      : findOrOpen(connection, branch, base, input)
  ).catch((error: unknown) => {
    throw gitError(
      `${branch} was pushed, but no pull request is known to be open. ${toFailure(error).message} Trying again pushes nothing twice.`,
    );
  });
  await context.db.pushedBranches.update(chatId, { pullRequest });
  const text = [
    `Pushed ${branch} at ${short(push.to)}. Pull request #${pullRequest.number} into ${pullRequest.base} is ${pullRequest.state}: ${pullRequest.url}`,
    commit && 'The draft stays as it is. To push a fix, change it and call this again.',
    'get_ci_status tells how its CI goes.',
  ];
  return { text: text.filter(Boolean).join('\n'), value: { ...pullRequest, branch } };
}
