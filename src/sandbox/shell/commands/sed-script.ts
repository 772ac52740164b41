import { unescaped } from '@/sandbox/shell/io/format';
import { byteAsText, charactersOf, rejoined } from '@/sandbox/shell/io/text';
import { Matcher } from '@/sandbox/shell/patterns/matcher';
import { bracketOf, type Dialect } from '@/sandbox/shell/patterns/regex';
import { unsupported } from '@/sandbox/shell/program';

/** Without a matcher, it means the expression that was used last. */
export type Address =
  | { kind: 'line'; line: number; step?: number }
  | { kind: 'last' }
  | { kind: 'match'; matcher?: Matcher }
  | { kind: '+' | '~'; count: number };

export interface Instruction {
  name: string;
  from?: Address;
  to?: Address;
  negated: boolean;
  /** A text, a label, a file's name or a number. */
  text: string;
  /** Where a block ends, or a branch leads. */
  target?: number;
  substitution?: {
    matcher?: Matcher;
    replace: (match: RegExpExecArray) => string;
    first: number;
    global: boolean;
    print: boolean;
  };
  mapping?: Map<string, string>;
}

/** The escapes that sed itself turns into characters. `protect` keeps those from being special. */
function withCharacters(text: string, protect = (character: string): string => character): string {
  return rejoined(
    text.replace(
      /\\(?:x([\da-fA-F]{1,2})|o([0-7]{1,3})|d(\d{1,3})|([ntrfva])|[^])/g,
      (whole, hex?: string, octal?: string, decimal?: string, letter?: string) => {
        const digits = hex ?? octal ?? decimal;
        if (digits) return protect(byteAsText(parseInt(digits, hex ? 16 : octal ? 8 : 10) & 0xff));
        return letter ? unescaped(whole) : whole;
      },
    ),
  );
}

function replacementOf(source: string): (match: RegExpExecArray) => string {
  const tokens =
    withCharacters(source, (one) => one.replace(/[&\\]/, '\\$&')).match(/\\[^]|&|[^\\&]+/gu) ?? [];
  const recase = (text: string, mode: string): string =>
    /u/i.test(mode) ? text.toUpperCase() : /l/i.test(mode) ? text.toLowerCase() : text;
  return (match) => {
    let [result, mode, once] = ['', '', ''];
    for (const token of tokens) {
      const escaped = token[0] === '\\' ? token.slice(1) : '';
      if (/[ULE]/.test(escaped)) mode = escaped;
      else if (/[ul]/.test(escaped)) once = escaped;
      else {
        const text = recase(
          token === '&' ? match[0] : /\d/.test(escaped) ? (match[Number(escaped)] ?? '') : escaped || token,
          mode,
        );
        result += once ? text.replace(/^./u, (first) => recase(first, once)) : text;
        if (text) once = '';
      }
    }
    return result;
  };
}

export function parseScript(script: string, dialect: Dialect): Instruction[] {
  let at = 0;
  const fail = (cause: string): never => {
    throw new Error(`-e expression #1, char ${at}: ${cause}`);
  };
  function take(form: RegExp): string {
    const found = new RegExp(form.source, 'y');
    found.lastIndex = at;
    const text = found.exec(script)?.[0] ?? '';
    at += text.length;
    return text;
  }

  function delimited(delimiter: string, isExpression: boolean, what: string): string {
    let text = '';
    while (script[at] !== delimiter) {
      if (at >= script.length || script[at] === '\n') fail(`unterminated ${what}`);
      const bracket =
        isExpression && script[at] === '[' ? bracketOf(script.slice(at).split('\n')[0] ?? '') : null;
      const token = script.slice(at, at + (bracket?.[1] ?? (script[at] === '\\' ? 2 : 1)));
      at += token.length;
      text += token === `\\${delimiter}` && (isExpression || delimiter !== '&') ? delimiter : token;
    }
    at++;
    return text;
  }

  function matcherOf(pattern: string, flags: string): Matcher | undefined {
    const plain = withCharacters(pattern, (one) => one.replace(/[.*^$\\[]/, '\\$&')).replaceAll('\\\n', '\n');
    return pattern
      ? Matcher.posix(plain, dialect, (/i/i.test(flags) ? 'i' : '') + (/m/i.test(flags) ? 'm' : ''))
      : undefined;
  }

  function address(): Address | undefined {
    const [line, step] = take(/\d+(~\d+)?/).split('~');
    if (line) return { kind: 'line', line: Number(line), step: Number(step) || undefined };
    if (take(/\$/)) return { kind: 'last' };
    const delimiter = take(/\/|\\./).at(-1);
    return delimiter
      ? { kind: 'match', matcher: matcherOf(delimited(delimiter, true, 'address regex'), take(/[IM]*/)) }
      : undefined;
  }

  function substitute(instruction: Instruction): void {
    const delimiter = take(/[^\n\\]/) || fail("unterminated `s' command");
    const [pattern = '', source = ''] = [true, false].map((isExpression) =>
      delimited(delimiter, isExpression, "`s' command"),
    );
    const flags = take(/[gpiImMe\d \t]*/);
    if (flags.includes('e')) throw unsupported('The flag e');
    if (take(/w[ \t]*/)) instruction.text = take(/.*/);
    if (!/^[;}#\n]?$/.test(script.charAt(at))) fail("unknown option to `s'");
    const matcher = matcherOf(pattern, flags);
    const groups = matcher ? (new RegExp(`${matcher.source}|`, 'u').exec('')?.length ?? 1) - 1 : 9;
    const beyond = source.match(/\\[^]/g)?.find((escape) => Number(escape[1]) > groups);
    if (beyond) fail(`invalid reference ${beyond} on \`s' command's RHS`);
    const first = Number(/\d+/.exec(flags)?.[0] ?? 1) || fail("number option to `s' command may not be zero");
    instruction.substitution = {
      matcher,
      replace: replacementOf(source),
      first,
      global: flags.includes('g'),
      print: flags.includes('p'),
    };
  }

  function appendedText(): string {
    take(/[ \t]*/);
    if (at >= script.length) fail("expected \\ after `a', `c' or `i'");
    take(/\\[ \t]*\n|\\/);
    if (at >= script.length) return '';
    return `${withCharacters(take(/(\\[^]|[^\\\n])*\\?/), (one) => `\\${one}`).replace(/\\([^]?)/g, '$1')}\n`;
  }

  const instructions: Instruction[] = [];
  const blocks: Instruction[] = [];
  while ((take(/([\s;]|#.*)*/), at < script.length)) {
    const from = address();
    let to: Address | undefined;
    if (from && take(/[ \t]*,[ \t]*/)) {
      const relative = take(/[+~]\d+/);
      to = relative
        ? { kind: relative[0] === '+' ? '+' : '~', count: Number(relative.slice(1)) }
        : (address() ?? fail("unexpected `,'"));
    }
    if (from?.kind === 'line' && !from.line && !from.step && to?.kind !== 'match')
      fail('invalid usage of line address 0');
    const negated = take(/[ \t!]*/).includes('!');
    const name = take(/[^\n;]/) || fail('missing command');
    const instruction: Instruction = { name, from, to, negated, text: '' };
    instructions.push(instruction);
    if (name === '{') blocks.push(instruction);
    else if (name === '}') (blocks.pop() ?? fail("unexpected `}'")).target = instructions.length;
    else if ('aic'.includes(name)) instruction.text = appendedText();
    else if (':btT'.includes(name))
      instruction.text = take(name === ':' ? /[ \t]*[^\s;]*/ : /[ \t]*[^\s;}]*/).trim();
    else if ('rRwW'.includes(name)) instruction.text = take(/.*/).trimStart();
    else if ('qQl'.includes(name)) instruction.text = take(/[ \t]*\d*/).trim();
    else if (name === 's') substitute(instruction);
    else if (name === 'y') {
      const delimiter = take(/[^\n\\]/);
      const [a = [], b = []] = [0, 1].map(() =>
        charactersOf(withCharacters(delimited(delimiter, false, "`y' command")).replaceAll('\\\\', '\\')),
      );
      if (a.length !== b.length) fail("strings for `y' command are different lengths");
      instruction.mapping = new Map(a.map((one, index) => [one, b[index] ?? '']));
    } else if (name === 'e') throw unsupported('The command e');
    else if (!'=dDFgGhHnNpPxz'.includes(name)) fail(`unknown command: \`${name}'`);
    take(/[ \t]*/);
    if (!'{:'.includes(name) && !/^[;}#\n]?$/.test(script.charAt(at))) fail('extra characters after command');
  }
  if (blocks.length > 0) fail("unmatched `{'");
  for (const branch of instructions.filter(({ name }) => 'btT'.includes(name))) {
    branch.target = branch.text
      ? instructions.findIndex(({ name, text }) => name === ':' && text === branch.text)
      : instructions.length;
    if (branch.target < 0) throw new Error(`can't find label for jump to \`${branch.text}'`);
  }
  return instructions;
}
