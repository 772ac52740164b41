import { CONVERSION, conversionOf, formatNumber, padded, unescaped } from '@/sandbox/shell/io/format';
import { toBytes, toText } from '@/sandbox/shell/io/text';
import { unsupported } from '@/sandbox/shell/program';
import { placeOf } from './arithmetic';
import type { Builtin } from './state';

/** The text before a `\c`, and whether there was one. */
function untilStop(text: string, dialect: 'echo' | 'argument'): [string, boolean] {
  const before = /^(?:[^\\]|\\[^c])*(?=\\c)/.exec(text)?.[0];
  return [unescaped(before ?? text, dialect), before !== undefined];
}

export const echo: Builtin = ({ args, stdout }) => {
  const first = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const flags = args.slice(0, first < 0 ? undefined : first).join('');
  const plain = first < 0 ? '' : args.slice(first).join(' ');
  const [text, stopped] = /e[^E]*$/.test(flags) ? untilStop(plain, 'echo') : [plain, false];
  stdout(stopped || flags.includes('n') ? text : `${text}\n`);
  return 0;
};

function asWord(text: string): string {
  if (!/\p{Cc}/u.test(text)) return text.replace(/[ !"$&'()*,;<>?[\\\]^`{|}]|^[#~]/g, '\\$&') || "''";
  const named: Record<string, string> = {
    '\n': 'n',
    '\t': 't',
    '\r': 'r',
    '\x1B': 'E',
    "'": "'",
    '\\': '\\',
  };
  return `$'${text.replace(/[\p{Cc}'\\]/gu, (one) => `\\${named[one] ?? one.charCodeAt(0).toString(8).padStart(3, '0')}`)}'`;
}

export const printf: Builtin = ({ args, stdout, stderr }, shell) => {
  const rest = [...args];
  const variable = rest[0] === '-v' ? rest.splice(0, 2)[1] : undefined;
  if (rest[0] === '--') rest.shift();
  else if (/^-./.test(rest[0] ?? ''))
    throw new Error(`${rest[0]}: invalid option. Put -- before such a format.`);
  const [format, ...values] = rest;
  if (format === undefined) throw new Error('usage: printf [-v var] format [arguments]');
  let [result, code, used] = ['', 0, 0];

  function nextNumber(isWhole: boolean): number | bigint {
    const text = values[used++] ?? '';
    if (/^['"]/.test(text)) return text.codePointAt(1) ?? 0;
    const form = isWhole
      ? /^\s*([-+]?)(0x[\da-f]+|0[0-7]*|\d+)/i
      : /^\s*([-+]?)(0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)/i;
    const [whole = '', sign, digits = '0'] = form.exec(text) ?? [];
    if (whole !== text) code = (stderr(`bash: printf: ${text}: invalid number\n`), 1);
    const size = isWhole ? BigInt(digits.replace(/^0(?=\d)/, '0o')) : Number(digits);
    return sign === '-' ? -size : size;
  }

  /** False if `\c` has ended all output. */
  function round(): boolean {
    for (const [token, ...groups] of format?.matchAll(new RegExp(`${CONVERSION.source}|[^%]+`, 'g')) ?? []) {
      if (token[0] !== '%' || token === '%%') {
        result += token === '%%' ? '%' : unescaped(token);
        continue;
      }
      const conversion = conversionOf([token, ...groups], () => Number(nextNumber(true)));
      const { letter, precision } = conversion;
      if (/[diouxXeEfFgG]/.test(letter)) {
        result += formatNumber(nextNumber(/[diouxX]/.test(letter)), conversion);
        continue;
      }
      if (!/[sbcq]/.test(letter)) throw unsupported(`\`${token}' in a format`);
      const value = values[used++] ?? '';
      const [text, stopped] =
        letter === 'b' ? untilStop(value, 'argument') : [letter === 'q' ? asWord(value) : value, false];
      // Widths count bytes, as in bash.
      const bytes = toBytes(text).subarray(0, letter === 'c' ? 1 : precision);
      result += padded(toText(bytes), conversion, bytes.length);
      if (stopped) return false;
    }
    return true;
  }

  while (round() && used > 0 && used < values.length);
  if (variable === undefined) stdout(result);
  else {
    const [name, key] = placeOf(shell, variable);
    shell.variables.set(name, result, key);
  }
  return code;
};
