import { byteAsText, rejoined } from './text';

const CONTROLS: Record<string, string> = {
  a: '\x07',
  b: '\b',
  e: '\x1B',
  E: '\x1B',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\\': '\\',
};

/** `echo` wants a zero before an octal number, `%b` allows one, and only C's own form has escapes for quotes. */
const OCTALS = { echo: '0[0-7]{0,3}', argument: '0?[0-7]{1,3}', c: '[0-7]{1,3}' };

export function unescaped(text: string, dialect: keyof typeof OCTALS = 'c'): string {
  const escape = new RegExp(
    `\\\\(?:(${OCTALS[dialect]})|x([\\da-fA-F]{1,2})|(u[\\da-fA-F]{1,4}|U[\\da-fA-F]{1,8})|([^]))`,
    'g',
  );
  return rejoined(
    text.replace(escape, (whole, octal?: string, hex?: string, point?: string, letter: string = '') => {
      if (octal ?? hex) return byteAsText(parseInt(octal ?? hex ?? '', octal ? 8 : 16) & 0xff);
      if (point) return String.fromCodePoint(parseInt(point.slice(1), 16));
      return CONTROLS[letter] ?? (dialect === 'c' && `'"?`.includes(letter) ? letter : whole);
    }),
  );
}

/** One `%` of a format, with its flags, width, precision and letter. */
export const CONVERSION = /%([-+ #0']*)(\*|\d*)(?:\.(\*|\d*))?[hlLjzt]*([^]?)/;

export interface Conversion {
  flags: string;
  width: number;
  precision?: number;
  letter: string;
}

export function conversionOf(
  [, given = '', width, precision, letter = '']: (string | undefined)[],
  next: () => number,
): Conversion {
  const wide = width === '*' ? next() : Number(width);
  const exact = precision === '*' ? next() : Number(precision ?? -1);
  return {
    flags: given + (wide < 0 ? '-' : ''),
    width: Math.abs(wide),
    precision: exact < 0 ? undefined : exact,
    letter,
  };
}

export function padded(text: string, { flags, width }: Conversion, length = text.length): string {
  const room = ' '.repeat(Math.max(0, width - length));
  return flags.includes('-') ? text + room : room + text;
}

/** JavaScript rounds an exact half up, and C to the even digit. */
function toEven(write: (digits: number) => string, digits: number): string {
  const [exact = '', exponent] = write(100).split('e');
  const end = exact.indexOf('.') + 1 + digits;
  const kept = exact.slice(0, end).replace(/\.$/, '');
  if (!/^50*$/.test(exact.slice(end)) || Number(kept.at(-1)) % 2) return write(Math.min(digits, 100));
  return exponent ? `${kept}e${exponent}` : kept;
}

function floatOf(size: number, { letter, precision = 6, flags }: Conversion): string {
  if (!Number.isFinite(size)) return Number.isNaN(size) ? 'nan' : 'inf';
  const fixed = (digits: number): string =>
    size < 1e21
      ? toEven((count) => size.toFixed(count), digits)
      : BigInt(size) + (0).toFixed(digits).slice(1);
  const scientific = (digits: number): string =>
    toEven((count) => size.toExponential(count), digits).replace(/(?<=e.)\d$/, '0$&');
  if (/f/i.test(letter)) return fixed(precision);
  if (/e/i.test(letter)) return scientific(precision);
  const digits = Math.max(precision, 1) - 1;
  const exponent = Number(scientific(digits).split('e')[1]);
  const text = exponent < -4 || exponent > digits ? scientific(digits) : fixed(digits - exponent);
  return flags.includes('#')
    ? text
    : text.replace(/(\.\d*?)0*(?=e|$)/, (_, kept: string) => (kept === '.' ? '' : kept));
}

/** As C's `printf` writes it. */
export function formatNumber(value: number | bigint, conversion: Conversion): string {
  const { flags, width, precision, letter } = conversion;
  const isWhole = /[diouxX]/.test(letter) && Number.isFinite(Number(value));
  let sign = flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
  let digits: string;
  if (isWhole) {
    let whole = typeof value === 'bigint' ? value : BigInt(Math.trunc(value));
    if (!/[di]/.test(letter)) {
      whole = BigInt.asUintN(64, whole);
      sign = flags.includes('#') && whole ? ({ o: '0', x: '0x', X: '0x' }[letter] ?? '') : '';
    }
    if (whole < 0) [sign, whole] = ['-', -whole];
    digits = whole.toString({ o: 8, x: 16, X: 16 }[letter] ?? 10).padStart(precision ?? 0, '0');
  } else {
    if (value < 0 || Object.is(value, -0)) sign = '-';
    digits = floatOf(Math.abs(Number(value)), conversion);
  }
  if (flags.includes('0') && !flags.includes('-') && !(isWhole && precision !== undefined))
    digits = digits.padStart(width - sign.length, '0');
  return padded(/[A-Z]/.test(letter) ? (sign + digits).toUpperCase() : sign + digits, conversion);
}

/** As `ls -h` and `du -h` write a size, rounded up. */
export function humanSize(bytes: number): string {
  let [size, unit] = [bytes, 0];
  while (Math.ceil(size) >= 1024) [size, unit] = [size / 1024, unit + 1];
  if (unit === 0) return String(bytes);
  const tenths = Math.ceil(size * 10) / 10;
  return (tenths < 10 ? tenths.toFixed(1) : Math.ceil(size)) + ' KMGT'.charAt(unit);
}
