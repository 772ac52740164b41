import type { Bytes } from '@/base/entries';

/** A `sealed` file is packed in a way that the sandbox may be able to open, and we are not. */
export type Format = 'zip' | 'gzip' | 'zlib' | 'tar' | 'sealed' | 'media' | 'plain';

/** How much of a file's start `isMedia` needs. */
export const HEAD_BYTES = 16;

const hexOf = (bytes: Bytes): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/** bzip2, xz, lzma, Zstandard, LZ4, 7z, RAR, and git's packs and bundles. */
const SEALED =
  /^(425a683.314159|fd377a585a00|5d0000.{4}ffffffff|28b52ffd|04224d18|377abcaf271c|526172211a07|5041434b0000000|2320763.206769742062756e646c65)/;
/** PNG, JPEG, GIF, WebP, WAV, AVI, MP4, Matroska, Ogg, FLAC, MP3 and WOFF. */
const MEDIA =
  /^(89504e47|ffd8ff|474946383.61|52494646.{8}(57454250|57415645|41564920)|0000.{4}66747970|1a45dfa3|4f67675300|664c614300|4944330[2-4]|774f46(46|32)0001)/;

export function isMedia(bytes: Bytes): boolean {
  return MEDIA.test(hexOf(bytes.subarray(0, HEAD_BYTES)));
}

/** By content alone, since a file can be given any name. */
export function formatOf(bytes: Bytes): Format {
  const head = hexOf(bytes.subarray(0, HEAD_BYTES));
  if (hexOf(bytes.subarray(257, 263)).match(/^7573746172(00|20)/) && bytes.subarray(0, 512).includes(0))
    return 'tar';
  // A ZIP file is read from its end, and may follow a program that unpacks it.
  if (/^504b(0304|0506|0708)/.test(head) || hexOf(bytes.subarray(-22, -18)) === '504b0506') return 'zip';
  if (head.startsWith('1f8b08')) return 'gzip';
  // One of zlib's headers is also the text "x^".
  if (/^78(01|9c|da|5e(?!([2-7].|0[9ad])*$))/.test(head)) return 'zlib';
  if (SEALED.test(head)) return 'sealed';
  return MEDIA.test(head) ? 'media' : 'plain';
}
