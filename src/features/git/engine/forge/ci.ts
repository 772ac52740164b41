import { DeskhandError, hasCode, toFailure } from '@/base/errors';
import { clip } from '@/base/text';
import { rootChatId } from '@/core/chat/family';
import { sleep } from '@/core/models/waiting';
import type { Context } from '@/core/operations/operation';
import { ciStateOf, type CiCheck, type PushedBranch } from '@/features/git/contract';
import { gitError } from '@/features/git/engine/errors';
import { addressOf, connect, Refusal, type Connection } from '@/features/git/engine/remote/remote';
import { short } from '@/features/git/engine/store/formats';
import { decode } from '@/features/git/engine/store/git-files';
import { readPullRequest } from './pull-request';

const PAGE = 50;
const MAX_PAGES = 10;
const POLL_MS = 10_000;
const EXPLAINED = 5;
const LOG_LENGTH = 6000;

interface Status {
  context: string;
  /** GitHub's name for it, and Gitea's. */
  state?: string;
  status?: string;
  description: string | null;
  target_url: string | null;
}

/** A check run of GitHub, or a job of GitHub's or Gitea's Actions. */
interface Job {
  id: number;
  name: string;
  status: string;
  conclusion: string | null;
  html_url: string | null;
  output?: { title: string | null; summary: string | null; text: string | null; annotations_count: number };
  app?: { slug?: string } | null;
}

interface Found extends CiCheck {
  job?: Job;
}

const withoutJob = ({ name, state, summary, url }: Found): CiCheck => ({ name, state, summary, url });

const STATES: Record<string, CiCheck['state']> = {
  success: 'passed',
  neutral: 'passed',
  warning: 'passed',
  skipped: 'skipped',
  pending: 'running',
};

async function allOf<T>({ json, address }: Connection, path: string, key: string): Promise<T[]> {
  const all: T[] = [];
  for (let page = 1; page <= MAX_PAGES; page++) {
    const query = `${path.includes('?') ? '&' : '?'}${address.kind === 'github' ? 'per_page' : 'limit'}=${PAGE}&page=${page}`;
    const found = (await json<Record<string, T[] | null>>(path + query))[key] ?? [];
    if (all.push(...found) < page * PAGE) return all;
  }
  throw gitError(`The commit has over ${PAGE * MAX_PAGES} checks. See them on the forge.`);
}

/** The jobs of the newest run of each workflow. */
async function jobsOf(connection: Connection, oid: string): Promise<Job[]> {
  const runs = await allOf<{ id: number; path: string; event: string }>(
    connection,
    `/actions/runs?head_sha=${oid}`,
    'workflow_runs',
  );
  const newest = new Map(
    runs.toSorted((a, b) => a.id - b.id).map(({ id, path, event }) => [`${path} ${event}`, id]),
  );
  return (
    await Promise.all(
      [...newest.values()].map((id) => allOf<Job>(connection, `/actions/runs/${id}/jobs`, 'jobs')),
    )
  ).flat();
}

/** A host's text goes into a link, so only a web address will do. */
const linkOf = (url: string | null, base: string): string | undefined =>
  url && URL.canParse(url, base) && /^https?:$/.test(new URL(url, base).protocol)
    ? new URL(url, base).href
    : undefined;

async function checksOf(connection: Connection, oid: string): Promise<Found[]> {
  const { kind, url } = connection.address;
  const statuses = await allOf<Status>(connection, `/commits/${oid}/status`, 'statuses');
  const jobs =
    kind === 'github'
      ? await allOf<Job>(connection, `/commits/${oid}/check-runs`, 'check_runs').catch((error: unknown) => {
          // A fine-grained token may be allowed to read Actions, and not check runs.
          if (hasCode(error, 'git_token')) return jobsOf(connection, oid);
          throw error;
        })
      : [];
  return [
    ...statuses.map(({ context, state, status, description, target_url: link }) => ({
      name: context,
      state: STATES[state ?? status ?? ''] ?? 'failed',
      summary: clip(description ?? '', 300),
      url: linkOf(link, url),
    })),
    ...jobs.map((job) => ({
      name: job.name,
      state: job.status === 'completed' ? (STATES[job.conclusion ?? ''] ?? 'failed') : 'running',
      summary: clip(
        job.output?.title ??
          (job.conclusion === 'failure' || job.conclusion === 'success' ? '' : (job.conclusion ?? '')),
        300,
      ),
      url: linkOf(job.html_url, url),
      job,
    })),
  ];
}

/** The end of a log, up to its last error. What follows that is mostly tidying up. */
function endOf(log: string): string {
  const text = log.replace(/^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z /gm, '').replace(/\p{Cc}\[[\d;]*m/gu, '');
  const error = text.lastIndexOf('##[error]');
  return text
    .slice(0, error < 0 ? undefined : `${text}\n`.indexOf('\n', error))
    .slice(-LOG_LENGTH)
    .trim();
}

async function explain(connection: Connection, { job, name }: Found, giteaJobs: Job[]): Promise<string[]> {
  const { output, app } = job ?? {};
  const logged = job
    ? (!app || app.slug === 'github-actions') && job
    : giteaJobs.find((one) => name.includes(`/ ${one.name} (`));
  type Annotation = { path: string; start_line: number; message: string | null };
  const orCause = (what: string) => (error: unknown) => {
    if (!(error instanceof DeskhandError)) throw error;
    return [`Its ${what} could not be read: ${toFailure(error).message}`];
  };
  const annotations = output?.annotations_count
    ? await connection
        .json<Annotation[]>(`/check-runs/${job?.id}/annotations`)
        .then(
          (all) =>
            all.map(({ path, start_line: line, message }) => `${path}:${line}: ${clip(message ?? '', 500)}`),
          orCause('annotations'),
        )
    : [];
  const log = logged
    ? await connection
        .rest(`/actions/jobs/${logged.id}/logs`)
        .then((bytes) => ['The end of its log:', endOf(decode(bytes))], orCause('log'))
    : [];
  return [clip(output?.summary ?? '', 2000), clip(output?.text ?? '', 2000), ...annotations, ...log].filter(
    Boolean,
  );
}

async function pushedBy(context: Context<'keys'>): Promise<[PushedBranch, Connection]> {
  const { db, caller } = context;
  const pushed = await db.pushedBranches.get(await rootChatId(db, caller.chatId ?? ''));
  const address = pushed && (await addressOf(db, pushed.url));
  if (!address || address.kind === 'git')
    throw gitError('This chat has pushed no branch to GitHub, Gitea or Forgejo.');
  return [pushed, await connect(context, address)];
}

/** Asks the forge, and stores its answer unless the chat has pushed again meanwhile. */
async function refresh({ db, now }: Context, pushed: PushedBranch, connection: Connection): Promise<Found[]> {
  const [found, pullRequest] = await Promise.all([
    checksOf(connection, pushed.oid),
    pushed.pullRequest && readPullRequest(connection, pushed.pullRequest.number),
  ]);
  const checks = found.map(withoutJob);
  await db.pushedBranches.update(pushed.chatId, (row) => {
    if (row.oid === pushed.oid)
      Object.assign(row, { ci: { checks, readAt: now() } }, pullRequest && { pullRequest });
  });
  return found;
}

export async function refreshCi(context: Context<'keys'>): Promise<void> {
  await refresh(context, ...(await pushedBy(context)));
}

export async function reportCi(
  context: Context<'keys'>,
  seconds: number,
): Promise<{ text: string; value: { state: string; checks: CiCheck[] } }> {
  const [pushed, connection] = await pushedBy(context);
  const { oid, branch } = pushed;
  let found = await refresh(context, pushed, connection);
  for (
    let left = seconds * 1000;
    left > 0 && ['running', 'none'].includes(ciStateOf(found));
    left -= POLL_MS
  ) {
    await sleep(Math.min(left, POLL_MS), context.signal);
    context.signal.throwIfAborted();
    found = await refresh(context, pushed, connection);
  }
  const state = ciStateOf(found);
  const failed = found.filter((check) => check.state === 'failed').slice(0, EXPLAINED);
  // Older versions of Gitea, and Forgejo, tell nothing of their jobs.
  const giteaJobs =
    failed.length > 0 && connection.address.kind === 'gitea'
      ? await jobsOf(connection, oid).catch((error: unknown) =>
          error instanceof Refusal || hasCode(error, 'git_token') ? [] : Promise.reject(error),
        )
      : [];
  const text = [
    `CI of ${branch} at ${short(oid)}: ${state === 'none' ? 'no check has reported yet' : state}.`,
  ];
  for (const check of found)
    text.push(
      `${check.state}: ${[check.name, check.summary, check.state === 'failed' && check.url].filter(Boolean).join(' · ')}`,
    );
  for (const check of failed) {
    const details = await explain(connection, check, giteaJobs);
    if (details.length > 0) text.push('', `Why ${check.name} failed:`, ...details);
  }
  return { text: text.join('\n'), value: { state, checks: found.map(withoutJob) } };
}
