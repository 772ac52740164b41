import {
  InsufficientScopeError,
  OAuthError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import { DeskhandError } from '@/base/errors';
import { localNetworkDenial } from '@/base/local-network';
import { clip } from '@/base/text';
import type { Address } from './client';
import { readTokens } from './grants';
import { offersSignIn, wantScope, type Challenge } from './oauth';

export function statusOf(error: unknown): number | undefined {
  return error instanceof SdkHttpError ? error.status : error instanceof UnauthorizedError ? 401 : undefined;
}

export function isRefusal(error: unknown): boolean {
  return (
    [401, 403].includes(statusOf(error) ?? 0) ||
    error instanceof InsufficientScopeError ||
    error instanceof OAuthError
  );
}

/** Servers echo keys, so they are struck out. */
async function causeOf(error: unknown, { headers, vault, ...place }: Address): Promise<string> {
  const tokens = place.oauth ? await readTokens(vault, place) : undefined;
  const secrets = [...Object.values(headers), tokens?.access_token ?? '']
    .map((value) => value.replace(/^\w+ /, ''))
    .filter((value) => value.length > 3);
  const { message } = error as Error;
  const body = error instanceof SdkHttpError && typeof error.data.text === 'string' ? error.data.text : '';
  return clip(
    secrets.reduce((text, secret) => text.replaceAll(secret, '[key]'), body || message),
    300,
  );
}

/** Sorts whatever the SDK threw by what the user must do. `challenge` came with the latest 401. */
export async function explain(
  error: unknown,
  address: Address,
  challenge: Challenge = {},
): Promise<DeskhandError> {
  if (error instanceof DeskhandError) return error;
  const { url, oauth, headers, vault } = address;
  const cause = await causeOf(error, address);
  const details = { url, cause };
  const status = statusOf(error);
  if (isRefusal(error)) {
    if (oauth && error instanceof InsufficientScopeError)
      await wantScope(vault, address, error.requiredScope);
    const hasOwnToken = Object.keys(headers).some((name) => name.toLowerCase() === 'authorization');
    const needsSignIn = oauth
      ? status !== 403
      : status === 401 && !hasOwnToken && (await offersSignIn(url, challenge));
    return needsSignIn
      ? new DeskhandError('mcp_sign_in', `The user must sign in to ${url}, in Settings → MCP.`, details)
      : new DeskhandError('mcp_refused', `${url} refused the credentials. ${cause}`, details);
  }
  if (
    status === 404 ||
    status === 405 ||
    (error instanceof SdkError && error.code === SdkErrorCode.ClientHttpUnexpectedContent)
  )
    return new DeskhandError(
      'mcp_not_found',
      `${url} is no Streamable HTTP endpoint. Its path is often /mcp.`,
      details,
    );
  if (error instanceof TypeError) {
    const message = `No answer from ${url}. It is down, or does not accept calls from a browser (CORS).`;
    return (await localNetworkDenial(url)) ?? new DeskhandError('mcp_unreachable', message, details);
  }
  if (status === 400 && /session|not initializ/i.test(cause))
    return new DeskhandError(
      'mcp_no_session',
      `${url} hides its Mcp-Session-Id header from browsers.`,
      details,
    );
  return new DeskhandError('mcp_error', `The MCP server reported an error: ${cause}`, details);
}
