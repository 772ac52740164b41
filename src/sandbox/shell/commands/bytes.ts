import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { unescaped } from '@/sandbox/shell/io/format';
import { fromLatin1, recordsOf, toBytes, toLatin1, toText } from '@/sandbox/shell/io/text';
import { translate } from '@/sandbox/shell/patterns/regex';
import { forEachInput, parseOptions, readOrFail, unsupported, type Program } from '@/sandbox/shell/program';

const ALL_BYTES = Array.from({ length: 256 }, (_, byte) => byte);

/** `filled` is how long `[x*]` may make the set. */
function setOf(text: string, filled = 0): number[] {
  const tokens =
    toLatin1(toBytes(text)).match(
      /\[:\w+:\]|\[(?:\\[0-7]{1,3}|\\?[^])\*\d*\]|(?:\\[0-7]{1,3}|\\?[^])(?:-(?:\\[0-7]{1,3}|\\?[^]))?/g,
    ) ?? [];
  const byteOf = (one: string): number =>
    /^\\[0-7abfnrtv]/.test(one) ? (toBytes(unescaped(one))[0] ?? 0) : one.charCodeAt(one.length - 1);
  return tokens.flatMap((token) => {
    if (/^\[:\w/.test(token)) {
      const members = new RegExp(translate(`[${token}]`, 'perl'), 'u');
      return ALL_BYTES.filter((byte) => byte < 128 && members.test(String.fromCharCode(byte)));
    }
    const [, repeated, times] = /^\[(.+)\*(\d*)\]$/s.exec(token) ?? [];
    if (repeated)
      return Array.from({ length: Number(times) || Math.max(filled - tokens.length + 1, 0) }, () =>
        byteOf(repeated),
      );
    const [, from = token, to = from] = /^(\\[0-7]{1,3}|\\?[^])-(.+)$/s.exec(token) ?? [];
    if (byteOf(from) > byteOf(to))
      throw new Error(`range-endpoints of '${token}' are in reverse collating sequence order`);
    return ALL_BYTES.slice(byteOf(from), byteOf(to) + 1);
  });
}

/** As GNU tr, it works on bytes. */
export const tr: Program = async (process) => {
  const { operands, has } = parseOptions(process.args, 'd|delete s|squeeze-repeats c|C|complement', true);
  const [first, second] = operands;
  if (
    first === undefined ||
    operands.length > (has('d') && !has('s') ? 1 : 2) ||
    (!second && has('d') === has('s'))
  )
    throw new Error('usage: tr [-cds] set1 [set2]');
  const named = setOf(first);
  const from = has('c') ? ALL_BYTES.filter((byte) => !named.includes(byte)) : named;
  const to = setOf(second ?? '', from.length);
  const mapped = [...ALL_BYTES];
  from.forEach((byte, at) => (mapped[byte] = has('d') ? -1 : (to[at] ?? to.at(-1) ?? byte)));
  const squeezed = new Set(has('s') ? (second ? to : from) : []);
  for (let chunk, last = -1; (chunk = await process.stdin.read()); await process.drain()) {
    const result = new Uint8Array(chunk.length);
    let length = 0;
    for (const byte of chunk) {
      const next = mapped[byte] ?? -1;
      if (next >= 0 && !(next === last && squeezed.has(next))) result[length++] = last = next;
    }
    process.stdout(result.subarray(0, length));
  }
  return 0;
};

function rowsOf(bytes: Uint8Array, size: number): Uint8Array[] {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
}

const wrapped = (text: string, width: number): string =>
  width ? text.replace(new RegExp(`.{1,${width}}`, 'g'), '$&\n') : text;

export const base64: Program = (process) => {
  const { operands, has, count } = parseOptions(process.args, 'd|decode w|wrap=');
  return forEachInput(process, operands, async (input) => {
    const text = toLatin1(await input.all());
    process.stdout(
      has('d')
        ? fromLatin1(
            text
              .split(/(?<==)\s*(?=[^=\s])/)
              .map((part) => atob(part))
              .join(''),
          )
        : wrapped(btoa(text), count('w') ?? 76),
    );
  });
};

export const checksum: Program = async (process) => {
  const { operands, has, get } = parseOptions(
    process.args,
    process.name === 'shasum' ? 'c|check a|algorithm=' : 'c|check',
  );
  const hash = { 5: md5, 1: sha1, 256: sha256, 512: sha512 }[
    /\d+/.exec(process.name)?.[0] ?? get('a') ?? '1'
  ];
  if (!hash) throw unsupported(`-a ${get('a')}`);
  let wrong = 0;
  const code = await forEachInput(process, operands, async (input, name) => {
    if (!has('c')) return process.stdout(`${bytesToHex(hash(await input.all()))}  ${name}\n`);
    for (const line of recordsOf(await input.text())) {
      const [, expected, file = ''] = /^([\da-f]+) [ *](.+)/i.exec(line) ?? [];
      if (!expected) throw new Error(`${name}: a line is not a checksum and a name`);
      const isRight = bytesToHex(hash(await readOrFail(process, file))) === expected.toLowerCase();
      wrong += Number(!isRight);
      process.stdout(`${file}: ${isRight ? 'OK' : 'FAILED'}\n`);
    }
  });
  if (wrong > 0) throw new Error(`WARNING: ${wrong} computed checksum${wrong > 1 ? 's' : ''} did NOT match`);
  return code;
};

const ESCAPES: Record<number, string> = {
  0: '\\0',
  7: '\\a',
  8: '\\b',
  9: '\\t',
  10: '\\n',
  11: '\\v',
  12: '\\f',
  13: '\\r',
};
const octal = (byte: number): string => byte.toString(8).padStart(3, '0');
const CELLS: Record<string, (byte: number) => string> = {
  c: (byte) =>
    (ESCAPES[byte] ?? (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : octal(byte))).padStart(3),
  x1: (byte) => byte.toString(16).padStart(2, '0'),
  o1: octal,
  u1: (byte) => String(byte).padStart(3),
};

export const od: Program = (process) => {
  const { operands, given, has, get, count } = parseOptions(
    process.args,
    'c b t|format= A|address-radix= N|read-bytes= j|skip-bytes= v',
  );
  const cells = given
    .flatMap(([name, value]) => ({ c: ['c'], b: ['o1'], t: [value] })[name] ?? [])
    .map((type) => CELLS[type]);
  if (cells.length === 0 || cells.includes(undefined) || operands.length > 1)
    throw unsupported('Anything but one file with -c, -b, -tx1, -to1 or -tu1');
  const width = Math.max(...cells.map((cell) => cell?.(0).length ?? 0));
  const radix = { o: 8, d: 10, x: 16 }[get('A') ?? 'o'];
  const start = count('j') ?? 0;
  const address = (at: number): string =>
    radix ? (start + at).toString(radix).padStart(radix === 16 ? 6 : 7, '0') : '';
  return forEachInput(process, operands, async (input) => {
    const bytes = (await input.all(start + (count('N') ?? Infinity))).subarray(start);
    const rows = rowsOf(bytes, 16).map((row) =>
      cells
        .map((cell) => Array.from(row, (byte) => ` ${cell?.(byte).padStart(width)}`).join(''))
        .join(`\n${address(0).replace(/./g, ' ')}`),
    );
    rows.forEach((row, at) =>
      process.stdout(
        has('v') || row !== rows[at - 1] ? `${address(at * 16)}${row}\n` : row === rows[at - 2] ? '' : '*\n',
      ),
    );
    if (radix) process.stdout(`${address(bytes.length)}\n`);
  });
};

export const xxd: Program = (process) => {
  const { operands, has, count } = parseOptions(process.args, 'p r l= c= g= s=');
  const start = count('s') ?? 0;
  if (operands.length > 1 || (has('r') && !has('p')) || start < 0)
    throw unsupported('An output file, a negative -s, or -r without -p');
  return forEachInput(process, operands, async (input) => {
    if (has('r')) return process.stdout(hexToBytes((await input.text()).replace(/\s/g, '')));
    const bytes = (await input.all(start + (count('l') ?? Infinity))).subarray(start);
    if (has('p')) return process.stdout(wrapped(bytesToHex(bytes), 2 * ((count('c') ?? 30) || bytes.length)));
    const size = count('c') || 16;
    const hex = (row: Uint8Array): string =>
      rowsOf(row, (count('g') ?? 2) || size)
        .map((group) => bytesToHex(group))
        .join(' ');
    const width = hex(new Uint8Array(size)).length;
    rowsOf(bytes, size).forEach((row, at) =>
      process.stdout(
        `${(start + at * size).toString(16).padStart(8, '0')}: ${hex(row).padEnd(width)}  ${toLatin1(row).replace(/[^ -~]/g, '.')}\n`,
      ),
    );
  });
};

export const strings: Program = (process) => {
  const { operands, count } = parseOptions(process.args, 'n|bytes=');
  return forEachInput(process, operands, async (input) => {
    for (const [run] of toLatin1(await input.all()).matchAll(
      new RegExp(`[\\t -~]{${count('n') ?? 4},}`, 'g'),
    ))
      process.stdout(`${run}\n`);
  });
};

const SIGNATURES: Record<string, string> = {
  '\x89PNG': 'PNG image data',
  '\xFF\xD8\xFF': 'JPEG image data',
  GIF8: 'GIF image data',
  '%PDF-': 'PDF document',
  'PK\x03\x04': 'Zip archive data',
  '\x1F\x8B': 'gzip compressed data',
  '\x7FELF': 'ELF',
  '\0asm': 'WebAssembly (wasm) binary module',
  'SQLite format 3': 'SQLite 3.x database',
  '\xFF\xFE': 'Unicode text, UTF-16, little-endian text',
  '\xFE\xFF': 'Unicode text, UTF-16, big-endian text',
};

function describe(bytes: Uint8Array): string {
  const raw = toLatin1(bytes);
  const known = Object.entries(SIGNATURES).find(([start]) => raw.startsWith(start))?.[1];
  if (known || raw === '' || raw.includes('\0')) return known ?? (raw ? 'data' : 'empty');
  const unicode = `Unicode text, UTF-8${raw.startsWith('\xEF\xBB\xBF') ? ' (with BOM)' : ''}`;
  const encoding = !/[\x80-\xFF]/.test(raw)
    ? 'ASCII'
    : !/\p{Cs}/u.test(toText(bytes))
      ? unicode
      : /[\x80-\x9F]/.test(raw)
        ? 'Non-ISO extended-ASCII'
        : 'ISO-8859';
  const ends = Object.entries({ CRLF: /\r\n/, CR: /\r(?!\n)/, LF: /(?<!\r)\n/ })
    .flatMap(([name, end]) => (end.test(raw) ? [name] : []))
    .join(', ');
  return `${encoding} text${ends === 'LF' ? '' : `, with ${ends || 'no'} line terminators`}`;
}

/** Names a text's encoding and line ends, and a few binary formats. It does not name languages. */
export const file: Program = async (process) => {
  const { operands, has } = parseOptions(process.args, 'b|brief');
  const width = Math.max(...operands.map(({ length }) => length)) + 2;
  return forEachInput(process, operands, async (input, name) =>
    process.stdout(`${has('b') ? '' : `${name}:`.padEnd(width)}${describe(await input.all())}\n`),
  );
};
