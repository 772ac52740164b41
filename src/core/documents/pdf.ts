import { fromBase64 } from '@exodus/bytes/base64.js';
import { getDocumentProxy } from 'unpdf';
import { DeskhandError } from '@/base/errors';
import { encrypted, MAX_CHARACTERS, tooMuchText, type DocumentFile } from './formats';
import { escapeText } from './table';

/** Many Chinese PDFs only name their encoding, and need these tables to give any text. */
const CHINESE_MAPS = import.meta.glob<string>(
  '/node_modules/pdfjs-dist/cmaps/{Adobe-{GB1,CNS1}-UCS2,{GB-EUC,GBK-EUC,GBKp-EUC,GBpc-EUC,GBK2K,ETen-B5,ETenms-B5,B5pc,Uni{GB,CNS}-{UCS2,UTF16}}-{H,V}}.bcmap',
  { query: '?url&inline', import: 'default', exhaustive: true },
);

const NO_TEXT = '(This page has no text. It may be a scan.)';

interface Piece {
  str: string;
  hasEOL: boolean;
  height: number;
  transform: number[];
}

/** Lines as the page has them, and an empty one where the gap is that of a paragraph. */
function pageText(pieces: Piece[]): string {
  let text = '';
  let lastY: number | undefined;
  for (const { str, hasEOL, height, transform } of pieces) {
    if (str.trim()) {
      const y = transform[5] ?? 0;
      if (text.endsWith('\n') && lastY !== undefined && Math.abs(lastY - y) > height * 1.7) text += '\n';
      lastY = y;
    }
    text += hasEOL ? `${str}\n` : str;
  }
  // Fonts map some characters to the radicals that look the same, which no search would find.
  return escapeText(text.replace(/[\u2F00-\u2FDF]/g, (radical) => radical.normalize('NFKC')).trim());
}

export async function pdfToMarkdown({ name, bytes }: DocumentFile): Promise<string> {
  let missingMap = '';
  class BinaryDataFactory {
    async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
      const load = CHINESE_MAPS[`/node_modules/pdfjs-dist/cmaps/${filename}`];
      if (load) return fromBase64((await load()).replace(/^.*,/, ''));
      if (kind === 'cMapUrl') missingMap = filename.replace('.bcmap', '');
      throw new Error(`${filename} is not bundled.`);
    }
  }
  const pdf = await getDocumentProxy(bytes.slice(), {
    BinaryDataFactory,
    useWorkerFetch: false,
    cMapPacked: true,
    verbosity: 0,
  }).catch((error: Error) => Promise.reject(error.name === 'PasswordException' ? encrypted(name) : error));
  const pages: string[] = [];
  try {
    for (let number = 1, length = 0; number <= pdf.numPages; number++) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      const text = pageText(items.filter((item) => 'str' in item));
      if ((length += text.length) > MAX_CHARACTERS) throw tooMuchText(name);
      pages.push(text);
    }
  } finally {
    await pdf.loadingTask.destroy();
  }
  if (missingMap)
    pages.push(`${pages.pop() ?? ''}\n\n(Text in the font encoding ${missingMap} could not be read.)`);
  if (!pages.some(Boolean)) {
    throw new DeskhandError(
      'document_scanned',
      `${name} has no text, only pictures: it seems to be a scan. Run it through OCR first.`,
      { name },
    );
  }
  return pages.map((text, index) => `## Page ${index + 1}\n\n${text || NO_TEXT}`).join('\n\n');
}
