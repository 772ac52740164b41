import library, { Buffer } from 'buffer';
import type { Bytes } from '@/base/entries';
import { missing, wrongType } from '@/sandbox/node/errors';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const strict = new TextDecoder('utf-8', { fatal: true });

const isUtf8 = (encoding: unknown): boolean => typeof encoding !== 'string' || /^(utf-?8)?$/i.test(encoding);
const isUrlSafe = (encoding: unknown): boolean =>
  typeof encoding === 'string' && encoding.toLowerCase() === 'base64url';
/** The library reads both alphabets. */
const known = <T>(encoding: T): T => (isUrlSafe(encoding) ? ('base64' as T) : encoding);

/** The same memory as a `Buffer`. */
export function asBuffer({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

/** A copy that holds nothing else, as the kernel needs it. */
export function bytesOf(data: unknown, encoding?: BufferEncoding | null, name = 'data'): Bytes {
  if (typeof data === 'string')
    return isUtf8(encoding) ? encoder.encode(data) : new Uint8Array(Buffer.from(data, encoding ?? undefined));
  if (ArrayBuffer.isView(data)) return new Uint8Array(asBuffer(data));
  throw wrongType(name, 'of type string or an instance of Buffer, TypedArray, or DataView', data);
}

type Method = (this: Buffer, ...args: unknown[]) => unknown;
const statics = Buffer as unknown as Record<string, Method>;
const methods = Buffer.prototype as Record<string, Method>;
const { from, byteLength, isEncoding } = statics as Record<'from' | 'byteLength' | 'isEncoding', Method>;
const { toString, write } = methods as Record<'toString' | 'write', Method>;

// Packages take this mark for a browser's bundle.
delete statics.TYPED_ARRAY_SUPPORT;

// The library lacks base64url and Node's error codes, and its UTF-8 is a loop in JavaScript.
Object.assign(statics, {
  from(this: Buffer, value: unknown, encoding: unknown, length: unknown) {
    if (typeof value === 'string' && isUtf8(encoding)) return from.call(this, encoder.encode(value).buffer);
    if (typeof value === 'string' || (typeof value === 'object' && value))
      return from.call(this, value, known(encoding), length);
    const expected = 'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
    const error = wrongType('first', expected, value);
    throw Object.assign(error, { message: error.message.replace('"first"', 'first') });
  },
  byteLength(this: Buffer, value: unknown, encoding: unknown) {
    return typeof value === 'string' && isUtf8(encoding)
      ? encoder.encode(value).length
      : byteLength.call(this, value, known(encoding));
  },
  isEncoding(this: Buffer, encoding: unknown) {
    return isEncoding.call(this, known(encoding));
  },
});
Object.assign(methods, {
  toString(this: Buffer, encoding: unknown, start?: number, end?: number) {
    if (isUtf8(encoding) && this.buffer instanceof ArrayBuffer) {
      const first = Math.min(this.length, Math.max(0, start || 0));
      const length = Math.max(0, Math.min(this.length, end ?? this.length) - first);
      return decoder.decode(new Uint8Array(this.buffer, this.byteOffset + first, length));
    }
    const text = toString.call(this, known(encoding), start, end) as string;
    return isUrlSafe(encoding) ? text.replaceAll('+', '-').replaceAll('/', '_').replace(/=+$/, '') : text;
  },
  write(this: Buffer, text: unknown, ...rest: unknown[]) {
    return write.call(this, text, ...rest.map(known));
  },
});
for (const encoding of ['utf8', 'latin1', 'ascii', 'ucs2', 'hex', 'base64'] as const) {
  methods[`${encoding}Slice`] = function (start, end) {
    return this.toString(encoding, start as number, end as number);
  };
  methods[`${encoding}Write`] = function (this: Buffer, text, offset = 0, length = this.length) {
    return this.write(text as string, offset as number, length as number, encoding);
  };
}

const viewOf = (input: ArrayBuffer | ArrayBufferView): Uint8Array =>
  ArrayBuffer.isView(input) ? asBuffer(input) : new Uint8Array(input);

export const buffer = {
  ...library,
  Blob,
  File: globalThis.File,
  atob: atob.bind(globalThis),
  btoa: btoa.bind(globalThis),
  kStringMaxLength: 2 ** 29 - 24,
  constants: { MAX_LENGTH: library.kMaxLength, MAX_STRING_LENGTH: 2 ** 29 - 24 },
  isAscii: (input: ArrayBuffer | ArrayBufferView) => viewOf(input).every((byte) => byte < 128),
  isUtf8(input: ArrayBuffer | ArrayBufferView) {
    try {
      return typeof strict.decode(viewOf(input)) === 'string';
    } catch {
      return false;
    }
  },
  ...missing('buffer', 'transcode resolveObjectURL'),
};
