import type PptxGenJS from 'pptxgenjs';
import { cannotPlace, widthOf } from '@/core/documents/making/figures';
import { parseMarkdown, plainOf, spansOf, type Span } from '@/core/documents/making/spans';

/** Only the Markdown within a line counts, so "1. Quarter" and "# of seats" stay as they are. */
function lineSpans(text: string): Span[] {
  const [paragraph] = parseMarkdown(`. ${text.trim().replace(/\s*\n\s*/g, '<br>')}`).children;
  const spans = paragraph?.type === 'paragraph' ? spansOf(paragraph.children, []) : [];
  const [first] = spans;
  if (first?.kind === 'text') first.text = first.text.slice(2);
  return spans;
}

export const plainText = (markdown: string): string => plainOf(lineSpans(markdown));

export function linesIn(markdown: string, width: number): number {
  return plainText(markdown)
    .split('\n')
    .reduce((sum, line) => sum + (Math.ceil(widthOf(line) / width) || 1), 0);
}

/** One paragraph. */
export function runsOf(markdown: string, shared: PptxGenJS.TextPropsOptions = {}): PptxGenJS.TextProps[] {
  let softBreakBefore = false;
  const runs = lineSpans(markdown).flatMap((span): PptxGenJS.TextProps[] => {
    if (span.kind === 'image')
      throw cannotPlace(`The picture ${span.url}`, "give it as the slide's `image`.");
    if (span.kind !== 'text')
      throw cannotPlace(
        `The formula in "${markdown}"`,
        'on a slide, write it with Unicode signs, <sup> and <sub>.',
      );
    if (span.text === '\n') softBreakBefore = true;
    if (span.text === '\n' || !span.text) return [];
    const options: PptxGenJS.TextPropsOptions = {
      ...shared,
      ...(softBreakBefore && { softBreakBefore }),
      ...(span.bold && { bold: true }),
      ...(span.italics && { italic: true }),
      ...(span.strike && { strike: 'sngStrike' }),
      ...(span.underline && { underline: { style: 'sng' } }),
      ...(span.superScript && { superscript: true }),
      ...(span.subScript && { subscript: true }),
      ...(span.isCode && { fontFace: 'Consolas' }),
      ...(span.link && { hyperlink: { url: span.link } }),
    };
    softBreakBefore = false;
    return [{ text: span.text, options }];
  });
  return runs.length > 0 ? runs : [{ text: '', options: { ...shared } }];
}
