import { Buffer } from 'buffer';
import type { Bytes } from '@/base/entries';
import { hashOf } from '@/core/workspace/blobs';
import { unsupported, type Repository } from './repository';

export const SYMLINK = 0o120000;
export const SUBMODULE = 0o160000;

/** A file as git has it. */
export interface Blob {
  oid: string;
  mode: number;
}

export interface IndexEntry extends Blob {
  name: string;
  /** Above 0 for the sides of a merge conflict. */
  stage: number;
  size: number;
  modifiedAt: number;
  /** git was told not to look at the file. */
  assumed: boolean;
  /** From `git add -N`. */
  intended: boolean;
  /** Written back as it is, so that a commit changes nothing of what else is staged. */
  raw: Buffer;
}

const FIXED_LENGTH = 62;
const padded = (length: number): number => (length + 8) & ~7;

export interface Index {
  entries: IndexEntry[];
  writtenAt: number;
}

/** Goes by a digest of the file's bytes, so it cannot go stale. */
let lastParsed: { digest: string; entries: IndexEntry[] } | undefined;

export async function readIndex({ disk, git }: Repository): Promise<Index> {
  const path = `${git.gitdir}/index`;
  const [stat, bytes] = await Promise.all([disk.stat(path), disk.read(path)]);
  if (!bytes) return { entries: [], writtenAt: 0 };
  const digest = await hashOf(bytes);
  if (lastParsed?.digest !== digest) lastParsed = { digest, entries: parseIndex(bytes) };
  return { entries: lastParsed.entries, writtenAt: (stat?.kind === 'file' && stat.modifiedAt) || 0 };
}

/**
 * isomorphic-git's own reader drops the flags of entries and rewrites the file as it reads, so the index is
 * read here. The format is in git's gitformat-index(5).
 */
function parseIndex(bytes: Bytes): IndexEntry[] {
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
  return entries;
}

/** It has no dates and no size, so git looks at the file's content the next time. */
function newEntry(name: string, { oid, mode }: Blob): Pick<IndexEntry, 'name' | 'raw'> {
  const path = Buffer.from(name);
  const raw = Buffer.alloc(padded(FIXED_LENGTH + path.length));
  raw.writeUInt32BE(mode, 24);
  raw.write(oid, 40, 'hex');
  raw.writeUInt16BE(Math.min(path.length, 0xfff), 60);
  raw.set(path, FIXED_LENGTH);
  return { name, raw };
}

/** The index with these files replaced or, for null, removed. Its caches are left out, and git makes them anew. */
export async function indexWith(
  { entries, writtenAt }: Index,
  files: Map<string, Blob | null>,
): Promise<Bytes> {
  const kept = entries
    .filter(({ name }) => !files.has(name))
    .map((entry) => ({ ...entry, raw: Buffer.from(entry.raw) }));
  // A file changed in the instant that the old index was written would look unchanged under a newer one.
  for (const { raw, modifiedAt } of kept) if (modifiedAt >= writtenAt - 1000) raw.writeUInt32BE(0, 36);
  const all = [...kept, ...[...files].flatMap(([name, blob]) => (blob ? [newEntry(name, blob)] : []))]
    .map(({ name, raw }) => ({ key: Buffer.from(name), raw }))
    .sort((a, b) => a.key.compare(b.key));
  const header = Buffer.from('DIRC\0\0\0\0\0\0\0\0', 'latin1');
  header.writeUInt32BE(all.some(({ raw }) => raw.readUInt16BE(60) & 0x4000) ? 3 : 2, 4);
  header.writeUInt32BE(all.length, 8);
  const body = new Uint8Array(Buffer.concat([header, ...all.map(({ raw }) => raw)]));
  return new Uint8Array(Buffer.concat([body, new Uint8Array(await crypto.subtle.digest('SHA-1', body))]));
}
