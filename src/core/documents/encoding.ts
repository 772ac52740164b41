import { toBase64 } from '@exodus/bytes/base64.js';
import { getBOMEncoding, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import sniffHtmlEncoding from 'html-encoding-sniffer';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { decodeText, isValidText } from '@/base/text';
import { formatOf, type DocumentFile } from './formats';

const SAMPLE_BYTES = 1500;
/** An XML declaration, a style sheet's first rule, or the comment that Python and Ruby read. */
const DECLARATION = /^(?:<\?xml[^>]*\sencoding=["']|@charset "|(?:#.*\n)?#.*coding[:=]\s*)([\w-]+)/;

function declaredEncoding(name: string, bytes: Bytes): string | undefined {
  const ofPage = formatOf(name) === 'html' ? sniffHtmlEncoding(bytes, { defaultEncoding: '' }) : '';
  const label = ofPage || (DECLARATION.exec(decodeText(bytes.subarray(0, 300)))?.[1] ?? '');
  const encoding = normalizeEncoding(label.replace(/^latin-1$/i, 'latin1'));
  // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
  return encoding && !/^(utf-16|replacement)/.test(encoding) ? encoding : undefined;
}

/**
 * The encoding of a text file: by its byte-order mark, the user's choice or its own declaration. Nothing is guessed.
 * A page that is `rendered` follows its declaration, as in a browser. Source that is valid UTF-8 is edited as that.
 */
export function encodingOf({ name, bytes, encoding }: DocumentFile, { rendered = false } = {}): string {
  const known = getBOMEncoding(bytes) ?? encoding;
  if (known) return known;
  return !rendered && isValidText(bytes, 'utf-8') ? 'utf-8' : (declaredEncoding(name, bytes) ?? 'utf-8');
}

/** Carries the lines from the first one that is not ASCII, for the preview in which the user picks the encoding. */
export function needsEncoding({ name, bytes }: DocumentFile): DeskhandError {
  const odd = Math.max(
    bytes.findIndex((byte) => byte > 0x7f),
    0,
  );
  const start = Math.max(bytes.lastIndexOf(0x0a, odd) + 1, odd - 200);
  return new DeskhandError(
    'needs_encoding',
    `${name} is not UTF-8, and does not say which encoding it has.`,
    {
      name,
      sample: toBase64(bytes.subarray(start, start + SAMPLE_BYTES)),
    },
  );
}
