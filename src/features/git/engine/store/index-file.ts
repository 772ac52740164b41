import { Buffer } from 'buffer';
import type { Bytes } from '@/base/entries';
import { hashOf } from '@/core/workspace/blobs';
import type { Staged } from '@/features/git/contract';
import { unsupported } from '@/features/git/engine/errors';
import { joined, sha1 } from './objects';

export interface IndexEntry extends Staged {
  name: string;
  /** Of the working file when git last saw it as this entry. 0 if that is not known. */
  size: number;
  modifiedAt: number;
  /** git was told not to look at the file. */
  assumed?: boolean;
  /** From `git add -N`. */
  intended?: boolean;
  /** Written back as it is, so that nothing changes of what else is staged. */
  raw?: Buffer;
}

/** By name: one entry, or the sides of a merge conflict. */
export type Index = Map<string, IndexEntry[]>;

const FIXED_LENGTH = 62;
const padded = (length: number): number => (length + 8) & ~7;

/** Two lists of entries are the same to git if this is. */
export function keyOf(entries: Staged[] = []): string {
  return entries.map(({ oid, mode, stage }) => `${oid} ${mode} ${stage}`).join();
}

/** Goes by a digest of the file's bytes, so it cannot go stale. */
let lastParsed: { digest: string; index: Index } | undefined;

export async function readIndex(bytes: Bytes | null): Promise<Index> {
  if (!bytes) return new Map();
  const digest = await hashOf(bytes);
  if (lastParsed?.digest !== digest) lastParsed = { digest, index: parseIndex(bytes) };
  return lastParsed.index;
}

/** just-git reads only version 2 and drops the flags of entries. The format is in gitformat-index(5). */
export function parseIndex(bytes: Uint8Array): Index {
  const data = Buffer.from(bytes);
  if (data.length < 32 || data.toString('latin1', 0, 4) !== 'DIRC') throw unsupported('index_damaged');
  if (data.readUInt32BE(4) > 3) throw unsupported('index_version');
  const entries: IndexEntry[] = [];
  let at = 12;
  for (let left = data.readUInt32BE(8); left > 0; left--) {
    if (at + FIXED_LENGTH + 20 > data.length) throw unsupported('index_damaged');
    const flags = data.readUInt16BE(at + 60);
    const extended = flags & 0x4000 ? data.readUInt16BE(at + 62) : 0;
    const start = at + FIXED_LENGTH + (flags & 0x4000 ? 2 : 0);
    const end = data.indexOf(0, start);
    entries.push({
      name: data.toString('utf8', start, end),
      oid: data.toString('hex', at + 40, at + 60),
      mode: data.readUInt32BE(at + 24),
      stage: (flags >> 12) & 3,
      size: data.readUInt32BE(at + 36),
      modifiedAt: data.readUInt32BE(at + 8) * 1000 + Math.floor(data.readUInt32BE(at + 12) / 1e6),
      assumed: Boolean(flags & 0x8000 || extended & 0x4000),
      intended: Boolean(extended & 0x2000),
      raw: data.subarray(at, (at += padded(end - at))),
    });
  }
  // An extension whose name starts in lower case changes what the entries mean.
  for (; at + 8 <= data.length - 20; at += 8 + data.readUInt32BE(at + 4)) {
    if (/^[a-z]/.test(data.toString('latin1', at, at + 1))) throw unsupported('index_split');
  }
  return Map.groupBy(entries, ({ name }) => name);
}

/** It has no dates, so git looks at the file's content the next time. */
function newEntry({ name, oid, mode, stage, size }: IndexEntry): Buffer {
  const path = Buffer.from(name);
  const raw = Buffer.alloc(padded(FIXED_LENGTH + path.length));
  raw.writeUInt32BE(mode, 24);
  raw.writeUInt32BE(size, 36);
  raw.write(oid, 40, 'hex');
  raw.writeUInt16BE((stage << 12) | Math.min(path.length, 0xfff), 60);
  raw.set(path, FIXED_LENGTH);
  return raw;
}

/** `writtenAt` is the date of the index that the entries came from. Its caches are left out, and git makes them anew. */
export async function formatIndex(entries: IndexEntry[], writtenAt = 0): Promise<Bytes> {
  const all = entries
    .map((entry) => {
      const raw = entry.raw ? Buffer.from(entry.raw) : newEntry(entry);
      // A file changed in the instant that the old index was written would look unchanged under a newer one.
      if (entry.modifiedAt >= writtenAt - 1000) raw.fill(0, 8, 16);
      const isExtended = Boolean(raw.readUInt16BE(60) & 0x4000);
      return { key: raw.subarray(FIXED_LENGTH + (isExtended ? 2 : 0)), stage: entry.stage, raw, isExtended };
    })
    .sort((a, b) => a.key.compare(b.key) || a.stage - b.stage);
  const header = Buffer.from('DIRC\0\0\0\0\0\0\0\0', 'latin1');
  header.writeUInt32BE(all.some(({ isExtended }) => isExtended) ? 3 : 2, 4);
  header.writeUInt32BE(all.length, 8);
  const body = joined([header, ...all.map(({ raw }) => raw)]);
  return joined([body, await sha1(body)]);
}
