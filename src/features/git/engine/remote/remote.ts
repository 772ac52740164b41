import { Buffer } from 'buffer';
import { DeskhandError } from '@/base/errors';
import type { Context } from '@/core/operations/operation';
import { readSecret, secretIdOf } from '@/core/secrets/vault';
import { kindOfHost, type HostKind } from '@/features/git/contract';
import { gitError } from '@/features/git/engine/errors';
import type { Repository } from '@/features/git/engine/repository';
import { remoteFor, remotesOf } from '@/features/git/engine/revisions';
import type { Db } from '@/store/db';

/** How long a host may take to begin its answer. A large push is uploaded before that. */
const PATIENCE_MS = 120_000;
const MAX_MEGABYTES = 256;

/** A repository on a host. */
export interface Address {
  /** Over HTTP, without credentials. */
  url: string;
  kind: HostKind;
  user: string;
}

export interface Remote extends Address {
  name: string;
}

/** A browser speaks no SSH, so such an address stands for the same repository over HTTP. */
export async function addressOf(db: Db, written: string): Promise<Address | null> {
  const hosts = await db.gitHosts.toArray();
  const ssh =
    /^ssh:\/\/(?:[^@/]+@)?([^:/]+)(?::\d+)?\/(.+)/.exec(written) ??
    /^(?:[^@/]+@)?([\w.-]{2,}):\/?([^/].*)/.exec(written);
  const known = hosts.find(({ origin }) => new URL(origin).hostname === ssh?.[1]);
  const url = ssh ? `${known?.origin ?? `https://${ssh[1]}`}/${ssh[2]}` : written;
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return null;
  const { origin, pathname } = new URL(url);
  const host = hosts.find((one) => one.origin === origin);
  return {
    url: origin + pathname.replace(/\/+$/, ''),
    kind: host?.kind ?? kindOfHost(origin),
    user: host?.user || 'git',
  };
}

/** Only a remote that the user has configured will do, so the agent cannot name a place to send the code to. */
export async function openRemote(
  repository: Repository,
  given: string | undefined,
  use: 'fetch' | 'push',
): Promise<Remote> {
  const { config, refs, context } = repository;
  const name = given ?? remoteFor(repository, await refs.branch());
  const written =
    (use === 'push' ? config.get(`remote.${name}.pushurl`) : undefined) ?? config.get(`remote.${name}.url`);
  if (!name || !written) {
    const others = remotesOf(repository).join(', ') || 'none, and the user has to add one in a terminal';
    throw gitError(
      `${name ? `'${name}' is no remote of this repository` : 'Name a remote'}. It has ${others}.`,
    );
  }
  const address = await addressOf(context.db, written);
  if (!address) throw gitError(`The remote ${name} is at ${written}, which a browser cannot reach.`);
  return { ...address, name };
}

export function movedBranch(branch: string): DeskhandError {
  return new DeskhandError(
    'git_moved',
    `Nothing was pushed: the remote's ${branch} has commits that this one lacks, and a push is never forced. Fetch and merge them, or push to another branch.`,
    { branch },
  );
}

export function badToken(origin: string, hasToken: boolean, cause = ''): DeskhandError {
  return hasToken
    ? new DeskhandError(
        'git_token',
        `${origin} refused the token: it is wrong, has expired, or does not permit this. The user can replace it in Settings, under Git.${cause && ` It said: ${cause}`}`,
        { origin },
      )
    : new DeskhandError(
        'git_no_token',
        `${origin} needs a token for this. The user can add one in Settings, under Git.`,
        { origin },
      );
}

/** An answer that is no success, for a caller that can make more of it. */
export class Refusal extends DeskhandError {
  constructor(
    readonly status: number,
    cause: string,
  ) {
    super('git_failed', cause, { cause });
  }
}

function causeIn(text: string): string {
  try {
    const { message, errors } = JSON.parse(text) as { message?: string; errors?: { message?: string }[] };
    return [message, ...(Array.isArray(errors) ? errors : []).map((one) => one.message)]
      .filter(Boolean)
      .join(': ');
  } catch {
    return text.startsWith('<') ? '' : text.trim();
  }
}

function refusalOf(
  { status, headers }: Response,
  text: string,
  url: string,
  hasToken: boolean,
): DeskhandError {
  const { origin } = new URL(url);
  const cause = causeIn(text).slice(0, 300);
  if (
    status === 429 ||
    (status === 403 && (headers.get('x-ratelimit-remaining') === '0' || /rate limit/i.test(cause)))
  ) {
    const seconds =
      Number(headers.get('retry-after')) || Number(headers.get('x-ratelimit-reset')) - Date.now() / 1000;
    const minutes = Math.max(1, Math.ceil(seconds / 60));
    const advice = hasToken ? '' : ' With a token, in Settings under Git, the limit is higher.';
    return new DeskhandError(
      'git_rate_limit',
      `${origin} has a rate limit, which is used up. Try again in ${minutes} min.${advice}`,
      { origin, minutes },
    );
  }
  if (status === 401 || status === 403) return badToken(origin, hasToken, cause);
  const hint =
    status === 404
      ? ` A private repository also looks like that${hasToken ? ' to a token that may not see it' : ' without a token, which the user can add in Settings, under Git'}.`
      : '';
  return new Refusal(status, `${origin} answered ${status}${cause && `: ${cause}`}.${hint}`);
}

async function boundedBytes({ body }: Response): Promise<Uint8Array> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if ((size += chunk.length) <= MAX_MEGABYTES * 1024 * 1024) return controller.enqueue(chunk);
      throw gitError(`The answer is over the limit of ${MAX_MEGABYTES} MB. Fetch in a terminal.`);
    },
  });
  const chunks: Uint8Array[] = [];
  await body?.pipeThrough(limit).pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
  return new Uint8Array(await new Blob(chunks as BlobPart[]).arrayBuffer());
}

export interface Sending {
  method?: string;
  headers?: Record<string, string>;
  body?: BodyInit;
  /** It changes something there, so an answer that is lost leaves the outcome open. */
  hasEffect?: boolean;
}

export interface Connection {
  address: Address;
  hasToken: boolean;
  /** A request for git's own protocol, at a path below the repository. */
  git: (path: string, sending?: Sending) => Promise<Uint8Array>;
  /** A request to the forge's REST API, at a path below the repository. */
  rest: (path: string, sending?: Sending) => Promise<Uint8Array>;
  json: <T>(path: string, body?: object, sending?: Sending) => Promise<T>;
}

function apiOf({ url, kind }: Address): string {
  const [, site = '', repository] = /^(.*)\/([^/]+\/[^/]+?)(?:\.git)?$/.exec(url) ?? [];
  const api =
    site === 'https://github.com'
      ? 'https://api.github.com'
      : `${site}/api/${kind === 'github' ? 'v3' : 'v1'}`;
  if (!URL.canParse(api)) throw gitError(`${url} does not name an owner and a repository.`);
  return `${api}/repos/${repository}`;
}

/** The token is that of the address's origin, and goes only there, or to `api.github.com` for `github.com`. */
export async function connect(
  { db, keyring, signal }: Context<'keys'>,
  address: Address,
): Promise<Connection> {
  const token = await readSecret(db, keyring, secretIdOf('git', address.url));

  async function send(
    url: string,
    authorization: string,
    { hasEffect, ...init }: Sending = {},
  ): Promise<Uint8Array> {
    const { origin } = new URL(url);
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    const bare = {
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      cache: 'no-store',
      signal: AbortSignal.any([signal, patience.signal]),
    } as const;
    try {
      const response = await fetch(url, {
        ...init,
        ...bare,
        headers: { ...init.headers, ...(token && { authorization }) },
      });
      clearTimeout(timer);
      const bytes = await boundedBytes(response);
      if (response.ok) return bytes;
      throw refusalOf(response, new TextDecoder().decode(bytes), url, Boolean(token));
    } catch (error) {
      if (error instanceof DeskhandError) throw error;
      if (hasEffect)
        throw new DeskhandError(
          'outcome_unknown',
          `The answer of ${origin} was lost, so this may or may not have had its effect. Fetch to find out.`,
        );
      signal.throwIfAborted();
      // A browser does not say why a request failed. One that may not read its answer shows whether there is a server.
      const isThere = await fetch(origin, { ...bare, mode: 'no-cors' }).then(Boolean, () => false);
      if (!isThere) throw new DeskhandError('git_unreachable', `Nothing answers at ${origin}.`, { origin });
      throw new DeskhandError(
        'git_cors',
        `${origin} answers, but does not let web apps read that (CORS). Its administrator can allow it, or the user can do this in a terminal.`,
        { origin },
      );
    } finally {
      clearTimeout(timer);
    }
  }

  const basic = `Basic ${Buffer.from(`${address.user}:${token}`).toString('base64')}`;
  const rest: Connection['rest'] = (path, sending) => send(apiOf(address) + path, `Bearer ${token}`, sending);
  return {
    address,
    hasToken: Boolean(token),
    git: (path, sending) => send(address.url + path, basic, sending),
    rest,
    async json<T>(path: string, body?: object, sending?: Sending) {
      const posted = body && {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(body),
      };
      const text = new TextDecoder().decode(await rest(path, { ...posted, ...sending }));
      if (!/^\s*[[{]/.test(text))
        throw gitError(
          `${address.url} did not answer as ${address.kind === 'github' ? 'GitHub' : 'Gitea'} does. Check its kind in Settings, under Git.`,
        );
      return JSON.parse(text) as T;
    },
  };
}
