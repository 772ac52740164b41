import { DeskhandError } from '@/base/errors';
import { decodeText, isBinary, isValidText } from '@/base/text';
import type { Context } from '@/core/operations/operation';
import { formatOf, hasSource, SCANNED_PAGE, type DocumentFile } from './formats';

export type Reader = Context<'documents' | 'models'>;

export interface Reading {
  text: string;
  /** What a reader of `text` must know about it. */
  notices: string[];
  /** Whether `text` is not the file's own, and so no ground for an edit. */
  isConverted: boolean;
  /** Whether some bytes are no text in the encoding that was used. */
  isGarbled?: boolean;
}

interface Options {
  /** The source of a format that has one. */
  raw?: boolean;
  /** Whether someone can be asked for an encoding that is not known. If so, the error is `needs_encoding`. */
  canAsk?: boolean;
}

async function converted(file: DocumentFile, reader: Reader): Promise<string> {
  const text = await reader.readDocument(file, reader.signal);
  if (formatOf(file.name) !== 'pdf' || !text.includes(SCANNED_PAGE)) return text;
  if (reader.settings.roleModels.vision) return (await import('./scans')).withScansRead(text, file, reader);
  if (
    text
      .replaceAll(SCANNED_PAGE, '')
      .replace(/^## Page \d+$/gm, '')
      .trim()
  )
    return text;
  throw new DeskhandError(
    'document_scanned',
    `${file.name} has no text, only pictures: it seems to be a scan. The user can set a model for reading images in Settings → Models.`,
    { name: file.name },
  );
}

function conversionNotice(name: string, markdown: string): string {
  return [
    'Converted to Markdown.',
    formatOf(name) === 'pdf' &&
      'Tables are rebuilt from where their words stand, and drawings give only their words.',
    /\| [←↑] \|/.test(markdown) && '← and ↑ stand for a cell that is merged with its neighbour.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** A file as a model reads it, by whichever route it comes: a document as Markdown, and anything else as it is. */
export async function readingOf(
  file: DocumentFile,
  reader: Reader,
  { raw, canAsk }: Options = {},
): Promise<Reading> {
  const { name, bytes } = file;
  const format = raw ? undefined : formatOf(name);
  // A text file may well be called .doc.
  const isLegacy = format === 'legacy' && isBinary(decodeText(bytes));
  if (isLegacy || (format && format !== 'legacy' && !hasSource(name))) {
    const text = await converted(file, reader);
    return { text, notices: [conversionNotice(name, text)], isConverted: true };
  }
  // Most reads end here, and need no code that has yet to be loaded.
  if (!format && !file.encoding && isValidText(bytes, 'utf-8'))
    return { text: decodeText(bytes), notices: [], isConverted: false };
  const { encodingOf, needsEncoding } = await import('./encoding');
  const encoding = encodingOf(file, { rendered: format === 'html' });
  const source = decodeText(bytes, encoding);
  const notices: string[] = [];
  const isGarbled = !isBinary(source) && !isValidText(bytes, encoding);
  if (isGarbled) {
    if (canAsk && !file.encoding) throw needsEncoding(file);
    notices.push(`This file is not ${encoding.toUpperCase()}, and \uFFFD stands for what could not be read.`);
  } else if (!encoding.startsWith('utf-') && !file.encoding)
    notices.push(`Read with encoding=${encoding.toLowerCase()}.`);
  const text = format && hasSource(name) ? await converted({ ...file, encoding }, reader) : '';
  // The page of an app has nothing to read but its source.
  if (!text) return { text: source, notices, isConverted: false, isGarbled };
  return { text, notices: [conversionNotice(name, text), ...notices], isConverted: true, isGarbled };
}

/** The notices for a file of the folder, which can be edited. */
export function noticesForEditing(name: string, reading: Reading): string[] {
  const advice =
    '`encoding` can name another, such as gbk or windows-1252. If you do not know which, ask the user.';
  const notices = reading.isGarbled ? [...reading.notices, advice] : reading.notices;
  if (!reading.isConverted || !hasSource(name)) return notices;
  return [
    ...notices,
    formatOf(name) === 'notebook'
      ? 'Edit it by cell, with use_tool edit_notebook {path, cell, action: replace|insert|delete, source?, cell_type?}. raw=true reads its JSON.'
      : 'To see or edit the source, call read_file with raw=true.',
  ];
}

export function withNotices(text: string, notices: string[]): string {
  return [text, ...notices.map((notice) => `[${notice}]`)].join('\n');
}

/** For a file that the user hands over, which must hold text. */
export async function readUpload(file: DocumentFile, reader: Reader): Promise<Reading> {
  const reading = await readingOf(file, reader, { canAsk: true });
  if (isBinary(reading.text))
    throw new DeskhandError('binary_file', `${file.name} is a binary file, not text.`, { path: file.name });
  return { ...reading, text: reading.text.replace(/\r\n?/g, '\n').trim() };
}
