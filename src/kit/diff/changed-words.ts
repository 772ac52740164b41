import { diffWordsWithSpace } from 'diff';
import type { Token } from '@/kit/markdown/highlighter';

/** Past these, the lines have too little in common for marks to help. */
const MAX_LINE_LENGTH = 500;
const MAX_EDITS = 40;
const MIN_KEPT_SHARE = 0.4;

export type Stretch = [from: number, to: number];

/** Where a line differs from the one that it replaces, or that replaces it. */
export function changedWords(before: string, after: string): Record<'removed' | 'added', Stretch[]> {
  const changed: ReturnType<typeof changedWords> = { removed: [], added: [] };
  if (Math.max(before.length, after.length) > MAX_LINE_LENGTH) return changed;
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS }) ?? [];
  const kept = parts.flatMap(({ added, removed, value }) => (added || removed ? [] : value.trim())).join('');
  if (kept.length < MIN_KEPT_SHARE * Math.min(before.trim().length, after.trim().length)) return changed;
  const at = { removed: 0, added: 0 };
  for (const part of parts) {
    for (const [side, other] of [
      ['removed', 'added'],
      ['added', 'removed'],
    ] as const) {
      if (part[side]) changed[side].push([at[side], at[side] + part.value.length]);
      if (!part[other]) at[side] += part.value.length;
    }
  }
  return changed;
}

export interface Piece {
  text: string;
  color: Token[1];
  changed: boolean;
}

/** A line's coloured tokens, cut where a changed stretch begins or ends. */
export function piecesOf(tokens: Token[], stretches: Stretch[]): Piece[] {
  let end = 0;
  return tokens.flatMap(([content, color]) => {
    const start = end;
    end += content.length;
    const cuts = [start, ...stretches.flat().filter((cut) => cut > start && cut < end), end];
    return cuts.slice(0, -1).map((cut, index) => ({
      text: content.slice(cut - start, (cuts[index + 1] ?? end) - start),
      color,
      changed: stretches.some(([from, to]) => from <= cut && cut < to),
    }));
  });
}
