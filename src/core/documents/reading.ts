import { decodeText, isBinary } from '@/base/text';
import { formatOf, hasSource, type DocumentFile, type ReadDocument } from './formats';

export interface Reading {
  text: string;
  /** Set when `text` is not the file's own, and so no ground for an edit. */
  notice?: string;
}

/** A file as the model reads it: a document as Markdown, and anything else as it is. */
export async function readingOf(
  file: DocumentFile,
  readDocument: ReadDocument,
  signal: AbortSignal,
): Promise<Reading> {
  const { name, bytes, encoding } = file;
  const format = formatOf(name);
  const source = !format || format === 'legacy' || hasSource(name) ? decodeText(bytes, encoding) : '\0';
  // A text file may well be called .doc.
  if (!format || (format === 'legacy' && !isBinary(source))) return { text: source };
  const text = await readDocument(file, signal);
  if (!hasSource(name)) return { text, notice: 'Converted to Markdown.' };
  // The page of an app has nothing to read but its source.
  return text
    ? { text, notice: 'Converted to Markdown. To see or edit the source, call read_file with raw=true.' }
    : { text: source };
}
