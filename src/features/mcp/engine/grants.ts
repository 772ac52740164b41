import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import type {
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from '@modelcontextprotocol/client';
import { found } from '@/base/errors';
import { readSecret, saveWithSecret, type Keyring } from '@/core/secrets/vault';
import { tokensIdOf, type McpServer } from '@/features/mcp/contract';
import type { Store } from '@/store/store';

export type Vault = Pick<Store, 'db' | 'withLock'> & { keyring: Keyring };
export type Place = Pick<McpServer, 'id' | 'url'>;

/** All of a server's sign-in but its tokens. */
export interface Registration {
  redirectUrl?: string;
  client?: StoredOAuthClientInformation;
  /** The user typed the client, so it is never replaced by one that is registered here. */
  isOwnClient?: boolean;
  discovery?: OAuthDiscoveryState;
  /** What the server has asked for, as a space-separated list. */
  scope?: string;
  /** Of the sign-in under way. */
  state?: string;
  verifier?: string;
}

const registrationIdOf = ({ id, url }: Place): string => `${id} ${url} client`;

async function read<T>({ db, keyring }: Vault, id: string): Promise<T | undefined> {
  const record = (await readSecret(db, keyring, id)).split('\n').at(-1);
  return record ? (JSON.parse(new TextDecoder().decode(fromBase64(record))) as T) : undefined;
}

/** Each line of a secret is kept out of prompts, so the `keys` in a record go on lines of their own before it. */
function write(
  vault: Vault,
  place: Place,
  id: string,
  record: object,
  keys: (string | undefined)[],
): Promise<void> {
  const text = [...keys.filter(Boolean), toBase64(new TextEncoder().encode(JSON.stringify(record)))].join(
    '\n',
  );
  return saveWithSecret(
    vault,
    { id, text },
    async () => void found(await vault.db.mcpServers.get(place.id), 'server'),
  );
}

export function readTokens(vault: Vault, place: Place): Promise<StoredOAuthTokens | undefined> {
  return read(vault, tokensIdOf(place));
}

export function writeTokens(vault: Vault, place: Place, tokens: StoredOAuthTokens): Promise<void> {
  return write(vault, place, tokensIdOf(place), tokens, [tokens.access_token, tokens.refresh_token]);
}

export async function readRegistration(vault: Vault, place: Place): Promise<Registration> {
  return (await read<Registration>(vault, registrationIdOf(place))) ?? {};
}

export async function updateRegistration(vault: Vault, place: Place, changes: Registration): Promise<void> {
  const next = { ...(await readRegistration(vault, place)), ...changes };
  await write(vault, place, registrationIdOf(place), next, [next.client?.client_secret]);
}
