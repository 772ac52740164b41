import { createPipe } from '@/sandbox/shell/io/streams';
import { wholePath } from '@/sandbox/kernel/paths';
import { compareText } from '@/sandbox/shell/io/text';
import { expandGlob } from '@/sandbox/shell/patterns/glob';
import { unsupported, type Process } from '@/sandbox/shell/program';

export interface Macro {
  text: string;
  /** Its text was expanded as it was set. */
  isFinal?: boolean;
  /** It was set on the command line, which a makefile cannot change. */
  isFixed?: boolean;
}

export interface Scope {
  process: Process;
  macros: Map<string, Macro>;
  depth: number;
}

const MAX_DEPTH = 100;

export const wordsOf = (text = ''): string[] => text.match(/\S+/g) ?? [];

/** What `%` stands for, if the word fits the pattern. */
export function stemOf(pattern: string, word: string): string | undefined {
  const [before = '', after] = pattern.split('%');
  if (after === undefined) return pattern === word ? '' : undefined;
  return word.length >= before.length + after.length && word.startsWith(before) && word.endsWith(after)
    ? word.slice(before.length, word.length - after.length)
    : undefined;
}

/** Where the first of `characters` stands outside all parentheses, or -1. */
export function indexOutside(text: string, characters: string, from = 0): number {
  for (let at = from, depth = 0; at < text.length; at++) {
    if (depth === 0 && characters.includes(text.charAt(at))) return at;
    depth += Number('({'.includes(text.charAt(at))) - Number(')}'.includes(text.charAt(at)));
  }
  return -1;
}

const each = (text: string | undefined, change: (word: string) => string): string =>
  wordsOf(text).map(change).filter(Boolean).join(' ');
const fits = (patterns: string, word: string): boolean =>
  wordsOf(patterns).some((pattern) => stemOf(pattern, word) !== undefined);

function patsubst(from: string, to: string, text?: string): string {
  return each(text, (word) => {
    const stem = stemOf(from, word);
    return stem === undefined ? word : to.replace('%', () => stem);
  });
}

export async function outputOf(process: Process, command: string): Promise<string> {
  const { reading, writing } = createPipe();
  const [text] = await Promise.all([
    reading.input.text(),
    process.start(['/bin/sh', '-c', command], { streams: { 1: writing } }),
  ]);
  return text.replace(/\n+$/, '').replaceAll('\n', ' ');
}

/** Each with the number of its arguments, which come expanded. */
const FUNCTIONS: Record<
  string,
  [number, (args: [string, string, string], process: Process) => Promise<string> | string]
> = {
  subst: [3, ([from, to, text]) => text.split(from).join(to)],
  patsubst: [3, ([from, to, text]) => patsubst(from.trim(), to.trim(), text)],
  strip: [1, ([text]) => wordsOf(text).join(' ')],
  findstring: [2, ([sought, text]) => (text.includes(sought) ? sought : '')],
  filter: [2, ([patterns, text]) => each(text, (word) => (fits(patterns, word) ? word : ''))],
  'filter-out': [2, ([patterns, text]) => each(text, (word) => (fits(patterns, word) ? '' : word))],
  sort: [1, ([text]) => [...new Set(wordsOf(text))].sort(compareText).join(' ')],
  word: [2, ([number, text]) => wordsOf(text)[Number(number) - 1] ?? ''],
  words: [1, ([text]) => String(wordsOf(text).length)],
  firstword: [1, ([text]) => wordsOf(text)[0] ?? ''],
  lastword: [1, ([text]) => wordsOf(text).at(-1) ?? ''],
  dir: [1, ([text]) => each(text, (word) => /.*\//.exec(word)?.[0] ?? './')],
  notdir: [1, ([text]) => each(text, (word) => word.replace(/.*\//, ''))],
  basename: [1, ([text]) => each(text, (word) => word.replace(/\.[^./]*$/, ''))],
  suffix: [1, ([text]) => each(text, (word) => /\.[^./]*$/.exec(word)?.[0] ?? '')],
  addprefix: [2, ([prefix, text]) => each(text, (word) => prefix + word)],
  addsuffix: [2, ([suffix, text]) => each(text, (word) => word + suffix)],
  abspath: [1, ([text], { directory }) => each(text, (word) => wholePath(directory, word))],
  wildcard: [
    1,
    async ([text], { kernel, directory }) =>
      (await Promise.all(wordsOf(text).map((glob) => expandGlob(kernel, directory, glob, new Set()))))
        .flat()
        .join(' '),
  ],
  shell: [1, ([command], process) => outputOf(process, command)],
  info: [1, ([text], { stdout }) => (stdout(`${text}\n`), '')],
  warning: [1, ([text], { stderr }) => (stderr(`${text}\n`), '')],
  error: [1, ([text]) => Promise.reject(new Error(`*** ${text}.  Stop.`))],
};

function argumentsOf(text: string, most: number): string[] {
  const comma = most > 1 ? indexOutside(text, ',') : -1;
  return comma < 0 ? [text] : [text.slice(0, comma), ...argumentsOf(text.slice(comma + 1), most - 1)];
}

export function withMacros(scope: Scope, values: Record<string, string>): Scope {
  return {
    ...scope,
    macros: new Map([
      ...scope.macros,
      ...Object.entries(values).map(([name, text]): [string, Macro] => [name, { text, isFinal: true }]),
    ]),
  };
}

async function callFunction(scope: Scope, name: string, text: string): Promise<string> {
  const [count = name === 'call' ? Infinity : 3, work] = FUNCTIONS[name] ?? [];
  const raw = argumentsOf(text, count);
  const [first = '', second = '', third = ''] = raw;
  if (name === 'if') return expand(scope, (await expand(scope, first)).trim() ? second : third);
  const values: string[] = [];
  if (name === 'foreach') {
    for (const word of wordsOf(await expand(scope, second)))
      values.push(await expand(withMacros(scope, { [first.trim()]: word }), third));
    return values.join(' ');
  }
  if (!work && name !== 'call') throw unsupported(`$(${name} …)`);
  for (const one of raw) values.push(await expand(scope, one));
  if (!work)
    return expand(withMacros(scope, Object.fromEntries(values.entries())), `$(${values[0]?.trim()})`);
  if (values.length < count)
    throw new Error(`*** insufficient number of arguments to function '${name}'.  Stop.`);
  return work(values as [string, string, string], scope.process);
}

async function expandReference(scope: Scope, inner: string): Promise<string> {
  const [, called, rest = ''] = /^([a-z-]+)[ \t]+(.*)/s.exec(inner) ?? [];
  if (called) return callFunction(scope, called, rest);
  const [, name = '', from, to = ''] = /^(.*?)(?::(.*?)=(.*))?$/s.exec(await expand(scope, inner)) ?? [];
  if (scope.depth > MAX_DEPTH) throw new Error(`*** Recursive variable '${name}' references itself.  Stop.`);
  const macro = scope.macros.get(name);
  const text = macro?.isFinal
    ? macro.text
    : await expand({ ...scope, depth: scope.depth + 1 }, macro?.text ?? '');
  return from === undefined
    ? text
    : from.includes('%')
      ? patsubst(from, to, text)
      : patsubst(`%${from}`, `%${to}`, text);
}

/** Replaces the variables and function calls in a makefile's text. */
export async function expand(scope: Scope, text: string): Promise<string> {
  const at = text.indexOf('$');
  if (at < 0) return text;
  const next = text.charAt(at + 1);
  const end = /[({]/.test(next) ? indexOutside(text, next === '(' ? ')' : '}', at + 2) : at + 1;
  if (end < 0) throw new Error('*** unterminated variable reference.  Stop.');
  const value =
    next === '$' ? '$' : await expandReference(scope, end > at + 1 ? text.slice(at + 2, end) : next);
  return text.slice(0, at) + value + (await expand(scope, text.slice(end + 1)));
}
