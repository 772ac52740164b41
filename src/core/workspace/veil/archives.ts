import { Gunzip, gzipSync, unzipSync, Unzlib, zipSync, zlibSync } from 'fflate';
import { packTar, unpackTar } from 'modern-tar';
import type { Bytes } from '@/base/entries';
import { formatOf, type Format } from './formats';

const MAX_UNPACKED_BYTES = 256 * 1024 * 1024;
const MAX_DEPTH = 6;
const CHUNK_BYTES = 16 * 1024;
/** Fixed, so that an archive is covered to the same bytes each time. */
const MTIME = new Date(2000, 0, 1);

/** The archive is damaged, encrypted, too large, too deep or of a kind that we cannot open. */
export class Unopenable extends Error {}

export interface Rewrite {
  /** Whether to leave a member out. */
  drops: (name: string) => boolean;
  /** A member that is no archive. Returns the same bytes for no change. */
  file: (bytes: Bytes) => Promise<Bytes>;
  /** What stands for a member that is an archive and cannot be opened. */
  unopenable: (bytes: Bytes) => Bytes;
}

interface Member {
  name: string;
  data: Bytes;
}

interface Opened {
  members: Member[];
  pack: (members: (Member | null)[]) => Bytes | Promise<Bytes>;
}

type Spend = (bytes: number) => void;

async function inflate(Inflater: typeof Gunzip | typeof Unzlib, bytes: Bytes, spend: Spend): Promise<Bytes> {
  const parts: Bytes[] = [];
  const inflater = new Inflater((part) => {
    spend(part.length);
    parts.push(part.slice());
  });
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
    inflater.push(bytes.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= bytes.length);
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

function openZip(bytes: Bytes, spend: Spend): Opened {
  const names = new Set<string>();
  // An encrypted member that is only stored would pass for a plain one, but nothing can be read from it either.
  const files = unzipSync(bytes, {
    filter({ name, originalSize }) {
      // Only the last of two would be looked at.
      if (names.has(name)) throw new Unopenable();
      names.add(name);
      spend(originalSize);
      return true;
    },
  });
  return {
    members: Object.entries(files).map(([name, data]) => ({ name, data })),
    pack: (members) =>
      zipSync(Object.fromEntries(members.flatMap((one) => (one ? [[one.name, one.data]] : []))), {
        mtime: MTIME,
      }),
  };
}

async function openTar(bytes: Bytes): Promise<Opened> {
  const entries = await unpackTar(bytes, { strict: true });
  return {
    members: entries.map(({ header, data }) => ({ name: header.name, data: data ?? new Uint8Array() })),
    pack: (members) =>
      packTar(
        entries.flatMap(({ header }, at) => {
          const body = members[at]?.data;
          return body ? { header: { ...header, size: body.length, pax: undefined }, body } : [];
        }),
      ),
  };
}

async function openGzip(bytes: Bytes, spend: Spend): Promise<Opened> {
  const hasName = ((bytes[3] ?? 0) & 0b1100) === 0b1000;
  const name = hasName ? new TextDecoder().decode(bytes.subarray(10, bytes.indexOf(0, 10))) : '';
  return {
    members: [{ name, data: await inflate(Gunzip, bytes, spend) }],
    pack: ([member]) => gzipSync(member?.data ?? new Uint8Array(), { mtime: 0 }),
  };
}

/** Null for a file that only starts as zlib does. */
async function openZlib(bytes: Bytes, spend: Spend): Promise<Opened | null> {
  const data = await inflate(Unzlib, bytes, spend).catch((error: unknown) =>
    error instanceof Unopenable ? Promise.reject(error) : null,
  );
  // An object of git's has no name that would tell whether it is a hidden file.
  if (data && /^blob \d+\0/.test(new TextDecoder().decode(data.subarray(0, 32)))) throw new Unopenable();
  return (
    data && { members: [{ name: '', data }], pack: ([member]) => zlibSync(member?.data ?? new Uint8Array()) }
  );
}

async function open(format: Format, bytes: Bytes, spend: Spend): Promise<Opened | null> {
  if (format === 'zip') return openZip(bytes, spend);
  if (format === 'tar') return openTar(bytes);
  if (format === 'gzip') return openGzip(bytes, spend);
  if (format === 'zlib') return openZlib(bytes, spend);
  throw new Unopenable();
}

/** Rewrites the members of an archive, and of the archives in it. Returns `archive` itself if none changed. */
export function rewriteArchive(archive: Bytes, rewrite: Rewrite): Promise<Bytes> {
  let unpacked = 0;
  const spend: Spend = (bytes) => {
    if ((unpacked += bytes) > MAX_UNPACKED_BYTES) throw new Unopenable();
  };
  async function visit(bytes: Bytes, depth: number): Promise<Bytes> {
    const format = formatOf(bytes);
    if (format === 'media') return bytes;
    if (format === 'plain') return rewrite.file(bytes);
    const opened = depth < MAX_DEPTH ? await open(format, bytes, spend).catch(() => undefined) : undefined;
    if (opened === undefined) return rewrite.unopenable(bytes);
    if (opened === null) return rewrite.file(bytes);
    const members: (Member | null)[] = [];
    for (const { name, data } of opened.members)
      members.push(name && rewrite.drops(name) ? null : { name, data: await visit(data, depth + 1) });
    return members.every((one, at) => one?.data === opened.members[at]?.data) ? bytes : opened.pack(members);
  }
  return visit(archive, 0);
}
