import { toHex } from '@exodus/bytes/hex.js';
import { LRUCache } from 'lru-cache';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import type { Db } from '@/store/db';
import { isFile, type Version } from './records';
import { restoreBlob } from './veil/carried-blob';

export async function hashOf(bytes: Bytes): Promise<string> {
  return toHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));
}

export async function versionOf(bytes: Bytes | null): Promise<Version> {
  return bytes && hashOf(bytes);
}

/** The true bytes of a version. It never gives a placeholder for a secret, so they are safe to write to disk. */
export async function bytesOf(db: Db, version: Version): Promise<Bytes | null> {
  if (!isFile(version)) return null;
  const blob = await db.blobs.get(version);
  if (!blob) throw new DeskhandError('content_gone', 'That version of the file is no longer stored.');
  const bytes = blob.coveredWith ? await restoreBlob(db, blob, blob.coveredWith) : blob.bytes;
  if (bytes) return bytes;
  throw new DeskhandError(
    'secret_left_out',
    'That version of the file came from a backup or mirror, which leaves secrets out, and this device does not know them.',
  );
}

/** For showing alone: a version whose secrets this device does not know comes with its placeholders. */
export async function shownBytesOf(db: Db, version: Version): Promise<Bytes | null> {
  const blob = isFile(version) ? await db.blobs.get(version) : undefined;
  return blob?.coveredWith
    ? ((await restoreBlob(db, blob, blob.coveredWith)) ?? blob.bytes)
    : (blob?.bytes ?? bytesOf(db, version));
}

/** Contents on their way into `blobs`. Hashing cannot happen inside a transaction, so it comes first. */
export type Contents = Map<string, Bytes>;

/** The sizes of the versions that were kept last. The database gives a size only together with all the bytes. */
const sizes = new LRUCache<string, number>({ max: 1000 });

/** The bytes of these versions together. It can run in a transaction. */
export async function totalSizeOf(db: Db, hashes: string[]): Promise<number> {
  let total = 0;
  for (const hash of hashes) total += sizes.get(hash) ?? (await db.blobs.get(hash))?.bytes.length ?? 0;
  return total;
}

export async function keep(contents: Contents, bytes: Bytes | null): Promise<Version> {
  if (bytes === null) return null;
  const hash = await hashOf(bytes);
  contents.set(hash, bytes);
  sizes.set(hash, bytes.length);
  return hash;
}

/** Call it in the transaction that stores the rows which refer to them. */
export async function storeContents(db: Db, contents: Contents): Promise<void> {
  await db.blobs.bulkPut([...contents].map(([hash, bytes]) => ({ hash, bytes })));
}

/** Wherever they stand in it, so that a new field which names a blob needs no change here. */
export function hashesIn(row: unknown): string[] {
  const text = JSON.stringify(row, (_key, part: unknown) => (ArrayBuffer.isView(part) ? null : part));
  return text.match(/\b[\da-f]{64}\b/g) ?? [];
}
