import { replaceCitations } from '@/features/knowledge/citation-syntax';

const PREFIX = '#cite/';

/** Turns each `[[ref: quote]]` into a Markdown link, which `citationAt` reads. Nothing in it says that it holds. */
export function linkCitations(text: string): string {
  // The space keeps a "!" before it from making it an image.
  return replaceCitations(
    text,
    (ref, quote) => ` [${ref}](<${PREFIX}${ref}?${String(new URLSearchParams({ quote }))}>)`,
  );
}

export function citationAt(href: string): { cited: string; quote: string } | null {
  if (!href.startsWith(PREFIX)) return null;
  const [cited = '', query] = href.slice(PREFIX.length).split('?');
  return { cited, quote: new URLSearchParams(query).get('quote') ?? '' };
}
