import {
  auth,
  discoverOAuthServerInfo,
  extractWWWAuthenticateParams,
  UnauthorizedError,
  type AuthProvider,
  type FetchLike,
  type OAuthClientProvider,
} from '@modelcontextprotocol/client';
import { DeskhandError } from '@/base/errors';
import { clip } from '@/base/text';
import { tokensIdOf } from '@/features/mcp/contract';
import {
  readRegistration,
  readTokens,
  updateRegistration,
  writeTokens,
  type Place,
  type Vault,
} from './grants';

const TIMEOUT_MS = 20_000;

/** What a server says, with its 401, of how to sign in. */
export type Challenge = Pick<
  ReturnType<typeof extractWWWAuthenticateParams>,
  'resourceMetadataUrl' | 'scope'
>;

const fetchFn: FetchLike = (url, init) =>
  fetch(url, { ...init, credentials: 'omit', signal: AbortSignal.timeout(TIMEOUT_MS) });

/** The SDK's view of what is stored. Without `onRedirect` it can only refresh, and leaves a sign-in under way alone. */
async function providerFor(
  vault: Vault,
  place: Place,
  onRedirect?: (url: URL) => void,
): Promise<OAuthClientProvider> {
  const { redirectUrl = '', state = '', verifier = '', isOwnClient } = await readRegistration(vault, place);
  return {
    redirectUrl,
    clientMetadata: {
      client_name: 'Deskhand',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    state: () => state,
    clientInformation: async () => (await readRegistration(vault, place)).client,
    saveClientInformation: (client) => updateRegistration(vault, place, { client }),
    discoveryState: async () => (await readRegistration(vault, place)).discovery,
    saveDiscoveryState: (discovery) => updateRegistration(vault, place, { discovery }),
    tokens: () => readTokens(vault, place),
    saveTokens: (tokens) => writeTokens(vault, place, tokens),
    codeVerifier: () => verifier,
    saveCodeVerifier: (next) => onRedirect && updateRegistration(vault, place, { verifier: next }),
    redirectToAuthorization: (url) => onRedirect?.(url),
    async invalidateCredentials(what) {
      if (what === 'all' || what === 'tokens') await vault.db.secrets.delete(tokensIdOf(place));
      if ((what === 'all' || what === 'client') && !isOwnClient)
        await updateRegistration(vault, place, { client: undefined });
    },
  };
}

/** Gives each request the stored token, and trades the refresh token for a new one when it is refused. */
export function bearerOf(vault: Vault, place: Place): AuthProvider {
  let sent: string | undefined;
  return {
    token: async () => (sent = (await readTokens(vault, place))?.access_token),
    onUnauthorized() {
      const refused = sent;
      // A refresh token may work only once, and a second use may end the whole grant. So tabs take turns.
      return vault.withLock(`mcp:${place.id}`, async () => {
        const tokens = await readTokens(vault, place);
        if (tokens && tokens.access_token !== refused) return;
        const result =
          tokens?.refresh_token &&
          (await auth(await providerFor(vault, place), { serverUrl: place.url, fetchFn }));
        if (result !== 'AUTHORIZED') throw new UnauthorizedError();
      });
    },
  };
}

export async function offersSignIn(url: string, { resourceMetadataUrl }: Challenge): Promise<boolean> {
  const info = await discoverOAuthServerInfo(url, { resourceMetadataUrl, fetchFn }).catch(() => null);
  return Boolean(info?.authorizationServerMetadata ?? info?.resourceMetadata);
}

/** The next sign-in asks for these scopes too. */
export async function wantScope(vault: Vault, place: Place, scope = ''): Promise<void> {
  const had = [(await readRegistration(vault, place)).scope, (await readTokens(vault, place))?.scope, scope];
  const scopes = new Set(had.flatMap((list) => list?.split(' ').filter(Boolean) ?? []));
  await updateRegistration(vault, place, { scope: [...scopes].join(' ') || undefined });
}

export function signInFailed(cause: string): DeskhandError {
  return new DeskhandError('mcp_sign_in_failed', `Signing in failed: ${clip(cause, 300)}`, {
    cause: clip(cause, 300),
  });
}

function explain(error: unknown): DeskhandError {
  if (error instanceof DeskhandError) return error;
  const { message } = error as Error;
  if (/dynamic client registration/i.test(message))
    return new DeskhandError(
      'mcp_needs_client',
      `This server does not register apps by itself. Give a client ID. ${message}`,
    );
  return signInFailed(
    error instanceof TypeError
      ? 'The authorisation server is down, or does not accept calls from a browser (CORS).'
      : message,
  );
}

interface Start {
  redirectUrl: string;
  challenge: Challenge;
  /** For a server that does not register apps by itself. */
  client?: { client_id: string; client_secret?: string };
}

/** Returns the consent page's address, and the `state` that will come back from it. */
export async function beginSignIn(
  vault: Vault,
  place: Place,
  { redirectUrl, challenge, client }: Start,
): Promise<{ url: string; state: string }> {
  const earlier = await readRegistration(vault, place);
  const state = crypto.randomUUID();
  await wantScope(vault, place, challenge.scope);
  // A server may have forgotten a client that it registered, and would say so only on its own page.
  const own = client ?? (earlier.isOwnClient ? earlier.client : undefined);
  await updateRegistration(vault, place, {
    redirectUrl,
    state,
    discovery: undefined,
    client: own,
    isOwnClient: Boolean(own),
  });
  const { scope } = await readRegistration(vault, place);
  const consent: URL[] = [];
  const provider = await providerFor(vault, place, (url) => consent.push(url));
  await auth(provider, {
    ...challenge,
    scope,
    serverUrl: place.url,
    fetchFn,
    forceReauthorization: true,
  }).catch((error: unknown) => {
    throw explain(error);
  });
  // The page goes there, so a `javascript:` address would run in the app.
  const [url] = consent;
  if (!url || !/^https?:$/.test(url.protocol))
    throw signInFailed('The server named no web page to sign in on.');
  return { url: url.href, state };
}

/** `query` is what the consent page sent the user back with. Its code is spent once, and only for the sign-in that began here. */
export async function finishSignIn(vault: Vault, place: Place, query: URLSearchParams): Promise<void> {
  const { state } = await readRegistration(vault, place);
  if (!state || query.get('state') !== state)
    throw signInFailed('This is not the sign-in that was started last.');
  const provider = await providerFor(vault, place);
  await updateRegistration(vault, place, { state: undefined, verifier: undefined });
  const authorizationCode = query.get('code');
  if (!authorizationCode)
    throw signInFailed(query.get('error_description') ?? query.get('error') ?? 'No code came back.');
  await auth(provider, {
    serverUrl: place.url,
    authorizationCode,
    iss: query.get('iss') ?? undefined,
    fetchFn,
  }).catch((error: unknown) => {
    throw explain(error);
  });
}
