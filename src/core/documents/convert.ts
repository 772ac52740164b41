import { DeskhandError, isPartMissing } from '@/base/errors';
import { decodeText, isBinary } from '@/base/text';
import { assertFileSize } from '@/core/workspace/disk/disk';
import {
  encrypted,
  formatOf,
  MAX_CHARACTERS,
  tooMuchText,
  type DocumentFile,
  type DrawnPages,
} from './formats';

/** The old Office container. A password puts a modern file into one too, as a stream of this name. */
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];
const ENCRYPTED_STREAM = 'EncryptedPackage';

function textOf({ name, bytes, encoding }: DocumentFile): string {
  const text = decodeText(bytes, encoding);
  if (isBinary(text))
    throw new DeskhandError('binary_file', `${name} is a binary file, not text.`, { path: name });
  return text;
}

async function parse(file: DocumentFile): Promise<string> {
  const { name, bytes } = file;
  const format = formatOf(name);
  const compound = COMPOUND_FILE.every((byte, index) => bytes[index] === byte);
  if (compound && decodeText(bytes, 'utf-16le').includes(ENCRYPTED_STREAM)) throw encrypted(name);
  switch (compound ? 'legacy' : format) {
    case 'legacy':
      throw new DeskhandError(
        'document_legacy',
        `${name} is in a legacy Office format. Save it as .docx, .xlsx or .pptx.`,
        { name },
      );
    case 'pdf':
      return (await import('./pdf/pdf')).pdfToMarkdown(file);
    case 'docx':
      return (await import('./word/docx')).docxToMarkdown(file);
    case 'xlsx':
      return (await import('./office/xlsx')).xlsxToMarkdown(file);
    case 'pptx':
      return (await import('./office/pptx')).pptxToMarkdown(file);
    case 'csv':
      return (await import('./csv')).csvToMarkdown(name, textOf(file));
    case 'html':
      return (await import('./html')).htmlToMarkdown(textOf(file));
    case 'notebook':
      return (await import('./notebook')).notebookToMarkdown(textOf(file));
    case undefined:
      return textOf(file).replace(/\r\n?/g, '\n');
  }
}

function damaged(name: string, error: unknown): never {
  if (error instanceof DeskhandError || isPartMissing(error)) throw error;
  const cause = error instanceof Error ? error.message : String(error);
  throw new DeskhandError('document_damaged', `${name} is damaged, or is not what its name says: ${cause}`, {
    name,
    cause,
  });
}

/** A file of no known format is taken as text. Call this through `readDocument`, which can be stopped. */
export async function toMarkdown(file: DocumentFile): Promise<string> {
  const { name } = file;
  assertFileSize(name, file.bytes.length);
  const markdown = await parse(file).catch((error: unknown) => damaged(name, error));
  if (markdown.length > MAX_CHARACTERS) throw tooMuchText(name);
  return markdown.trim();
}

/** Call this through `drawPages`, which gives it a worker. */
export async function toPictures(file: DocumentFile, pages: number[]): Promise<DrawnPages> {
  const { drawPdf } = await import('./pdf/draw');
  return drawPdf(file, pages).catch((error: unknown) => damaged(file.name, error));
}
