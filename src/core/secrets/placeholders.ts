import { toHex } from '@exodus/bytes/hex.js';
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import type { Bytes } from '@/base/entries';
import { Literals, type Span } from './literals';
import { MIN_TOKEN_LENGTH } from './records';

/** Only word characters, so that it needs no quoting wherever a token needed none. */
export const PLACEHOLDER_PREFIX = 'HIDDEN_SECRET_';

const PLACEHOLDER = new RegExp(`${PLACEHOLDER_PREFIX}[\\da-f]{${MIN_TOKEN_LENGTH}}`, 'g');

const utf8 = (text: string): Bytes => new TextEncoder().encode(text);

/** The salt never reaches a model, so its provider cannot test guesses at a weak password. */
export function placeholderOf(token: string, salt: string): string {
  return PLACEHOLDER_PREFIX + toHex(hmac(sha256, utf8(salt), utf8(token))).slice(0, MIN_TOKEN_LENGTH);
}

export function placeholdersIn(text: string): Span[] {
  return [...text.matchAll(PLACEHOLDER)].map((match) => ({ start: match.index, text: match[0] }));
}

/** In a binary file nothing may move, so there a placeholder takes the length of its token. */
export function fitted(placeholder: string, { length }: string): string {
  return placeholder.padStart(length, '_').slice(-length);
}

/** A file's bytes with one character for each code unit, which shows the ASCII in them in any encoding. */
export interface Units {
  text: string;
  isBinary: boolean;
  /** The bytes with each span replaced by ASCII. Every other byte stays, whether or not it is valid text. */
  replace: (spans: Span[], by: (text: string) => string) => Bytes;
}

function encodingOf([a, b, c, d]: Bytes): string {
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return 'utf-16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return 'utf-16be';
  return 'latin1';
}

export function unitsOf(bytes: Bytes): Units {
  let encoding = encodingOf(bytes);
  let text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  // A binary file can start as UTF-16 does.
  if (encoding !== 'latin1' && text.includes('\0'))
    text = new TextDecoder((encoding = 'latin1')).decode(bytes);
  const width = encoding === 'latin1' ? 1 : 2;
  const low = encoding === 'utf-16be' ? 1 : 0;
  return {
    text,
    isBinary: text.includes('\0'),
    replace(spans, by) {
      if (spans.length === 0) return bytes;
      const edits = spans.map((span) => ({ ...span, next: by(span.text) }));
      const growth = edits.reduce((sum, edit) => sum + edit.next.length - edit.text.length, 0);
      const result = new Uint8Array(bytes.length + growth * width);
      let [read, written] = [0, 0];
      for (const edit of edits) {
        result.set(bytes.subarray(read, edit.start * width), written);
        written += edit.start * width - read;
        for (let at = 0; at < edit.next.length; at++, written += width)
          result[written + low] = edit.next.charCodeAt(at);
        read = (edit.start + edit.text.length) * width;
      }
      result.set(bytes.subarray(read), written);
      return result;
    },
  };
}

/** Puts back each of `tokens`, which are by placeholder. `left` are the placeholders that stay. */
export function putBack(units: Units, tokens: ReadonlyMap<string, string>): { bytes: Bytes; left: string[] } {
  const all = placeholdersIn(units.text);
  const forms = units.isBinary
    ? new Map([...tokens].map(([placeholder, token]) => [fitted(placeholder, token), token]))
    : tokens;
  const spans = units.isBinary
    ? new Literals(forms.keys()).find(units.text)
    : all.filter(({ text }) => forms.has(text));
  const startsByEnd = new Map(spans.map(({ start, text }) => [start + text.length, start]));
  return {
    bytes: units.replace(spans, (form) => forms.get(form) ?? form),
    left: all
      .filter(({ start, text }) => (startsByEnd.get(start + text.length) ?? Infinity) > start)
      .map(({ text }) => text),
  };
}
