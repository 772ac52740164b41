import type { Word, WordPart } from 'unbash';
import { unescaped } from '@/sandbox/shell/io/format';

/** Text that no expansion touches, apart from a glob if it is not quoted. */
export interface Text {
  type: 'Text';
  text: string;
  quoted: boolean;
  /** It came from an expansion, and may be split into fields. */
  splits?: boolean;
}

type Expansion = Extract<
  WordPart,
  {
    type:
      | 'DoubleQuoted'
      | 'LocaleString'
      | 'SimpleExpansion'
      | 'ParameterExpansion'
      | 'CommandExpansion'
      | 'ArithmeticExpansion'
      | 'ProcessSubstitution';
  }
>;
export type Atom = Text | Expansion;

const MAX_WORDS = 1_000_000;

export const textOf = (text: string, quoted: boolean): Text => ({ type: 'Text', text, quoted });

/** Each character that brace expansion looks for becomes an atom of its own. */
function fromSource(source: string): Text[] {
  return (source.match(/\\[^]?|'[^']*'|[{},]|[^\\'{},]+|'/gu) ?? []).flatMap((token) => {
    if (token === '\\\n') return [];
    if (token.length > 1 && /^['\\]/.test(token))
      return [textOf(token.slice(1, token[0] === "'" ? -1 : undefined), true)];
    return [textOf(token, false)];
  });
}

function fromPart(part: WordPart): Atom[] {
  const within = (open: string, close: string, parts?: readonly WordPart[]): Atom[] =>
    parts ? [textOf(open, false), ...parts.flatMap(fromPart), textOf(close, false)] : fromSource(part.text);
  switch (part.type) {
    case 'Literal':
      return fromSource(part.text);
    case 'SingleQuoted':
      return [textOf(part.value, true)];
    case 'AnsiCQuoted':
      return [
        textOf(
          (/\\c/.test(part.text) ? part.value : unescaped(part.text.slice(2, -1))).split('\0')[0] ?? '',
          true,
        ),
      ];
    case 'Glob':
      return within('[', ']', part.parts);
    case 'ExtendedGlob':
      return within(`${part.operator}(`, ')', part.parts);
    case 'BraceExpansion':
      return within('{', '}', part.parts);
    default:
      return [part];
  }
}

export function atomsOf(word: Word): Atom[] {
  return word.parts?.flatMap(fromPart) ?? fromSource(word.text);
}

function assertFew(count: number): void {
  if (count > MAX_WORDS) throw new Error(`braces cannot expand to more than ${MAX_WORDS} words here.`);
}

function rangeOf(text = ''): string[] | null {
  const match =
    /^(-?\d+)\.\.(-?\d+)(?:\.\.-?(\d+))?$/.exec(text) ?? /^([a-z])\.\.([a-z])(?:\.\.-?(\d+))?$/i.exec(text);
  if (!match) return null;
  const ends = match.slice(1, 3);
  const isLetter = /^[a-z]/i.test(text);
  const [from = 0, to = 0] = ends.map((end) => (isLetter ? end.charCodeAt(0) : Number(end)));
  const step = (Number(match[3]) || 1) * (to < from ? -1 : 1);
  const width = ends.some((end) => /^-?0\d/.test(end)) ? Math.max(...ends.map((end) => end.length)) : 0;
  const length = Math.floor((to - from) / step) + 1;
  assertFew(length);
  return Array.from({ length }, (_, at) => from + at * step).map((value) => {
    if (isLetter) return String.fromCharCode(value);
    return value < 0 ? `-${String(-value).padStart(width - 1, '0')}` : String(value).padStart(width, '0');
  });
}

export function bare(atom?: Atom): string | undefined {
  return atom?.type === 'Text' && !atom.quoted ? atom.text : undefined;
}

export function expandBraces(atoms: Atom[]): Atom[][] {
  for (const [open, first] of atoms.entries()) {
    if (bare(first) !== '{') continue;
    const cuts = [open];
    let close = open + 1;
    for (let depth = 1; close < atoms.length; close++) {
      const text = bare(atoms[close]);
      if (text === '{') depth++;
      else if (text === '}' && --depth === 0) break;
      else if (text === ',' && depth === 1) cuts.push(close);
    }
    const range = close === open + 2 ? rangeOf(bare(atoms[open + 1])) : null;
    if (close === atoms.length || (cuts.length === 1 && !range)) continue;
    const choices =
      range?.map((text) => [textOf(text, false)]) ??
      cuts.flatMap((cut, at) => expandBraces(atoms.slice(cut + 1, cuts[at + 1] ?? close)));
    const ends = expandBraces(atoms.slice(close + 1));
    assertFew(choices.length * ends.length);
    return choices.flatMap((choice) => ends.map((end) => [...atoms.slice(0, open), ...choice, ...end]));
  }
  return [atoms];
}
