import { z } from 'zod';
import { link } from '@/core/documents/inline';
import { parseArguments } from '@/core/operations/call-request';
import { maybe, maybeText, type Skip } from './foreign-chat';

const pageShape = z.object({ url: maybeText, title: maybeText, attribution: maybeText });

/** What a message knows of one of its markers. `alt` is ChatGPT's own Markdown for it. */
export const referenceShape = pageShape.extend({
  matched_text: maybeText,
  alt: maybeText,
  name: maybeText,
  items: maybe(z.array(pageShape)),
  safe_urls: maybe(z.array(z.string())),
});
type Reference = z.output<typeof referenceShape>;

function wordsOf(kind: string, fields: string[], reference: Reference | undefined): string {
  const [first = ''] = fields;
  if (/entity$|^product$/.test(kind)) {
    const name = (parseArguments(`{"list":${first}}`) as { list?: unknown[] } | null)?.list?.[1];
    if (typeof name === 'string') return name;
  }
  if (reference?.alt) return reference.alt;
  if (['url', 'link_title', 'video', 'navlist'].includes(kind) && !/^turn\d/.test(first)) {
    const url = [...fields, reference?.url, reference?.items?.[0]?.url, reference?.safe_urls?.[0]].find(
      (one) => one && /^https?:/.test(one),
    );
    return url ? link(first, url) : first;
  }
  const pages = reference?.items ?? reference?.safe_urls?.map((url) => pageShape.parse({ url })) ?? [];
  const sources = [...pages, ...(reference ? [reference] : [])].flatMap(({ url, title, attribution }) =>
    url ? link(attribution ?? title ?? url, url) : [],
  );
  const named = sources.join(', ') || reference?.name;
  return named ? `(${named})` : '';
}

/** Names, links and citations stand between private characters, which only ChatGPT can draw. */
export function withMarkersRead(text: string, references: Reference[], skip: Skip): string {
  return text
    .replace(/\uE200([^\uE200\uE201]*)\uE201/g, (whole, inside: string) => {
      const [kind = '', ...fields] = inside.split('\uE202');
      const words = wordsOf(
        kind,
        fields,
        references.find((one) => one.matched_text === whole),
      );
      if (!words) skip(/^i$|image/.test(kind) ? 'media' : 'citations');
      return words;
    })
    .replace(/[\uE203\uE204\uE206]/g, '');
}
