import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { htmlToMarkdown } from '@/core/documents/html';

/** A page's main content as Markdown. The parser only builds a tree: it runs nothing and loads nothing. */
export function pageToMarkdown(html: string, url: string): string {
  const { document } = parseHTML(/<body[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`);
  const title = document.querySelector('title')?.textContent?.trim();
  for (const element of document.querySelectorAll('script, style, noscript, template, svg, img, title'))
    element.remove();
  for (const link of document.querySelectorAll('a[href]')) {
    const href = link.getAttribute('href') ?? '';
    if (URL.canParse(href, url)) link.setAttribute('href', new URL(href, url).href);
  }
  const article = new Readability(document, { keepClasses: true }).parse();
  const text = htmlToMarkdown(article?.content ?? document.body.innerHTML).trimEnd();
  return title ? `# ${title}\n\n${text}` : text;
}
