import { CONVERSION, conversionOf, formatNumber } from '@/sandbox/shell/io/format';
import { charactersOf, compareText } from '@/sandbox/shell/io/text';
import { Matcher } from '@/sandbox/shell/patterns/matcher';
import { parseOptions, type Program } from '@/sandbox/shell/program';

export const seq: Program = async (process) => {
  const negative = process.args.findIndex((arg) => /^-\.?\d/.test(arg));
  const isFirst =
    negative >= 0 &&
    !process.args
      .slice(0, negative)
      .some((arg, at, all) => /^[\d.]/.test(arg) && !/^-[sf]$/.test(all[at - 1] ?? ''));
  const { operands, has, get } = parseOptions(
    isFirst ? process.args.toSpliced(negative, 0, '--') : process.args,
    's|separator= w|equal-width f|format=',
    true,
  );
  if (
    operands.length === 0 ||
    operands.length > 3 ||
    !operands.every((one) => /^[-+]?(\d+\.?\d*|\.\d+)$/.test(one))
  )
    throw new Error('usage: seq [first [step]] last, with decimal numbers');
  const typed = [
    operands.length > 1 ? operands[0] : '1',
    operands.length > 2 ? operands[1] : '1',
    operands.at(-1),
  ];
  const [first = 1, step = 1, last = 1] = typed.map(Number);
  if (step === 0) throw new Error('invalid Zero increment value');
  const precision = Math.max(...typed.slice(0, 2).map((one) => one?.split('.')[1]?.length ?? 0));
  const width = has('w')
    ? Math.max(
        first.toFixed(precision).length,
        last.toFixed(precision).length,
        ...(precision ? [] : operands.map(({ length }) => length)),
      )
    : 0;
  const shown = (value: number): string =>
    get('f')?.replace(CONVERSION, (...match: string[]) =>
      formatNumber(
        value,
        conversionOf(match, () => 0),
      ),
    ) ??
    (precision || width
      ? formatNumber(Number(value.toFixed(precision)) + 0, { flags: '0', width, precision, letter: 'f' })
      : String(value));
  const count = Math.floor((last - first) / step + 1e-9) + 1;
  for (let at = 0; at < count; at++) {
    process.stdout(shown(first + at * step) + (at === count - 1 ? '\n' : (get('s') ?? '\n')));
    if (at % 4096 === 0) await process.drain();
  }
  return 0;
};

export const yes: Program = async ({ args, stdout, drain }) => {
  for (const lines = `${args.join(' ') || 'y'}\n`.repeat(4096); ; await drain()) stdout(lines);
};

const LEVELS = ['|', '&', '< <= = == != >= >', '+ -', '* / %', ':'].map((level) => level.split(' '));
const isInteger = (text: string): boolean => /^-?\d+$/.test(text);
const isNull = (text: string): boolean => /^(-?0+)?$/.test(text);

function apply(a: string, operator: string, b: string): string {
  if (operator === '|') return isNull(a) ? (isNull(b) ? '0' : b) : a;
  if (operator === '&') return isNull(a) || isNull(b) ? '0' : a;
  if (operator === ':') {
    const match = Matcher.posix(b, 'basic').find(a);
    const found = match?.index === 0 ? match : undefined;
    return b.includes('\\(') ? (found?.[1] ?? '') : String(charactersOf(found?.[0] ?? '').length);
  }
  const areNumbers = isInteger(a) && isInteger(b);
  if (/[<=>]/.test(operator)) {
    const order = areNumbers ? Number(BigInt(a) - BigInt(b)) : compareText(a, b);
    return String(
      Number(operator === '!=' ? order !== 0 : operator.includes(order < 0 ? '<' : order > 0 ? '>' : '=')),
    );
  }
  if (!areNumbers) throw new Error('non-integer argument');
  const [x, y] = [BigInt(a), BigInt(b)];
  if (y === 0n && '/%'.includes(operator)) throw new Error('division by zero');
  return String(
    operator === '+'
      ? x + y
      : operator === '-'
        ? x - y
        : operator === '*'
          ? x * y
          : operator === '/'
            ? x / y
            : x % y,
  );
}

export const expr: Program = async ({ args, stdout }) => {
  const rest = [...args];
  const fail = (): never => {
    throw new Error('syntax error');
  };
  function operand(): string {
    const word = rest.shift() ?? fail();
    if (word === 'length') return String(charactersOf(operand()).length);
    if (word === 'match') return apply(operand(), ':', operand());
    if (word === 'substr')
      return charactersOf(operand())
        .slice(Number(operand()) - 1)
        .slice(0, Number(operand()))
        .join('');
    if (word !== '(') return word;
    const value = level(0);
    return rest.shift() === ')' ? value : fail();
  }
  function level(at: number): string {
    if (at === LEVELS.length) return operand();
    let value = level(at + 1);
    while (LEVELS[at]?.includes(rest[0] ?? '')) value = apply(value, rest.shift() ?? '', level(at + 1));
    return value;
  }
  const value = level(0);
  if (rest.length > 0) fail();
  stdout(`${value}\n`);
  return Number(isNull(value));
};
