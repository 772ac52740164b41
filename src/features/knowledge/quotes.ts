import escapeRegExp from 'escape-string-regexp';
import type { Span } from './contract';

export const MAX_QUOTE_LENGTH = 1000;
/** In Latin letters, of which a Chinese character counts as two. Anything shorter is found by chance. */
const MIN_QUOTE_WEIGHT = 8;

const WIDE = /[\u2E80-\u9FFF\uFF00-\uFFEF]/u;
const MARKS = /\\|\*\*|`/g;
const GAP = `(?:${MARKS.source}){0,4}`;
const ALIKE = ["'‘’", '"“”', '-‐‑–—', ',，', ':：', ';；', '(（', ')）', '?？', '!！'];

function patternOf(letter: string): string {
  const alike = ALIKE.find((set) => set.includes(letter));
  return alike ? `[${alike}]` : escapeRegExp(letter);
}

/**
 * Where `quote` stands in `text`. Line wraps, letter case, Markdown emphasis and the style of punctuation may
 * differ, and nothing else. It may not start or end inside a word or a number: "10" is no quote of "100".
 */
export function findQuote(text: string, quote: string): Span | null {
  const plain = quote.normalize().replace(MARKS, '').trim();
  const weight = plain.replace(/[^\p{L}\p{N}]/gu, '').replace(new RegExp(WIDE, 'gu'), '..').length;
  if (weight < MIN_QUOTE_WEIGHT || plain.length > MAX_QUOTE_LENGTH) return null;
  const letters = [...plain.matchAll(/(\s*)(\S)/gu)];
  const body = letters.map(([, space, letter = ''], index) => {
    if (index === 0) return patternOf(letter);
    // Chinese wraps anywhere, and is spaced at will.
    const between = WIDE.test(letter + (letters[index - 1]?.[2] ?? ''))
      ? `\\s*${GAP}`
      : space
        ? `\\s+${GAP}`
        : '';
    return GAP + between + patternOf(letter);
  });
  const before = /^\d/.test(plain) ? '(?<![a-z\\d]|\\d[.,])' : /^[a-z]/i.test(plain) ? '(?<![a-z\\d])' : '';
  const after = /\d$/.test(plain)
    ? '(?![a-z\\d]|[.,]\\d)'
    : /[a-z]$/i.test(plain)
      ? "(?![a-z\\d]|['’]t\\b)"
      : '';
  const match = new RegExp(before + body.join('') + after, 'iu').exec(text);
  return match && { start: match.index, end: match.index + match[0].length };
}
