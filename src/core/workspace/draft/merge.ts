import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import { diff3Merge } from 'node-diff3';
import type { Bytes } from '@/base/entries';
import { decodeText, isBinary } from '@/base/text';

/** One character a byte, so that a merge keeps any encoding and every line ending as it is. */
function byteLines(bytes: Bytes): string[] {
  return latin1toString(bytes).split(/(?<=\n)/);
}

/** The side whose lines are taken where both have changed the same ones. */
export type Winner = 'ours' | 'theirs';

/** Combines two descendants of `base`, line by line. Null if they are not text, or collide with no `winner`. */
export function mergeThreeWay(base: Bytes, ours: Bytes, theirs: Bytes, winner?: Winner): Bytes | null {
  if ([base, ours, theirs].some((bytes) => isBinary(decodeText(bytes)))) return null;
  let merged = '';
  for (const { ok, conflict } of diff3Merge(byteLines(ours), byteLines(base), byteLines(theirs))) {
    const lines = ok ?? (winner && conflict?.[winner === 'ours' ? 'a' : 'b']);
    if (!lines) return null;
    merged += lines.join('');
  }
  return latin1fromString(merged);
}
