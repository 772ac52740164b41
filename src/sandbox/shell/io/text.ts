import { Buffer } from 'buffer';
import type { Bytes } from '@/base/entries';

/**
 * The shell works on text, and must hand on bytes. A byte that is not part of a UTF-8 character stands in
 * the text as a lone surrogate, U+DC80 to U+DCFF, and becomes that byte again on the way out.
 */
const STRAY = 0xdc00;
const STRAYS = /([\uDC80-\uDCFF]+)/u;
const SEQUENCE =
  /((?:[\xC2-\xDF][\x80-\xBF]|(?:\xE0[\xA0-\xBF]|\xED[\x80-\x9F]|[\xE1-\xEC\xEE\xEF][\x80-\xBF])[\x80-\xBF]|(?:\xF0[\x90-\xBF]|\xF4[\x80-\x8F]|[\xF1-\xF3][\x80-\xBF])[\x80-\xBF]{2}))|[\x80-\xFF]/g;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();

export function byteAsText(byte: number): string {
  return String.fromCharCode(byte < 0x80 ? byte : STRAY + byte);
}

/** One character for each byte. */
export function toLatin1(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
}

export function fromLatin1(text: string): Bytes {
  return new Uint8Array(Buffer.from(text, 'latin1'));
}

export function toText(bytes: Uint8Array): string {
  const text = decoder.decode(bytes);
  if (!text.includes('\uFFFD')) return text;
  return toLatin1(bytes).replace(SEQUENCE, (found, whole?: string) =>
    whole ? decoder.decode(fromLatin1(whole)) : byteAsText(found.charCodeAt(0)),
  );
}

export function toBytes(data: string | Uint8Array): Bytes {
  if (typeof data !== 'string') return new Uint8Array(data);
  if (!STRAYS.test(data)) return encoder.encode(data);
  // Latin-1 keeps the low byte of each character, which for a stray byte is that byte.
  const runs = data.split(STRAYS).map((run, at) => Buffer.from(run, at % 2 ? 'latin1' : 'utf8'));
  return new Uint8Array(Buffer.concat(runs));
}

/** Makes characters of stray bytes that have come to stand together, as those of `\xC3\xA9` do. */
export function rejoined(text: string): string {
  return STRAYS.test(text) ? toText(toBytes(text)) : text;
}

export function charactersOf(text: string): string[] {
  return Array.from(text);
}

/** Without their ends. The last need not have one. */
export function recordsOf(text: string, end = '\n'): string[] {
  const records = text.split(end);
  if (records.at(-1) === '') records.pop();
  return records;
}

/** The order of the C locale, which is that of the bytes. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  if (/[\uD800-\uDFFF]/.test(a) || /[\uD800-\uDFFF]/.test(b)) return Buffer.compare(toBytes(a), toBytes(b));
  return a < b ? -1 : 1;
}
