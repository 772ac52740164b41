import { toHex } from '@exodus/bytes/hex.js';
import type { Bytes } from '@/base/entries';
import type { Db } from '@/store/db';
import { readDevice, writeDevice } from '@/store/device-records';
import { Literals } from './literals';
import { fitted, placeholderOf, unitsOf } from './placeholders';
import type { KnownToken } from './records';
import { findTokens } from './scan';
import { storedKeys, type KeySource } from './stored-keys';

/** Where a text comes from: a file, the user, or a tool or service. */
export type Origin = 'file' | 'user' | 'tool';

/**
 * The user's stored keys, and every token that a rule has found on this device. A token that is known is covered
 * wherever it turns up, also where no rule would see it. Use it outside transactions.
 */
export class KnownSecrets {
  /** Each token by its placeholder. */
  readonly tokens = new Map<string, string>();
  private readonly placeholders = new Map<string, string>();
  private readonly stored = new Set<string>();
  private readonly literals: Literals;

  private constructor(
    private readonly db: Db,
    readonly keys: string[],
    private knownSalt: string | null,
  ) {
    this.literals = new Literals(keys);
    if (knownSalt)
      for (const token of keys) this.add({ token, placeholder: placeholderOf(token, knownSalt) });
  }

  static async open(source: KeySource): Promise<KnownSecrets> {
    const [keys, salt] = await Promise.all([storedKeys(source), readDevice(source.db, 'secretSalt')]);
    const secrets = new KnownSecrets(source.db, keys, salt);
    await secrets.refresh();
    return secrets;
  }

  /** Made on first need. */
  async salt(): Promise<string> {
    const { db } = this;
    return (this.knownSalt ??= await db.transaction('rw', db.device, async () => {
      const salt = (await readDevice(db, 'secretSalt')) ?? toHex(crypto.getRandomValues(new Uint8Array(16)));
      await writeDevice(db, 'secretSalt', salt);
      return salt;
    }));
  }

  /** Takes in what other workers have found meanwhile. */
  async refresh(): Promise<void> {
    for (const row of await this.db.tokens.toArray()) {
      this.add(row);
      this.stored.add(row.token);
    }
  }

  /** Gives each secret in `text` a placeholder, which is stored before anybody can be shown it. */
  async learn(text: string, origin: Origin): Promise<void> {
    const found = await findTokens(text, { byName: origin !== 'tool' });
    const fresh = [...new Set([...found, ...this.find(text)])].filter((token) => !this.stored.has(token));
    if (fresh.length === 0) return;
    const salt = await this.salt();
    const rows = fresh.map((token) => ({ token, placeholder: placeholderOf(token, salt) }));
    // A stored key may be under a passphrase. It gets a plain row only once it lies plain in a file anyway.
    const kept = rows.filter(({ token }) => origin === 'file' || !this.keys.includes(token));
    if (kept.length > 0) await this.db.tokens.bulkPut(kept);
    for (const row of rows) this.add(row);
    for (const { token } of kept) this.stored.add(token);
  }

  /** The known secrets in `text`. */
  find(text: string): string[] {
    return this.literals.find(text).map((span) => span.text);
  }

  /** Replaces the known secrets. Call `learn` first. */
  readonly hide = (text: string): string => {
    let [hidden, read] = ['', 0];
    for (const span of this.literals.find(text)) {
      hidden += text.slice(read, span.start) + this.placeholderFor(span.text);
      read = span.start + span.text.length;
    }
    return hidden + text.slice(read);
  };

  async coverText(text: string, origin: Origin): Promise<string> {
    await this.learn(text, origin);
    return this.hide(text);
  }

  /** Returns `bytes` itself if they hold no secret. It does not look into archives. */
  async coverBytes(bytes: Bytes): Promise<Bytes> {
    const { text, isBinary, replace } = unitsOf(bytes);
    await this.learn(text, 'file');
    return replace(this.literals.find(text), (token) =>
      isBinary ? fitted(this.placeholderFor(token), token) : this.placeholderFor(token),
    );
  }

  private placeholderFor(token: string): string {
    // Only a stored key that `learn` has never met can be without one.
    return this.placeholders.get(token) ?? '[key]';
  }

  private add({ token, placeholder }: KnownToken): void {
    this.tokens.set(placeholder, token);
    this.placeholders.set(token, placeholder);
    this.literals.add(token);
  }
}
