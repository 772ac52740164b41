const PREFIX = '#cite/';

/** Code comes first in the pattern, so that a citation inside it stays as it was written. */
const CODE_OR_CITATION =
  /(`+)[^]*?\1|\[\[([KS](?:[\da-f]{8}|\d\w{0,11}))(?:[:：]\s*((?:(?!\[\[)[^]){0,2000}?))?\]\](?!\])/g;

/** Turns each `[[ref: quote]]` into a Markdown link, which `citationAt` reads. Nothing in it says that it holds. */
export function linkCitations(text: string): string {
  if (!text.includes('[[')) return text;
  return text.replace(CODE_OR_CITATION, (whole, _, ref: string | undefined, quote = '') => {
    const bare = String(quote)
      .trim()
      .replace(/^["“「]([^]*)["”」]$/, '$1');
    // The space keeps a "!" before it from making it an image.
    return ref ? ` [${ref}](<${PREFIX}${ref}?${String(new URLSearchParams({ quote: bare }))}>)` : whole;
  });
}

export function citationAt(href: string): { cited: string; quote: string } | null {
  if (!href.startsWith(PREFIX)) return null;
  const [cited = '', query] = href.slice(PREFIX.length).split('?');
  return { cited, quote: new URLSearchParams(query).get('quote') ?? '' };
}
