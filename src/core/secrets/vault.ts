import { DeskhandError } from '@/base/errors';
import { VAULT, type Sealed, type Secret } from '@/core/models/records';
import { atomically, type Db } from '@/store/db';
import type { Store } from '@/store/store';

const ITERATIONS = 600_000;
/** How long a new tab gives the others to hand it the key. */
const HANDOVER_MS = 500;

/** Holds the key that the passphrase gives, in memory alone. */
export interface Keyring {
  get: () => Promise<CryptoKey | null>;
  set: (key: CryptoKey | null) => void;
}

type VaultAccess = Pick<Store, 'db' | 'withLock'> & { keyring: Keyring };

/** Any tab may run any chat, so the tabs share the key over `channel`. It is gone with the last of them. */
export function createKeyring(channel?: BroadcastChannel): Keyring {
  let held: CryptoKey | null = null;
  const handover = channel && new Promise((resolve) => setTimeout(resolve, HANDOVER_MS));
  channel?.addEventListener('message', ({ data }: MessageEvent<CryptoKey | null | 'wanted'>) => {
    if (data !== 'wanted') held = data;
    else if (held) channel.postMessage(held);
  });
  channel?.postMessage('wanted');
  return {
    async get() {
      if (!held) await handover;
      return held;
    },
    set(key) {
      held = key;
      channel?.postMessage(key);
    },
  };
}

async function derive(passphrase: string, derivation: NonNullable<Secret['derivation']>): Promise<CryptoKey> {
  const bytes = new TextEncoder().encode(passphrase.normalize('NFKC'));
  const material = await crypto.subtle.importKey('raw', bytes, 'PBKDF2', false, ['deriveKey']);
  const algorithm = { name: 'PBKDF2', hash: 'SHA-256', ...derivation };
  return crypto.subtle.deriveKey(algorithm, material, { name: 'AES-GCM', length: 256 }, false, [
    'encrypt',
    'decrypt',
  ]);
}

async function seal(key: CryptoKey, text: string): Promise<Sealed> {
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const data = await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, key, new TextEncoder().encode(text));
  return { iv, data: new Uint8Array(data) };
}

/** Null without the right key. */
async function open(key: CryptoKey | null, value: Secret['value']): Promise<string | null> {
  if (typeof value === 'string') return value;
  if (!key) return null;
  return crypto.subtle.decrypt({ name: 'AES-GCM', iv: value.iv }, key, value.data).then(
    (bytes) => new TextDecoder().decode(bytes),
    () => null,
  );
}

function locked(): DeskhandError {
  return new DeskhandError('keys_locked', 'Your API keys are locked. Enter the passphrase.');
}

export async function vaultState(db: Db, keyring: Keyring): Promise<'none' | 'locked' | 'open'> {
  const vault = await db.secrets.get(VAULT);
  if (!vault) return 'none';
  return (await open(await keyring.get(), vault.value)) === null ? 'locked' : 'open';
}

/** Empty if there is none. */
export async function readSecret(db: Db, keyring: Keyring, id: string): Promise<string> {
  const { value = '' } = (await db.secrets.get(id)) ?? {};
  const text = typeof value === 'string' ? value : await open(await keyring.get(), value);
  if (text === null) throw locked();
  return text;
}

export async function readableSecrets(db: Db, keyring?: Keyring): Promise<string[]> {
  const secrets = await db.secrets.toArray();
  const key = keyring && secrets.some(({ id }) => id === VAULT) ? await keyring.get() : null;
  return (await Promise.all(secrets.map(({ value }) => open(key, value)))).filter((text) => text !== null);
}

/** Whatever writes a secret or changes their key runs in here, so that no secret is sealed with an outdated key. */
function exclusively<T>({ withLock }: VaultAccess, work: () => Promise<T>): Promise<T> {
  return withLock('secrets', work);
}

async function secretRow(db: Db, keyring: Keyring, id: string, text: string): Promise<Secret> {
  const state = text ? await vaultState(db, keyring) : 'none';
  if (state === 'locked') throw locked();
  const key = state === 'open' && (await keyring.get());
  if (state === 'open' && !key) throw locked();
  return { id, value: key ? await seal(key, text) : text };
}

/**
 * The one way to store a secret. `saveOwner` stores the record that it belongs to, first and in the same
 * transaction. Without a `secret`, the stored one stays.
 */
export function saveWithSecret(
  access: VaultAccess,
  secret: { id: string; text: string } | null,
  saveOwner: () => Promise<void>,
): Promise<void> {
  const { db, keyring } = access;
  return exclusively(access, async () => {
    const row = secret && (await secretRow(db, keyring, secret.id, secret.text));
    await atomically(db, async () => {
      await saveOwner();
      if (row) await db.secrets.put(row);
    });
  });
}

export function unlock(access: VaultAccess, passphrase: string): Promise<void> {
  return exclusively(access, async () => {
    const vault = await access.db.secrets.get(VAULT);
    if (!vault?.derivation) return;
    const key = await derive(passphrase, vault.derivation);
    if ((await open(key, vault.value)) === null)
      throw new DeskhandError('wrong_passphrase', 'That is not the passphrase.');
    access.keyring.set(key);
  });
}

/** Seals every key anew, all or none. Null stores them plainly again. */
export function setPassphrase(access: VaultAccess, passphrase: string | null): Promise<void> {
  const { db, keyring } = access;
  return exclusively(access, async () => {
    if ((await vaultState(db, keyring)) === 'locked') throw locked();
    const derivation = { salt: crypto.getRandomValues(new Uint8Array(16)), iterations: ITERATIONS };
    const key = passphrase === null ? null : await derive(passphrase, derivation);
    const vault = key && { id: VAULT, value: await seal(key, VAULT), derivation };
    const rows: Secret[] = [];
    for (const id of await db.secrets.where('id').notEqual(VAULT).primaryKeys()) {
      const text = await readSecret(db, keyring, id);
      rows.push({ id, value: key && text ? await seal(key, text) : text });
    }
    await db.transaction('rw', db.secrets, async () => {
      await (vault ? db.secrets.put(vault) : db.secrets.delete(VAULT));
      // Deleting takes no lock. An update, unlike a put, does not bring back a secret that has gone meanwhile.
      for (const { id, value } of rows) await db.secrets.update(id, { value });
    });
    keyring.set(key);
  });
}

/** Erases every secret, and the passphrase. */
export function eraseSecrets(access: VaultAccess): Promise<void> {
  return exclusively(access, async () => {
    await access.db.secrets.clear();
    access.keyring.set(null);
  });
}

/** Names the host too, so that no change of address can carry a key to another. */
export function secretIdOf(owner: string, url: string): string {
  return `${owner} ${new URL(url).origin}`;
}
