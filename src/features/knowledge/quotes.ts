import escapeRegExp from 'escape-string-regexp';
import { MAX_QUOTE_LENGTH, type Span } from './contract';

/** In Latin letters, of which a Chinese character counts as two. Anything shorter is found by chance. */
const MIN_QUOTE_WEIGHT = 8;

const WIDE = /[\u2E80-\u9FFF\uFF00-\uFFEF]/u;
const ALIKE = ["'‘’", '"“”', '-‐‑–—', ',，', ':：', ';；', '(（', ')）', '?？', '!！'];

const LINK_END = /\]\([^()\s]{0,2000}\)/.source;
/** Markdown's marks. A star or an underscore is none inside a word or a sum, as in `max_size` and `2*3`, or between spaces. */
const MARKS = new RegExp(
  [
    /[\\`]|(?<=^>*)>/.source,
    /(?<![a-z\d*_])[*_]{1,3}(?![\s*_])|(?<![\s*_])[*_]{1,3}(?![a-z\d*_])|(?<![\d*])\*\*(?![\d*])/.source,
    `\\[(?=[^[\\]]{0,1000}${LINK_END})|${LINK_END}`,
  ].join('|'),
  'gimu',
);
/** Whatever may be marks. It is short, since it stands between any two letters of a quote. */
const GAP = `(?:[\\\\\`*_[]|${LINK_END}){0,6}`;
const SPACE = '(?:\\s|(?<=\\n>*)>)';

function patternOf(letter: string): string {
  const alike = ALIKE.find((set) => set.includes(letter));
  return alike ? `[${alike}]` : escapeRegExp(letter);
}

/** Matches the letters of `plain`, with `gap` allowed between any two. */
function spelling(plain: string, gap: string): string {
  const letters = [...plain.matchAll(/(\s*)(\S)/gu)];
  const parts = letters.map(([, space, letter = ''], index) => {
    if (index === 0) return patternOf(letter);
    // Chinese wraps anywhere, and is spaced at will.
    const isWide = WIDE.test(letter + (letters[index - 1]?.[2] ?? ''));
    return gap + (isWide || space ? SPACE + (isWide ? '*' : '+') + gap : '') + patternOf(letter);
  });
  return parts.join('');
}

/** With the marks at its ends whose partners are inside it. */
function withEdges(text: string, { start, end }: Span): Span {
  const inside = text.slice(start, end);
  const isPartner = (mark = ' '): boolean => '*_`'.includes(mark) && inside.includes(mark);
  while (isPartner(text[start - 1])) start--;
  while (isPartner(text[end])) end++;
  return { start, end };
}

/**
 * Where `quote` stands in `text`. Line wraps, letter case, Markdown's marks and the style of punctuation may
 * differ, and nothing else. It may not start or end inside a word or a number: "10" is no quote of "100".
 */
export function findQuote(text: string, quote: string): Span | null {
  const plain = quote.normalize().replace(MARKS, '').trim();
  const weight = plain.replace(/[^\p{L}\p{N}]/gu, '').replace(new RegExp(WIDE, 'gu'), '..').length;
  if (weight < MIN_QUOTE_WEIGHT || plain.length > MAX_QUOTE_LENGTH) return null;
  const before = /^\d/.test(plain) ? '(?<![a-z\\d]|\\d[.,])' : /^[a-z]/i.test(plain) ? '(?<![a-z\\d])' : '';
  const after = /\d$/.test(plain)
    ? '(?![a-z\\d]|[.,]\\d)'
    : /[a-z]$/i.test(plain)
      ? "(?![a-z\\d]|['’]t\\b)"
      : '';
  const exact = new RegExp(`^${spelling(plain, '')}$`, 'iu');
  for (const { 0: found, index } of text.matchAll(new RegExp(before + spelling(plain, GAP) + after, 'giu'))) {
    if (exact.test(found.replace(MARKS, '')) || exact.test(found))
      return withEdges(text, { start: index, end: index + found.length });
  }
  return null;
}
