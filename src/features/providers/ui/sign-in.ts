const STORAGE_KEY = 'deskhand-sign-in';

/** A sign-in that this tab began. `code` is there once the provider has sent the user back. */
export interface SignIn {
  providerId?: string;
  baseUrl: string;
  verifier: string;
  code?: string;
}

export function pendingSignIn(): SignIn | null {
  return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? 'null') as SignIn | null;
}

export function keepSignIn(signIn: SignIn | null): void {
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(signIn));
}

/** Call it before the router starts. A code that this tab did not ask for is dropped. */
export function receiveSignIn(): void {
  const query = new URLSearchParams(location.search);
  const code = query.get('code');
  // OpenRouter is sent no state, so a code that has one is an MCP server's.
  if (code === null || query.has('state')) return;
  const pending = pendingSignIn();
  if (pending) keepSignIn({ ...pending, code });
  history.replaceState(
    null,
    '',
    `${location.pathname}${pending ? '#/settings/providers/sign-in' : location.hash}`,
  );
}
