import { zipSync } from 'fflate';
import mammoth from 'mammoth';
import type { DocumentFile } from './formats';
import { htmlToMarkdown } from './html';
import { mainPart, partText, unpack } from './office';

/** A private character, which carries a page break through both conversions. */
const BREAK = '\uF8F0';
const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  "p[style-name='Quote'] => blockquote > p:fresh",
  "p[style-name='List Bullet'] => ul > li:fresh",
  "p[style-name='List Number'] => ol > li:fresh",
];

/** Word notes where its pages broke. Other programs leave only the breaks that the author typed. */
function markBreaks(xml: string): string {
  const typed = /<w:br [^>]*w:type="page"[^>]*\/>/g;
  const laidOut = /<w:lastRenderedPageBreak ?\/>/g;
  return xml.replace(xml.includes('<w:lastRenderedPageBreak') ? laidOut : typed, `<w:t>${BREAK}</w:t>`);
}

/** A marker goes between blocks: before one that starts with the break, and otherwise after it. */
function numberPages(markdown: string): string {
  let page = 1;
  const blocks = markdown.split('\n\n').flatMap((block) => {
    // Each cell of a row that starts a page has the break.
    const breaks = block
      .split('\n')
      .reduce(
        (sum, line) => sum + Math.min(line.split(BREAK).length - 1, line.startsWith('|') ? 1 : Infinity),
        0,
      );
    if (breaks === 0) return [block];
    const marker = `## Page ${(page += breaks)}`;
    const text = block.replaceAll(BREAK, '');
    return /^[#*>\s-]*\uF8F0/.test(block) ? [marker, text] : [text, marker];
  });
  return [...(page > 1 ? ['## Page 1'] : []), ...blocks].filter((block) => /[^#\s]/.test(block)).join('\n\n');
}

export async function docxToMarkdown(file: DocumentFile): Promise<string> {
  const parts = unpack(file);
  const main = mainPart(parts);
  parts[main] = new TextEncoder().encode(markBreaks(partText(parts, main)));
  // Packed again, so that the library's own unzipping meets only what has passed the size limit.
  const { buffer } = zipSync(parts, { level: 0 });
  const { value } = await mammoth.convertToHtml(
    { arrayBuffer: buffer, buffer } as { arrayBuffer: ArrayBuffer },
    {
      styleMap: STYLES,
      convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: '' })),
    },
  );
  // A Markdown table needs a header.
  const html = value.replace(/<table><tr>.*?<\/tr>/gs, (row) => row.replace(/<(\/?)td/g, '<$1th'));
  return numberPages(htmlToMarkdown(html));
}
