import { LRUCache } from 'lru-cache';
import { hasCode } from '@/base/errors';
import { PLACEHOLDER_PREFIX } from '@/core/secrets/placeholders';
import { shownBytesOf } from '@/core/workspace/blobs';
import { isFile, type Version } from '@/core/workspace/records';
import { db } from '@/kit/db';
import { diffOf, type Diff, type TextDiff } from './diff-lines';

/** What a line costs beside its text, counted in characters. */
const LINE_OVERHEAD = 100;

/** One change is shown several times, such as before its approval and after it. A large file is read for it once. */
const recent = new LRUCache<string, TextDiff>({
  maxSize: 2_000_000,
  sizeCalculation: ({ lines, oldCode, newCode }) =>
    lines.reduce((sum, { text }) => sum + text.length + LINE_OVERHEAD, 1 + oldCode.length + newCode.length),
});

async function areStored(versions: Version[]): Promise<boolean> {
  const counts = await Promise.all(versions.filter(isFile).map((hash) => db.blobs.where({ hash }).count()));
  return !counts.includes(0);
}

/** The diff between two stored versions, for a live query. Null if one of them is no longer stored. */
export async function storedDiff(before: Version, after: Version, encoding?: string): Promise<Diff | null> {
  const key = `${before} ${after} ${encoding}`;
  const known = recent.get(key);
  if (known) return (await areStored([before, after])) ? known : null;
  try {
    const diff = diffOf(await shownBytesOf(db, before), await shownBytesOf(db, after), encoding);
    // A version that came from a backup looks different once this device knows its secrets.
    if (diff.kind === 'text' && !diff.lines.some(({ text }) => text.includes(PLACEHOLDER_PREFIX)))
      recent.set(key, diff);
    return diff;
  } catch (error) {
    if (hasCode(error, 'content_gone')) return null;
    throw error;
  }
}
