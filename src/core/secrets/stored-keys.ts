import type { Db } from '@/store/db';
import { MIN_TOKEN_LENGTH } from './records';
import { readableSecrets, type Keyring } from './vault';

export interface KeySource {
  db: Db;
  /** Without this or `secrets`, keys that are under a passphrase stay unknown. */
  keyring?: Keyring;
  /** An operation's context has these even when it is not lent the keyring. */
  secrets?: { keys: string[] };
}

/** The keys that the user stored for providers, MCP servers and web search. */
export async function storedKeys({ db, keyring, secrets }: KeySource): Promise<string[]> {
  return secrets?.keys ?? keysIn(await readableSecrets(db, keyring));
}

export function keysIn(secrets: string[]): string[] {
  const lines = secrets.flatMap((secret) => secret.split(/[\r\n]+/));
  // An MCP server's secret is its header lines. Their last word is the key, unless the header is plainly no secret.
  return lines
    .filter(
      (line) => !/^\s*(accept|content-type|user-agent|[\w-]*-(name|project|region|version))\s*:/i.test(line),
    )
    .flatMap((line) => line.trim().match(/[^\s:]+$/) ?? [])
    .filter((key) => key.length >= MIN_TOKEN_LENGTH && /^[!-~]+$/.test(key));
}
