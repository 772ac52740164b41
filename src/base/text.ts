import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import type { Bytes } from './entries';
import { DeskhandError } from './errors';

const PIECE_BYTES = 64 * 1024;

function encodingNamed(label: string): string {
  const encoding = normalizeEncoding(label);
  if (encoding === null || encoding === 'replacement') {
    throw new DeskhandError(
      'unknown_encoding',
      `"${label}" is not an encoding. Use a name such as utf-8, gbk, shift_jis or windows-1252.`,
      { encoding: label },
    );
  }
  return encoding;
}

/** The one place where a file's bytes become text. A byte-order mark wins over `encoding`. */
export function decodeText(bytes: Bytes, encoding = 'utf-8'): string {
  return legacyHookDecode(bytes, encodingNamed(encoding));
}

/** Whether every byte is part of a character in `encoding`. */
export function isValidText(bytes: Bytes, encoding: string): boolean {
  const decoder = new TextDecoder(encodingNamed(encoding), { fatal: true });
  try {
    // In pieces, so that no text of the file's size is made only to be thrown away.
    for (let at = 0; at < bytes.length; at += PIECE_BYTES)
      decoder.decode(bytes.subarray(at, at + PIECE_BYTES), { stream: true });
    decoder.decode();
    return true;
  } catch {
    return false;
  }
}

export function isBinary(text: string): boolean {
  return text.includes('\0');
}

async function encode(text: string, encoding: string): Promise<Bytes> {
  if (encoding === 'utf-8') return new TextEncoder().encode(text);
  const encoderFor = (await import('./legacy-encoders')).encoderFor(encoding);
  try {
    return encoderFor(text);
  } catch {
    throw new DeskhandError('unencodable', `The text has characters that ${encoding} cannot hold.`, {
      encoding,
    });
  }
}

/** Encodes `text` as `original` is encoded, with its byte-order mark if it has one. */
export function encodeLike(text: string, original: Bytes, encoding = 'utf-8'): Promise<Bytes> {
  const marked = getBOMEncoding(original);
  return marked ? encode(`\uFEFF${text}`, marked) : encode(text, encodingNamed(encoding));
}

/** Whether `text`, decoded from `bytes`, encodes back to them. Only then does an edit leave every other byte alone. */
export async function isLossless(text: string, bytes: Bytes, encoding?: string): Promise<boolean> {
  // UTF-8 loses a byte only where it decodes to the replacement character, so a large file need not be copied.
  const isUtf8 = (getBOMEncoding(bytes) ?? encodingNamed(encoding ?? 'utf-8')) === 'utf-8';
  if (isUtf8 && !text.includes('\uFFFD')) return true;
  const again = await encodeLike(text, bytes, encoding).catch(() => null);
  return again?.length === bytes.length && again.every((byte, index) => byte === bytes[index]);
}

/** Lines without their endings. A final line ending starts no new line. */
export function linesOf(text: string): string[] {
  const lines = text.split(/\r\n|\r|\n/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** Cuts without leaving half a surrogate pair, which providers refuse. */
export function clip(text: string, length: number): string {
  return text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');
}

/** The texts anywhere in a value, such as a call's arguments, without the names of its fields. */
export function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
