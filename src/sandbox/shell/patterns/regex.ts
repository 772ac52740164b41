/** Translates the regular expressions of other programs into JavaScript's, for its `u` mode. */
export type Dialect = 'basic' | 'extended' | 'awk' | 'perl' | 'rust';

const WORD = '\\p{L}\\p{M}\\p{Nd}_';
const SPACE = ' \\t-\\r\\u2000-\\u2006\\u2008-\\u200A\\u3000';
const CLASSES: Record<string, string> = {
  alpha: '\\p{L}',
  digit: '0-9',
  alnum: '\\p{L}0-9',
  upper: '\\p{Lu}',
  lower: '\\p{Ll}',
  space: SPACE,
  blank: ' \\t\\u3000',
  punct: '\\p{P}\\p{S}',
  cntrl: '\\p{Cc}',
  xdigit: '0-9A-Fa-f',
  word: WORD,
  ascii: '\\x00-\\x7F',
  print: '\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}\\p{Zs}',
  graph: '\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}',
};
/** In Perl's and Rust's dialects, the classes know only ASCII. */
const ASCII_CLASSES: Record<string, string> = {
  ...CLASSES,
  alpha: 'A-Za-z',
  alnum: 'A-Za-z0-9',
  upper: 'A-Z',
  lower: 'a-z',
  punct: '!-\\/:-@\\[-`\\{-~',
  print: ' -~',
  graph: '!-~',
};
export const NO_WORD_BEFORE = `(?<![${WORD}])`;
export const NO_WORD_AFTER = `(?![${WORD}])`;
const [STARTS_WORD, ENDS_WORD] = [`${NO_WORD_BEFORE}(?=[${WORD}])`, `(?<=[${WORD}])${NO_WORD_AFTER}`];
const BOUNDARY = `(?:${STARTS_WORD}|${ENDS_WORD})`;
const WORDS: Record<string, string> = { w: `[${WORD}]`, W: `[^${WORD}]`, b: BOUNDARY, B: `(?!${BOUNDARY})` };
const GNU: Record<string, string> = {
  ...WORDS,
  s: `[${SPACE}]`,
  S: `[^${SPACE}]`,
  '<': STARTS_WORD,
  '>': ENDS_WORD,
  '`': '(?<![^])',
  "'": '(?![^])',
};
const CONTROLS: Record<string, string> = { n: '\n', t: '\t', r: '\r', f: '\f', v: '\v', a: '\x07' };

export function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

const inClass = (character: string): string => character.replace(/[\\\]^[-]/, '\\$&');

/** Reads the bracket expression at the start of `rest`. `escape` reads what follows a backslash, where that is special. */
export function bracketOf(
  rest: string,
  escape?: (after: string) => [source: string, length: number],
  classes = CLASSES,
): [source: string, length: number] | null {
  const start = rest[1] === '^' ? 2 : 1;
  let source = rest.slice(0, start);
  for (let at = start; at < rest.length;) {
    const character = String.fromCodePoint(rest.codePointAt(at) ?? 0);
    if (character === ']' && at > start) return [`${source}]`, at + 1];
    const [named, kind, name = ''] = /^\[([:.=])(.+?)\1\]/.exec(rest.slice(at)) ?? [];
    let [item, length] = [inClass(character), character.length];
    if (named) {
      if (kind === ':' && !classes[name]) throw new Error(`[:${name}:] is no character class.`);
      [item, length] = [kind === ':' ? (classes[name] ?? '') : inClass(name), named.length];
    } else if (character === '\\' && escape) {
      [item, length] = escape(rest.slice(at + 1));
      length++;
    } else if (character === '-' && at > start && rest[at + 1] !== ']') {
      const touchesClass =
        /(:\]|\\[dswDSW])$/.test(rest.slice(0, at)) || /^\\[dswDSW]/.test(rest.slice(at + 1));
      if (!touchesClass) item = '-';
    }
    source += item;
    at += length;
  }
  return null;
}

export const plainEscape = (after: string): [string, number] => [inClass(after.charAt(0)), 1];

function awkEscape(after: string): [string, number] {
  const code = /^([0-7]{1,3}|x[\da-f]{1,2})/i.exec(after)?.[0];
  if (code) return [`\\u{${code[0] === 'x' ? code.slice(1) : parseInt(code, 8).toString(16)}}`, code.length];
  return CONTROLS[after.charAt(0)] ? [CONTROLS[after.charAt(0)] ?? '', 1] : plainEscape(after);
}

function fromPosix(pattern: string, dialect: Dialect): string {
  const isBasic = dialect === 'basic';
  let source = '';
  /** Where the last thing that can be repeated starts, and whether it is repeated already. */
  let atom = -1;
  let repeated = false;
  const groups: number[] = [];
  for (let at = 0; at < pattern.length;) {
    const rest = pattern.slice(at);
    const token = /^\\?[^]/u.exec(rest)?.[0] ?? '';
    const bare = token.length > 1 && token[0] === '\\' ? token.slice(1) : token;
    const operator = /^[(){|+?]$/.test(bare) ? (isBasic === (bare !== token) ? bare : '') : token;
    const interval = operator === '{' ? /^\\?\{(\d*)(,\d*)?\\?\}/.exec(rest) : null;
    const before = atom;
    let [piece, length] = [literal(bare), token.length];
    if ((interval || /^[*+?]$/.test(operator)) && atom >= 0) {
      if (repeated) source = `${source.slice(0, atom)}(?:${source.slice(atom)})`;
      source += interval ? `{${interval[1] || 0}${interval[2] ?? ''}}` : operator;
      at += interval?.[0].length ?? length;
      repeated = true;
      continue;
    }
    [atom, repeated] = [source.length, false];
    if (token === '\\') throw new Error('Trailing backslash');
    if (operator === '{' && isBasic) throw new Error('Unmatched \\{');
    if (operator === '(') groups.push(source.length);
    if (operator === '(' && rest.startsWith('(?'))
      throw new Error('(? is not supported in a POSIX expression. grep -P and rg have it.');
    if (operator === '(' || operator === '|') [piece, atom] = [operator, -1];
    else if (operator === ')' && (isBasic || groups.length > 0)) [piece, atom] = [')', groups.pop() ?? -1];
    else if (token === '^' && (!isBasic || (before < 0 && !source.endsWith('^')))) [piece, atom] = ['^', -1];
    else if (token === '$' && (!isBasic || /^\$($|\\[)|])/.test(rest))) piece = '(?:$)';
    else if (/^[*+?]$/.test(operator) && !isBasic) [piece, atom] = ['', -1];
    else if (token === '.') piece = '.';
    else if (token === '[') {
      const bracket = bracketOf(rest, dialect === 'awk' ? awkEscape : undefined);
      if (!bracket) throw new Error('Unmatched [, [^, [:, [., or [=');
      if (/^\[:\w+:\]/.test(rest)) throw new Error('character class syntax is [[:space:]], not [:space:]');
      [piece, length] = bracket;
    } else if (bare !== token && dialect === 'awk' && /[0-7xntrfvab]/.test(bare)) {
      const [escaped, taken] = bare === 'b' ? ['\b', 1] : awkEscape(rest.slice(1));
      [piece, length] = [escaped, taken + 1];
    } else if (bare !== token)
      piece = /[1-9]/.test(bare)
        ? `(?:${token})`
        : dialect === 'awk' && bare === 'y'
          ? BOUNDARY
          : (GNU[bare] ?? piece);
    source += piece;
    at += length;
  }
  return source;
}

function fromPerl(pattern: string, dialect: Dialect): string {
  function escape(after: string, inside: boolean): [string, number] {
    const [whole = '', letter = ''] =
      /^(?:[pP](?:\{.*?\}|\w)|x\{\w+\}|x\w\w|u\w{4}|k<\w+>|([^]))/u.exec(after) ?? [];
    if (!whole) throw new Error('Trailing backslash');
    const plain = whole.replace(/^([pP])(\w)$/, '$1{$2}').replace(/^x\{/, 'u{');
    if (!letter)
      return [
        `\\${plain.replace(/^([pP]\{)(?=Han|Latin|Greek|Cyrillic|Hiragana|Katakana|Hangul|Arabic)/, '$1sc=')}`,
        whole.length,
      ];
    if (!/[a-z\d]/i.test(letter)) return [inside ? inClass(letter) : literal(letter), whole.length];
    const [rust, perl] = inside
      ? [{ w: WORD }, { h: ' \\t' }]
      : [WORDS, { h: '[ \\t]', A: GNU['`'], z: GNU["'"], Z: '(?=\\n?(?![^]))', R: '(?:\\r\\n|[\\n\\r])' }];
    const known: Record<string, string | undefined> = {
      ...perl,
      e: '\\x1B',
      ...(dialect === 'rust' && rust),
    };
    return [known[letter] ?? `\\${letter}`, 1];
  }
  let source = '';
  for (let at = 0; at < pattern.length;) {
    const rest = pattern.slice(at);
    const token = /^(\\Q[^]*?(\\E|$)|\\K|\{\d+(,\d*)?\}|\(\?P<|[^])/u.exec(rest)?.[0] ?? '';
    let [piece, length] = [token, token.length];
    if (token === '\\K') piece = '(?<kept>)';
    else if (token.startsWith('\\Q')) piece = literal(token.slice(2).replace(/\\E$/, ''));
    else if (token === '(?P<') piece = '(?<';
    else if (/^[{}\]]$/.test(token)) piece = literal(token);
    else if (token === '.') piece = /^\(\?[im]*s/.test(pattern) ? '[^]' : '[^\\n]';
    else if (token === '$') piece = '(?![^\\n])';
    else if (token === '^') piece = '(?<![^\\n])';
    else if (token === '\\') {
      [piece, length] = escape(rest.slice(1), false);
      length++;
    } else if (token === '[') {
      const bracket = bracketOf(rest, (after) => escape(after, true), ASCII_CLASSES);
      if (!bracket) throw new Error('a [ has no ].');
      if (dialect === 'rust' && /&&|--.|.\[(?!:)/.test(rest.slice(0, bracket[1] - 1).replace(/\\./g, '')))
        throw new Error('A class within a class is not supported here.');
      [piece, length] = bracket;
    }
    source += piece;
    at += length;
  }
  return source.replace(/^\(\?[ims]+\)/, '');
}

/** A leading `(?i)` is left out, for the caller to turn into a flag. `\K` becomes the empty group `kept`. */
export function translate(pattern: string, dialect: Dialect): string {
  return dialect === 'perl' || dialect === 'rust' ? fromPerl(pattern, dialect) : fromPosix(pattern, dialect);
}
