import type { TestExpression } from 'unbash';
import { mountOf } from '@/base/paths';
import type { FileStat } from '@/sandbox/kernel/calls';
import { deviceAt, isExecutable, pathOf, statOf } from '@/sandbox/shell/io/files';
import { compareText } from '@/sandbox/shell/io/text';
import { globTest } from '@/sandbox/shell/patterns/glob';
import { Matcher } from '@/sandbox/shell/patterns/matcher';
import { unsupported } from '@/sandbox/shell/program';
import { calculate } from './arithmetic';
import { expandPattern, expandText } from './expand';
import { lookUp } from './parameters';
import type { Builtin, Shell } from './state';

const UNARY = /^-[abcdefghknoprstuvwxzGLNOS]$/;
const BINARY = /^(==?|!=|<|>|-(eq|ne|lt|le|gt|ge|nt|ot|ef))$/;

const found = (shell: Shell, name: string): Promise<FileStat | null> => statOf(shell, name).catch(() => null);

async function unary(shell: Shell, operator: string, operand: string): Promise<boolean> {
  const letter = operator.charAt(1);
  if (letter === 'z' || letter === 'n') return (operand === '') === (letter === 'z');
  if (letter === 'o') return shell.options.has(operand);
  if (letter === 'v') {
    const value = lookUp(shell, operand);
    return 'one' in value ? value.one !== undefined : value.many.length > 0;
  }
  if ('gukGNO'.includes(letter)) throw unsupported(operator);
  if (letter === 't' || operand === '') return false;
  const path = pathOf(shell, operand);
  if (deviceAt(shell, path)) return 'acerw'.includes(letter);
  const program = /^(?:\/usr)?\/bin\/(.+)/.exec(path)?.[1];
  if (program && Object.hasOwn(shell.session.programs, program)) return 'aefrsx'.includes(letter);
  if (letter === 'L' || letter === 'h') return (await shell.kernel.link(path)) !== null;
  const stat = await found(shell, operand);
  if (!stat) return false;
  if (letter === 'x') return isExecutable(shell.kernel, path);
  if (letter === 'w')
    return shell.session.mounts.find((mount) => mount.path === `/${mountOf(path)}`)?.writable ?? path !== '/';
  return (
    { f: stat.kind === 'file', d: stat.kind === 'directory', s: stat.size > 0 }[letter] ??
    'aer'.includes(letter)
  );
}

async function binary(
  shell: Shell,
  [left, operator, right]: [string, string, string],
  numberOf: (text: string) => bigint,
): Promise<boolean> {
  if (operator[0] !== '-') {
    const order = compareText(left, right);
    return { '<': order < 0, '>': order > 0, '!=': order !== 0 }[operator] ?? order === 0;
  }
  if (/nt|ot|ef/.test(operator)) {
    const [a, b] = await Promise.all([found(shell, left), found(shell, right)]);
    const newer = (a?.modifiedAt ?? -1) - (b?.modifiedAt ?? -1);
    return operator === '-ef' ? a !== null && a.real === b?.real : operator === '-nt' ? newer > 0 : newer < 0;
  }
  const [a, b] = [numberOf(left), numberOf(right)];
  return { '-eq': a === b, '-ne': a !== b, '-lt': a < b, '-le': a <= b, '-gt': a > b }[operator] ?? a >= b;
}

/** `[[ … ]]` */
export async function holds(shell: Shell, test: TestExpression): Promise<boolean> {
  switch (test.type) {
    case 'TestGroup':
      return holds(shell, test.expression);
    case 'TestNot':
      return (await holds(shell, test.operand)) === (test.negations.length % 2 === 0);
    case 'TestLogical':
      for (const operand of test.operands)
        if ((await holds(shell, operand)) === (test.operator === '||')) return test.operator === '||';
      return test.operator === '&&';
    case 'TestUnary':
      return unary(shell, test.operator, await expandText(shell, test.operand));
    case 'TestBinary': {
      const { operator, right } = test;
      const left = await expandText(shell, test.left);
      const anyCase = shell.options.has('nocasematch');
      if (/^[=!]?=$/.test(operator))
        return globTest(await expandPattern(shell, right), anyCase)(left) === (operator !== '!=');
      if (operator !== '=~')
        return binary(shell, [left, operator, await expandText(shell, right)], (text) =>
          calculate(shell, text),
        );
      const pattern = await expandPattern(shell, right, (text) => text.replace(/[\\^$.*+?()[{|]/g, '\\$&'));
      const match = Matcher.posix(pattern, 'extended', anyCase ? 'i' : '').find(left);
      shell.variables.setArray(
        'BASH_REMATCH',
        Array.from(match ?? [], (group: string | undefined) => group ?? ''),
      );
      return match !== null;
    }
  }
}

function integerOf(text: string): bigint {
  if (!/^\s*[-+]?\d+\s*$/.test(text)) throw new Error(`${text}: integer expression expected`);
  return BigInt(text);
}

/** `test` and `[` */
export const test: Builtin = async ({ name, args }, shell) => {
  const rest = [...args];
  if (name === '[' && rest.pop() !== ']') throw new Error("missing `]'");
  const take = (word: string): boolean => rest[0] === word && rest.shift() !== undefined;

  async function primary(): Promise<boolean> {
    if (rest.length === 0) throw new Error('argument expected');
    if (rest.length >= 3 && BINARY.test(rest[1] ?? ''))
      return binary(shell, rest.splice(0, 3) as [string, string, string], integerOf);
    const isOperand =
      rest.length === 1 ||
      (args.length - Number(name === '[') === 3 && rest.length === 3 && /^-[ao]$/.test(rest[1] ?? ''));
    if (!isOperand && take('!')) return !(await primary());
    if (!isOperand && take('(')) {
      const value = rest[1] === ')' ? rest.shift() !== '' : await either();
      if (!take(')')) throw new Error("`)' expected");
      return value;
    }
    const word = rest.shift() ?? '';
    return !isOperand && UNARY.test(word) ? unary(shell, word, rest.shift() ?? '') : word !== '';
  }

  async function both(): Promise<boolean> {
    const value = await primary();
    return take('-a') ? (await both()) && value : value;
  }

  async function either(): Promise<boolean> {
    const value = await both();
    return take('-o') ? (await either()) || value : value;
  }

  const value = rest.length > 0 && (await either());
  if (rest.length > 0) throw new Error(rest.length === 1 ? 'unary operator expected' : 'too many arguments');
  return value ? 0 : 1;
};
