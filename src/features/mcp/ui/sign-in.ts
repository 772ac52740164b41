const STORAGE_KEY = 'deskhand-mcp-sign-in';

/** A sign-in that this tab began. `query` is there once the server has sent the user back. */
interface SignIn {
  id: string;
  state: string;
  query?: string;
}

export function pendingSignIn(): SignIn | null {
  return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? 'null') as SignIn | null;
}

export function keepSignIn(signIn: SignIn | null): void {
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(signIn));
}

/** Where a server sends the user back to. OAuth allows no fragment in it, and so no route. */
export function redirectUrl(): string {
  return location.origin + location.pathname;
}

/** Call it before the router starts. An answer that this tab did not ask for is dropped. */
export function receiveSignIn(): void {
  const state = new URLSearchParams(location.search).get('state');
  if (state === null) return;
  const pending = pendingSignIn();
  const isOurs = pending?.state === state;
  if (isOurs) keepSignIn({ ...pending, query: location.search });
  history.replaceState(null, '', location.pathname + (isOurs ? '#/settings/mcp' : location.hash));
}
