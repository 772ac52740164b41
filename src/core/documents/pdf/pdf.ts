import { MAX_CHARACTERS, SCANNED_PAGE, tooMuchText, type DocumentFile } from '@/core/documents/formats';
import { escapeText, marker } from '@/core/documents/inline';
import { extrasOf, type Annotation } from './annotations';
import { figuresOf } from './figures';
import { layOut } from './layout';
import { linesOf } from './lines';
import { withPdf, type Pdf, type PdfPage } from './open';

/** Finding pictures means unpacking them, which in a long file must not keep its text from being read. */
const FIGURE_SECONDS = 30;
/** A scan can carry a line of real text, such as a stamp or a page number. */
const STAMP_LENGTH = 200;

async function pageOf(page: PdfPage, withFigures: boolean): Promise<string> {
  const pieces = (await page.getTextContent()).items.filter((item) => 'str' in item);
  const words = pieces.map(({ str }) => str).join('');
  const { extras, covered } =
    withFigures && words.trim() ? await figuresOf(page) : { extras: [], covered: 0 };
  const above = extrasOf((await page.getAnnotations()) as Annotation[], words);
  const text = layOut(linesOf(pieces, [...above, ...extras]));
  page.cleanup();
  const unreadable = text.split('\uFFFD').length - 1;
  const isScan =
    !words.trim() || (covered > 0.6 && words.length < STAMP_LENGTH) || unreadable > words.length / 4;
  return [
    text,
    unreadable > 0 &&
      '(\uFFFD stands for a sign that its font does not name. Other text in that font may be wrong.)',
    /[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(text) &&
      '(Right-to-left text can come out with letters or words in the wrong order.)',
    isScan && SCANNED_PAGE,
  ]
    .filter(Boolean)
    .join('\n\n');
}

async function remarksOn(pdf: Pdf, missingMaps: Set<string>): Promise<string[]> {
  const { info } = await pdf.getMetadata();
  const attached = [...((await pdf.getAttachments())?.values() ?? [])] as { filename: string }[];
  return [
    ...attached.map(({ filename }) => marker('Attached file', escapeText(filename))),
    ...[...missingMaps].map((map) => `(Text in the font encoding ${map} could not be read.)`),
    ...((info as { IsXFAPresent?: boolean }).IsXFAPresent
      ? ['(This is an XFA form. What was filled in may be missing here.)']
      : []),
  ];
}

export function pdfToMarkdown(file: DocumentFile): Promise<string> {
  return withPdf(file, { disableFontFace: true }, async (pdf, missingMaps) => {
    const blocks: string[] = [];
    const until = performance.now() + FIGURE_SECONDS * 1000;
    for (let number = 1, length = 0, withFigures = true; number <= pdf.numPages; number++) {
      blocks.push(`## Page ${number}`);
      if (withFigures && performance.now() > until) {
        withFigures = false;
        blocks.push('(From here on, pictures are not marked.)');
      }
      const text = await pageOf(await pdf.getPage(number), withFigures);
      if ((length += text.length) > MAX_CHARACTERS) throw tooMuchText(file.name);
      blocks.push(text);
    }
    return [...blocks, ...(await remarksOn(pdf, missingMaps))].join('\n\n');
  });
}
