import type { Bytes } from '@/base/entries';
import { UNCHECKED_NOTICE } from '@/base/unchecked';
import type { KnownSecrets } from '@/core/secrets/known-secrets';
import { hashOf } from '@/core/workspace/blobs';
import type { PathTest } from '@/core/workspace/guards';
import { formatOf } from './formats';

const MARK = 'deskhand-covered-archive:';
const MARK_LENGTH = MARK.length + 64;

export interface Covered {
  bytes: Bytes;
  /** Whether more is missing than placeholders can bring back: an archive's members, or all of it. */
  isPartial: boolean;
}

export interface CoverOptions {
  secrets: KnownSecrets;
  hasSecretName: PathTest;
  /** Lets an archive that cannot be opened pass as it is. */
  passUnopenable: boolean;
}

/** A file of any kind without its secrets. Gives `bytes` itself if it has none. */
export async function coverFile(bytes: Bytes, options: CoverOptions): Promise<Covered> {
  const { secrets, hasSecretName, passUnopenable } = options;
  const format = formatOf(bytes);
  if (format === 'media') return { bytes, isPartial: false };
  if (format === 'plain') return { bytes: await secrets.coverBytes(bytes), isPartial: false };
  let isPartial = false;
  const covered = await (
    await import('./archives')
  ).rewriteArchive(bytes, {
    drops(name) {
      const isHidden = hasSecretName(`/archive/${name.replaceAll('\\', '/').replace(/^(\.{0,2}\/)+/, '')}`);
      isPartial ||= isHidden;
      return isHidden;
    },
    file: (member) => secrets.coverBytes(member),
    unopenable(member) {
      if (passUnopenable) return member;
      isPartial = true;
      return new TextEncoder().encode(UNCHECKED_NOTICE);
    },
  });
  return { bytes: covered, isPartial };
}

const GZIP_HEADER = 10;
const GZIP_HAS_COMMENT = 0x10;

function partsWith(covered: Bytes, mark: Bytes): Bytes[] {
  const format = formatOf(covered);
  if (format === 'zip') return [covered.subarray(0, -2), Uint8Array.of(MARK_LENGTH, 0), mark];
  if (format !== 'gzip') return [covered, mark];
  const header = covered.slice(0, GZIP_HEADER).fill(GZIP_HAS_COMMENT, 3, 4);
  return [header, mark, Uint8Array.of(0), covered.subarray(GZIP_HEADER)];
}

/**
 * Marks a covered archive with the version that it stands for, so that a copy of it can be given the true bytes.
 * The mark is the comment of a ZIP or gzip file, and follows the end of anything else.
 */
export async function withMark(covered: Bytes, original: Bytes): Promise<Bytes> {
  const mark = new TextEncoder().encode(MARK + (await hashOf(original)));
  return new Uint8Array(await new Blob(partsWith(covered, mark)).arrayBuffer());
}

/** The version that `withMark` named. */
export function markOf(bytes: Bytes): string | undefined {
  const mark =
    formatOf(bytes) === 'gzip'
      ? bytes.subarray(GZIP_HEADER, GZIP_HEADER + MARK_LENGTH)
      : bytes.subarray(-MARK_LENGTH);
  return new RegExp(`^${MARK}([\\da-f]{64})$`).exec(new TextDecoder().decode(mark))?.[1];
}

/** A program that adds to a ZIP file keeps its comment, which is then no longer true. */
export function withoutMark(bytes: Bytes): Bytes {
  if (formatOf(bytes) !== 'zip' || !markOf(bytes)) return bytes;
  return bytes.slice(0, -MARK_LENGTH).fill(0, -2);
}
