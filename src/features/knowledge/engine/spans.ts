import type { Span } from '@/features/knowledge/contract';

/** Small enough for an embedding model of 512 tokens, in Chinese too. */
const PASSAGE = { wide: 400, narrow: 1000 };

/** The best places to cut, first: before a heading, then after a paragraph, a line, a sentence, a word. */
const SEAMS = [/\n(?=#)/g, /\n\n/g, /\n/g, /[.!?] |[。！？；]/g, /\s/g, /[^]/gu];

/** Cuts all of `text` into spans of at most `size`, with no gap and no overlap. */
export function cut(text: string, size: number): Span[] {
  const spans: Span[] = [];
  for (let start = 0; start < text.length;) {
    let end = text.length;
    if (end - start > size) {
      const from = start + Math.floor(size / 2);
      const tail = text.slice(from, start + size).replace(/[\uD800-\uDBFF]$/, '');
      const seam = SEAMS.find((pattern) => tail.search(pattern) >= 0) ?? /$/g;
      const last = [...tail.matchAll(seam)].at(-1);
      end = from + (last?.index ?? 0) + (last?.[0].length ?? 0);
    }
    spans.push({ start, end });
    start = end;
  }
  return spans;
}

export function passagesOf(text: string): Span[] {
  return cut(text, /\p{Script=Han}/u.test(text) ? PASSAGE.wide : PASSAGE.narrow);
}
