/** Code comes first in the pattern, so that a citation inside it stays as it was written. */
const CODE_OR_CITATION =
  /(`+)[^]*?\1|\[\[([KS](?:[\da-f]{8}|\d\w{0,11}))(?:[:：]\s*((?:(?!\[\[)[^]){0,2000}?))?\]\](?!\])/g;

/** Replaces each `[[ref: quote]]` of an answer. */
export function replaceCitations(text: string, replace: (ref: string, quote: string) => string): string {
  if (!text.includes('[[')) return text;
  return text.replace(CODE_OR_CITATION, (whole, _, ref: string | undefined, quote: string = '') =>
    ref ? replace(ref, quote.trim().replace(/^["“「]([^]*)["”」]$/, '$1')) : whole,
  );
}
