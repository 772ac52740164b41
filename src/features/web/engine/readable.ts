import { Readability } from '@mozilla/readability';
import { toHtml } from 'hast-util-to-html';
import { parseHTML } from 'linkedom';
import rehypeParse from 'rehype-parse';
import { unified } from 'unified';
import { DeskhandError } from '@/base/errors';
import { encodingOf } from '@/core/documents/encoding';
import { formatOf } from '@/core/documents/formats';
import { readingOf, type Reader, type Reading } from '@/core/documents/reading';
import type { Fetched } from './request';

const ENDINGS: [type: RegExp, ending: string][] = [
  [/html/, 'html'],
  [/^application\/pdf/, 'pdf'],
  [/wordprocessingml/, 'docx'],
  [/spreadsheetml/, 'xlsx'],
  [/presentationml/, 'pptx'],
  [/^text\/(csv|tab-separated)/, 'csv'],
];

const MEANINGFUL: [style: RegExp, tag: string][] = [
  [/vertical-align:\s*super/, 'sup'],
  [/vertical-align:\s*sub/, 'sub'],
  [/line-through/, 'del'],
];

/** What the file would be called if it were saved. A server that names no format leaves that to the address. */
function nameOf({ type, text, response }: Fetched, url: string): string {
  const name = new URL(url).pathname.split('/').at(-1) ?? '';
  const ending = ENDINGS.find(([pattern]) => pattern.test(type))?.[1];
  if (ending) return `${name.replace(/\.\w+$/, '') || 'page'}.${ending}`;
  if (formatOf(name) && formatOf(name) !== 'html') return name;
  if (text !== null) return 'page.txt';
  throw new DeskhandError('web_not_text', `That is ${type}, not a page.`, { status: response.status, type });
}

/** The parser only builds a tree: it runs nothing and loads nothing. */
function prepare(
  html: string,
  url: string,
  whole: boolean,
): { html: string; title?: string; isPart: boolean } {
  // The first parser mends a page as a browser does. The second would find no body in one without `<html>`.
  const { document } = parseHTML(toHtml(unified().use(rehypeParse).parse(html)));
  const title = document.querySelector('title:not(svg *)')?.textContent?.trim();
  for (const element of document.querySelectorAll(
    'script:not([type^=math]), style, noscript, template, title:not(svg *)',
  ))
    element.remove();
  for (const name of ['href', 'src'])
    for (const element of document.querySelectorAll(`[${name}]`)) {
      const address = element.getAttribute(name) ?? '';
      if (URL.canParse(address, url)) element.setAttribute(name, new URL(address, url).href);
    }
  const sizeOf = (text: string | null | undefined): number => text?.replace(/\s/g, '').length ?? 0;
  const [all, size] = [document.body.innerHTML, sizeOf(document.body.textContent)];
  // The library strips styles, and these carry meaning.
  for (const [style, tag] of MEANINGFUL)
    for (const element of document.querySelectorAll('span[style]'))
      if (style.test(element.getAttribute('style') ?? ''))
        element.innerHTML = `<${tag}>${element.innerHTML}</${tag}>`;
  const article = whole ? null : new Readability(document, { keepClasses: true }).parse();
  const isPart = Boolean(article?.content) && sizeOf(article?.textContent) < size;
  return { html: isPart ? (article?.content ?? '') : all, title, isPart };
}

/** A response as `read_file` would give the saved file, but for a page's surroundings. */
export async function readFetched(
  fetched: Fetched,
  { url, whole }: { url: string; whole: boolean },
  reader: Reader,
): Promise<Reading> {
  const file = { name: nameOf(fetched, url), bytes: fetched.bytes, encoding: fetched.encoding };
  if (formatOf(file.name) !== 'html') return readingOf(file, reader);
  const encoding = encodingOf(file, { rendered: true });
  // Source that is valid UTF-8 would be read as that, but a page follows its declaration.
  const source = await readingOf(encoding === encodingOf(file) ? file : { ...file, encoding }, reader, {
    raw: true,
  });
  const { html, title, isPart } = prepare(source.text, url, whole);
  const page = await readingOf(
    { name: file.name, bytes: new TextEncoder().encode(html), encoding: 'utf-8' },
    reader,
  );
  const text = page.isConverted ? page.text : '(The page shows no text without its scripts.)';
  const rest = isPart ? ['This is the main text. whole=true also gives what was left out around it.'] : [];
  return {
    ...page,
    text: title && !text.includes(`# ${title}\n`) ? `# ${title}\n\n${text}` : text,
    notices: [...page.notices, ...source.notices, ...rest],
  };
}
