import { toHex } from '@exodus/bytes/hex.js';
import { sha256 } from '@noble/hashes/sha2.js';
import type { Bytes } from '@/base/entries';
import { placeholderOf, putBack, unitsOf } from '@/core/secrets/placeholders';
import { keysIn } from '@/core/secrets/stored-keys';
import type { StoredBlob } from '@/core/workspace/records';
import type { Db } from '@/store/db';

const HEADER = /^deskhand-covered ([\da-f]{32}) ([\da-f]{64})\n/;
const HEADER_LENGTH = 'deskhand-covered '.length + 32 + 1 + 64 + 1;

/** A covered blob as a backup or mirror holds it: after a line with its placeholders' salt and its checksum. */
export function withHeader(covered: Bytes, salt: string): Bytes {
  const bytes = new Uint8Array(HEADER_LENGTH + covered.length);
  bytes.set(new TextEncoder().encode(`deskhand-covered ${salt} ${toHex(sha256(covered))}\n`));
  bytes.set(covered, HEADER_LENGTH);
  return bytes;
}

/** Null unless `file` is a whole covered blob. */
export function readCovered(file: Bytes): Omit<StoredBlob, 'hash'> | null {
  const [, salt, checksum] = HEADER.exec(new TextDecoder().decode(file.subarray(0, HEADER_LENGTH))) ?? [];
  const bytes = file.slice(HEADER_LENGTH);
  return salt && checksum === toHex(sha256(bytes)) ? { bytes, coveredWith: salt } : null;
}

/**
 * The true bytes of a blob that arrived covered, or null if this device lacks one of its secrets.
 * It awaits only the database, so it can run in a transaction.
 */
export async function restoreBlob(db: Db, { hash, bytes }: StoredBlob, salt: string): Promise<Bytes | null> {
  const [found, stored] = await Promise.all([db.tokens.toArray(), db.secrets.toArray()]);
  const keys = keysIn(stored.flatMap(({ value }) => (typeof value === 'string' ? value : [])));
  const tokens = [...found.map(({ token }) => token), ...keys];
  const restored = putBack(
    unitsOf(bytes),
    new Map(tokens.map((token) => [placeholderOf(token, salt), token])),
  );
  return toHex(sha256(restored.bytes)) === hash ? restored.bytes : null;
}
