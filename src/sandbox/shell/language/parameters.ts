import type { ParameterExpansionPart, Word } from 'unbash';
import { unescaped } from '@/sandbox/shell/io/format';
import { charactersOf } from '@/sandbox/shell/io/text';
import { globSource, globTest } from '@/sandbox/shell/patterns/glob';
import { Matcher } from '@/sandbox/shell/patterns/matcher';
import { unsupported } from '@/sandbox/shell/program';
import { keyOf, placeOf } from './arithmetic';
import { Fatal, type Shell } from './state';
import { NAME } from './variables';

export const FLAGS: Record<string, string> = {
  a: 'allexport',
  e: 'errexit',
  f: 'noglob',
  n: 'noexec',
  u: 'nounset',
  x: 'xtrace',
  C: 'noclobber',
  E: 'errtrace',
};

const STARTED_AT = Date.now();

/** What `${…}` needs of the expansion of the words inside it. */
export interface Inner {
  text: (word: Word) => Promise<string>;
  pattern: (word: Word) => Promise<string>;
  number: (word: Word) => Promise<number>;
  /** The texts between the `&` that stand for the match. */
  replacement: (word: Word) => Promise<string[]>;
}

/** One value, the values of `@` or `*`, or a word that stands in. */
export type Value = { one: string | undefined } | { many: string[]; joined: boolean } | { word: Word };

function scalarOf(shell: Shell, name: string): string | undefined {
  if (/^\d+$/.test(name)) return Number(name) === 0 ? shell.name : shell.args[Number(name) - 1];
  switch (name) {
    case '?':
      return String(shell.status);
    case '#':
      return String(shell.args.length);
    case '$':
    case 'BASHPID':
      return String(shell.session.pid);
    case '!':
      return shell.lastJob && String(shell.lastJob.pid);
    case '-':
      return Object.keys(FLAGS)
        .filter((flag) => shell.options.has(FLAGS[flag] ?? ''))
        .join('');
    case 'RANDOM':
      return String(Math.floor(Math.random() * 32_768));
    case 'LINENO':
      return String(shell.source.slice(0, shell.position).split('\n').length);
    case 'SECONDS':
      return String(Math.floor((Date.now() - STARTED_AT) / 1000));
    case 'EPOCHSECONDS':
      return String(Math.floor(Date.now() / 1000));
    case 'EPOCHREALTIME':
      return (Date.now() / 1000).toFixed(6);
    default:
      return shell.variables.get(name);
  }
}

export function lookUp(shell: Shell, reference: string): Exclude<Value, { word: Word }> {
  const [, array, all = reference] = /^(\w+)\[([@*])\]$/.exec(reference) ?? [];
  if (all === '@' || all === '*')
    return {
      many: array ? shell.variables.entries(array).map(([, value]) => value) : shell.args,
      joined: all === '*',
    };
  const [name, key] = placeOf(shell, reference);
  return { one: key === undefined ? scalarOf(shell, name) : shell.variables.get(name, key) };
}

export function assertSet(shell: Shell, name: string, value: Value): Value {
  if ('one' in value && value.one === undefined && shell.options.has('nounset'))
    throw new Fatal(`${name}: unbound variable`);
  return value;
}

function remove(text: string, operator: string, matches: (text: string) => boolean): string {
  const cuts = [0];
  for (const character of text) cuts.push((cuts.at(-1) ?? 0) + character.length);
  if (operator === '##' || operator === '%') cuts.reverse();
  const fromStart = operator[0] === '#';
  const cut = cuts.find((at) => matches(fromStart ? text.slice(0, at) : text.slice(at)));
  return cut === undefined ? text : fromStart ? text.slice(cut) : text.slice(0, cut);
}

const TRANSFORMS: Record<string, (text: string) => string> = {
  Q: (text) => `'${text.replaceAll("'", `'\\''`)}'`,
  E: (text) => unescaped(text),
  U: (text) => text.toUpperCase(),
  L: (text) => text.toLowerCase(),
  u: (text) => text.replace(/^./u, (first) => first.toUpperCase()),
};

/** What the operation does to each value. */
async function changeOf(
  { operation, text: source }: ParameterExpansionPart,
  inner: Inner,
): Promise<(text: string) => string> {
  switch (operation?.type) {
    case 'Remove': {
      const matches = globTest(await inner.pattern(operation.operand));
      return (text) => remove(text, operation.operator, matches);
    }
    case 'Replace': {
      const { operator } = operation;
      const pattern = globSource(await inner.pattern(operation.pattern));
      const around = await inner.replacement(operation.replacement);
      const matcher = new Matcher(
        operator === '/#' ? `^${pattern}` : operator === '/%' ? `${pattern}$` : pattern || '[]',
        '',
        true,
      );
      return (text) =>
        matcher.replace(text, ([found]) => around.join(found), operator === '//' ? Infinity : 1);
    }
    case 'CaseModification': {
      const { operator, operand } = operation;
      const matches = globTest((operand && (await inner.pattern(operand))) || '?');
      const change = (one: string): string =>
        !matches(one) ? one : operator[0] === '^' ? one.toUpperCase() : one.toLowerCase();
      return (text) => text.replace(operator.length > 1 ? /./gu : /^./u, change);
    }
    case 'Transform':
      return TRANSFORMS[operation.operand.text] ?? Promise.reject(unsupported(source));
    default:
      throw new Error(`${source}: bad substitution`);
  }
}

function slice<T>(items: T[], offset: number, length?: number): T[] {
  const start = offset < 0 ? items.length + offset : offset;
  return start < 0 ? [] : items.slice(start, length === undefined || length < 0 ? length : start + length);
}

export async function expandParameter(
  shell: Shell,
  part: ParameterExpansionPart,
  inner: Inner,
): Promise<Value> {
  const { parameter, prefix, index, operation } = part;
  const { variables } = shell;
  if (!/^([A-Za-z_]\w*|\d+|[-@*#?$!])$/.test(parameter)) throw new Error(`${part.text}: bad substitution`);
  if (operation?.type === 'Names')
    return {
      many: variables.names().filter((name) => name.startsWith(parameter)),
      joined: operation.operator === '*',
    };
  const isAll = index?.text === '@' || index?.text === '*';
  if (prefix === '!' && isAll)
    return { many: variables.entries(parameter).map(([key]) => key), joined: index.text === '*' };
  const key = index && !isAll ? keyOf(shell, parameter, await inner.text(index)) : undefined;
  let value =
    key === undefined
      ? lookUp(shell, isAll ? `${parameter}[${index.text}]` : parameter)
      : { one: variables.get(parameter, key) };
  if (prefix === '!' && 'one' in value) {
    if (!value.one) throw new Error(`${parameter}: invalid indirect expansion`);
    value = lookUp(shell, value.one);
  }
  if (operation?.type === 'Default') {
    const { operator, operand } = operation;
    const whole = 'one' in value ? value.one : value.many.length > 0 ? value.many.join(' ') : undefined;
    const isMissing = whole === undefined || (whole === '' && operator[0] === ':');
    if (operator.endsWith('+')) return isMissing ? value : { word: operand };
    if (!isMissing) return value;
    if (operator.endsWith('-')) return { word: operand };
    const text = await inner.text(operand);
    if (operator.endsWith('?')) throw new Fatal(`${parameter}: ${text || 'parameter null or not set'}`);
    if (!NAME.test(parameter)) throw new Error(`$${parameter}: cannot assign in this way`);
    variables.set(parameter, text, key);
    return { one: text };
  }
  assertSet(shell, parameter, value);
  if (prefix === '#')
    return { one: String(('one' in value ? charactersOf(value.one ?? '') : value.many).length) };
  if (!operation) return value;
  if (operation.type === 'Slice') {
    const offset = await inner.number(operation.offset);
    const length = operation.length && (await inner.number(operation.length));
    if ('one' in value) return { one: slice(charactersOf(value.one ?? ''), offset, length).join('') };
    if (length !== undefined && length < 0) throw new Error(`${length}: substring expression < 0`);
    if (!index) return { ...value, many: slice([shell.name, ...value.many], offset, length) };
    const start = offset < 0 ? variables.endOf(parameter) + offset : offset;
    const rest = variables.entries(parameter).filter(([at]) => start >= 0 && !(Number(at) < start));
    return { ...value, many: rest.slice(0, length).map(([, one]) => one) };
  }
  const change = await changeOf(part, inner);
  return 'one' in value
    ? { one: value.one === undefined ? '' : change(value.one) }
    : { ...value, many: value.many.map(change) };
}
