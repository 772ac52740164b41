import escapeRegExp from 'escape-string-regexp';

/** The words and the quoted phrases of a query, in lower case. */
export function termsOf(query: string): string[] {
  return [...query.toLowerCase().matchAll(/["“]([^"”]+)["”]|\S+/g)].map(([word, phrase]) => phrase ?? word);
}

/** Matches any of the terms, as its first group. */
export function anyOf(terms: string[], flags = 'i'): RegExp {
  return new RegExp(
    `(${terms
      .toSorted((a, b) => b.length - a.length)
      .map(escapeRegExp)
      .join('|')})`,
    flags,
  );
}

/** The match to show: where the terms stand together, or else the longest one, since a short word is everywhere. */
export function bestMatch(text: string, terms: string[]): { start: number; end: number } | null {
  const together = terms.map(escapeRegExp).join('\\s+');
  const longest = escapeRegExp(terms.reduce((a, b) => (b.length > a.length ? b : a), ''));
  const match = new RegExp(together, 'i').exec(text) ?? new RegExp(longest, 'i').exec(text);
  return match && { start: match.index, end: match.index + match[0].length };
}
