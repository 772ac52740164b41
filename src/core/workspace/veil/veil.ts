import { LRUCache } from 'lru-cache';
import type { Bytes, OpenEntry, Stat } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { childOf, mountOf } from '@/base/paths';
import { isUnchecked, UNCHECKED_NOTICE } from '@/base/unchecked';
import { KnownSecrets } from '@/core/secrets/known-secrets';
import type { KeySource } from '@/core/secrets/stored-keys';
import { hashOf } from '@/core/workspace/blobs';
import { MAX_FILE_BYTES, type FileStore } from '@/core/workspace/disk/disk';
import type { Mount } from '@/core/workspace/disk/grants';
import { coverFile, markOf, withMark, withoutMark, type Covered } from './cover-file';
import { formatOf, HEAD_BYTES, isMedia } from './formats';
import { readHiddenFiles, type HiddenFiles } from './hidden';
import { isDependency } from './names';
import { uncoverFile } from './uncover';

const MAX_CHECKED_BYTES = 128 * 1024 * 1024;
/** Small files are read together, which spares a round trip to the browser for each. */
const SMALL_BYTES = 256 * 1024;
const BATCH_FILES = 100;
/** A file's date can be this coarse, so a younger file may change and keep it. */
const DATE_STEP_MS = 2000;

/** Files that were found to hold no secret, so that the next command need not read them all again. */
const clean = new LRUCache<string, true>({ max: 200_000 });
/** Where the archives that were covered lie, by their version. */
const archives = new LRUCache<string, string>({ max: 1000 });

interface Overwrite {
  current: Bytes | null;
  movedFrom?: string;
}

const bytesOfBlob = async (blob: Blob): Promise<Bytes> => new Uint8Array(await blob.arrayBuffer());

/** What stands between a folder's secrets and the model. A workspace passes every read and write through it. */
export class Veil {
  /** Whether the path can be neither listed, read nor written. */
  readonly isHidden: (path: string) => boolean;
  readonly revision: string;
  private known?: Promise<KnownSecrets>;
  private keysHash?: Promise<string>;
  /** A command may have removed an archive by the time that it writes the copy. */
  private readonly originals = new LRUCache<string, Bytes>({
    maxSize: 2 * MAX_CHECKED_BYTES,
    sizeCalculation: (bytes) => bytes.length,
  });

  constructor(
    private readonly source: FileStore & KeySource,
    private readonly mounts: Mount[],
    private readonly hidden: HiddenFiles,
    private readonly forUser: boolean,
  ) {
    this.isHidden = hidden.isHidden;
    this.revision = hidden.revision;
  }

  /** A file as the model may see it. Returns `bytes` itself if they hold no secret. */
  async cover(path: string, bytes: Bytes): Promise<Bytes> {
    if (!this.covers(path)) return bytes;
    const { bytes: covered } = await this.coverAnywhere(path, bytes);
    if (covered === bytes || formatOf(bytes) === 'plain') return covered;
    const version = await hashOf(bytes);
    archives.set(version, path);
    this.originals.set(version, bytes);
    return withMark(covered, bytes);
  }

  async coverStat(path: string, stat: Stat, read: () => Promise<Bytes | null>): Promise<Stat> {
    if (stat.kind !== 'file' || stat.size > MAX_FILE_BYTES || !this.covers(path)) return stat;
    const key = await this.keyOf(path, stat.size, stat.modifiedAt);
    const bytes = key && clean.has(key) ? null : await read().catch(() => null);
    return bytes ? { ...stat, size: (await this.coverAndNote(path, bytes, key)).length } : stat;
  }

  async coverEntries(directory: string, entries: OpenEntry[]): Promise<OpenEntry[]> {
    if (!this.covers(`${directory}/`)) return entries;
    const covered: OpenEntry[] = [];
    for (let start = 0; start < entries.length; start += BATCH_FILES)
      covered.push(...(await this.coverBatch(directory, entries.slice(start, start + BATCH_FILES))));
    return covered;
  }

  /** The true bytes for what the model wrote. Throws if a secret would be lost, or be left in the open. */
  async uncover(path: string, bytes: Bytes, { current, movedFrom }: Overwrite): Promise<Bytes> {
    if (this.forUser) return bytes;
    // The notice for a file that was too large to read names no version, so a copy could only be wrong.
    if (isUnchecked(bytes) && !markOf(bytes)) throw partialArchive(path);
    const secrets = await this.secrets();
    const source = movedFrom === undefined ? null : await this.onDisk(movedFrom);
    const isAsMoved = source?.length === bytes.length && source.every((byte, at) => byte === bytes[at]);
    const restored = isAsMoved
      ? bytes
      : ((await this.originalOf(path, bytes)) ??
        (await uncoverFile(secrets, path, withoutMark(bytes), current ?? source)));
    if (isDependency(path)) {
      // Nothing there is covered, so it would be a way to read any secret.
      const mayHold = restored !== bytes || (movedFrom !== undefined && !isDependency(movedFrom));
      if (mayHold && (await this.coverAnywhere(path, restored)).bytes !== restored) {
        const message = `Refused: ${path} is among installed packages, where no secret may be put.`;
        throw new DeskhandError('secret_in_dependency', message, { path });
      }
    } else if (current && formatOf(current) !== 'plain' && !markOf(bytes) && movedFrom === undefined) {
      if ((await this.coverAnywhere(path, current)).isPartial) throw partialArchive(path);
    }
    return restored;
  }

  /** The archive that `bytes` are an unchanged copy of, if they are marked as a covered one. */
  private async originalOf(path: string, bytes: Bytes): Promise<Bytes | undefined> {
    const version = markOf(bytes);
    // A log may end with a covered archive, and not be one.
    if (!version || (formatOf(bytes) === 'plain' && !isUnchecked(bytes))) return undefined;
    const from = archives.get(version) ?? path;
    const original =
      this.originals.get(version) ??
      (await this.source.db.blobs.get(version))?.bytes ??
      (await this.onDisk(from));
    if (!original || (await hashOf(original)) !== version) throw partialArchive(path);
    const { bytes: covered, isPartial } = await this.coverAnywhere(from, original);
    if ((await hashOf(await withMark(covered, original))) === (await hashOf(bytes))) return original;
    if (isPartial) throw partialArchive(path);
    return undefined;
  }

  private async onDisk(path: string): Promise<Bytes | null> {
    const mount = this.mounts.find(({ folder }) => folder.name === mountOf(path));
    return mount
      ? this.source
          .openDisk(mount.folder)
          .read(path)
          .catch(() => null)
      : null;
  }

  private async coverBatch(directory: string, entries: OpenEntry[]): Promise<OpenEntry[]> {
    const keys = await Promise.all(
      entries.map(async (entry) =>
        entry.kind === 'file' && entry.content instanceof File
          ? this.keyOf(childOf(directory, entry.name), entry.content.size, entry.content.lastModified)
          : undefined,
      ),
    );
    const due = entries.flatMap((entry, at) =>
      entry.kind === 'file' && !clean.has(keys[at] ?? '') ? { ...entry, at } : [],
    );
    const small = due.flatMap(({ content }) =>
      content instanceof Blob && content.size <= SMALL_BYTES ? content : [],
    );
    const together = await bytesOfBlob(new Blob(small)).catch(() => null);
    let offset = 0;
    const read = new Map(
      together ? small.map((blob) => [blob, together.slice(offset, (offset += blob.size))]) : [],
    );

    const covered = [...entries];
    for (const { name, content, at } of due) {
      const path = childOf(directory, name);
      const bytes =
        content instanceof Blob ? (read.get(content) ?? (await this.bytesToCheck(path, content))) : content;
      if (bytes === 'pass') continue;
      const shown = bytes
        ? await this.coverAndNote(path, bytes, keys[at])
        : new TextEncoder().encode(UNCHECKED_NOTICE);
      if (shown !== bytes) covered[at] = { name, kind: 'file', content: shown };
    }
    return covered;
  }

  /** Null for a file that is too large to check. */
  private async bytesToCheck(path: string, blob: Blob): Promise<Bytes | 'pass' | null> {
    try {
      if (isMedia(await bytesOfBlob(blob.slice(0, HEAD_BYTES)))) return 'pass';
      if (blob.size <= MAX_CHECKED_BYTES) return await bytesOfBlob(blob);
      return this.hidden.isAllowed(path) ? 'pass' : null;
    } catch {
      // It has changed since it was listed, and nobody else can read this handle either.
      return 'pass';
    }
  }

  private async coverAndNote(path: string, bytes: Bytes, key?: string): Promise<Bytes> {
    const covered = await this.cover(path, bytes);
    if (key && covered === bytes) clean.set(key, true);
    return covered;
  }

  private async coverAnywhere(path: string, bytes: Bytes): Promise<Covered> {
    const { hasSecretName, isAllowed } = this.hidden;
    return coverFile(bytes, {
      secrets: await this.secrets(),
      hasSecretName,
      passUnopenable: isAllowed(path),
    });
  }

  /** Names a state of a file, and all else that decides whether it is clean. Undefined if its date cannot tell. */
  private async keyOf(path: string, size: number, modifiedAt?: number): Promise<string | undefined> {
    if (modifiedAt === undefined || Date.now() - modifiedAt < DATE_STEP_MS) return undefined;
    this.keysHash ??= this.secrets().then(({ keys }) =>
      hashOf(new TextEncoder().encode(JSON.stringify([keys, this.revision]))),
    );
    return `${(await this.keysHash).slice(0, 12)} ${size} ${modifiedAt} ${path}`;
  }

  private covers(path: string): boolean {
    return !this.forUser && !isDependency(path);
  }

  private secrets(): Promise<KnownSecrets> {
    return (this.known ??= KnownSecrets.open(this.source));
  }
}

function partialArchive(path: string): DeskhandError {
  return new DeskhandError(
    'partial_archive',
    `${path} was not written: the archive has hidden content, which this would lose. It can be copied, moved or deleted as a whole. Write a changed one as a new archive.`,
    { path },
  );
}

/** `forUser` is for the user's own screens, where files are hidden by name and nothing is covered. */
export async function openVeil(
  source: FileStore & KeySource,
  mounts: Mount[],
  { forUser = false } = {},
): Promise<Veil> {
  return new Veil(source, mounts, await readHiddenFiles(source.db), forUser);
}
