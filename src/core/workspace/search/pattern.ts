import { RegExpParser, visitRegExpAST, type AST } from '@eslint-community/regexpp';
import escapeRegExp from 'escape-string-regexp';

/** A regular expression that is tried on one line at a time, with what is known of its matches. */
export interface LinePattern {
  expression: RegExp;
  /** A matching line holds a text from each of these, in some letter case. */
  required: Choice[];
  /** Finds a place in every matching line of a whole text, and perhaps in others. Null if each must be tried. */
  finder: Finder | null;
}

type Finder = (text: string, from: number) => number;

/** Texts of which a match must hold at least one. */
type Choice = string[];

const MAX_CHOICE = 32;

/** How well looking for it narrows a search. A letter or two would turn up in most lines. */
function worthOf(choice: Choice): number {
  return Math.min(...choice.map((literal) => (/^[\w ]{1,2}$/.test(literal) ? 0 : literal.length)));
}

const bestOf = (choices: Choice[]): Choice | undefined =>
  choices.toSorted((a, b) => worthOf(b) - worthOf(a))[0];

function choicesOf(alternatives: AST.Alternative[], isPlain: (character: string) => boolean): Choice[] {
  function inElement(element: AST.Element): Choice[] {
    if (element.type === 'Quantifier') return element.min > 0 ? inElement(element.element) : [];
    // A group with modifiers may ignore case where the whole does not.
    const isGroup = element.type === 'CapturingGroup' || (element.type === 'Group' && !element.modifiers);
    return isGroup ? choicesOf(element.alternatives, isPlain) : [];
  }
  const each = alternatives.map(({ elements }) => {
    const choices: Choice[] = [];
    let run = '';
    for (const element of elements) {
      const character = element.type === 'Character' ? String.fromCodePoint(element.value) : '';
      if (character && isPlain(character)) run += character;
      else {
        choices.push([run], ...inElement(element));
        run = '';
      }
    }
    return [...choices, [run]].filter(([literal]) => literal);
  });
  if (each.length === 1) return each.flat();
  const either = each.flatMap((choices) => bestOf(choices) ?? []);
  return each.every(({ length }) => length > 0) && either.length <= MAX_CHOICE ? [either] : [];
}

/** Whether it can neither see nor run past the end of a line. */
function staysInLine(pattern: AST.Pattern, flags: string): boolean {
  let stays = true;
  const check = ({ raw, parent }: AST.CharacterClass | AST.CharacterSet): void => {
    if (parent.type !== 'CharacterClass' && new RegExp(raw, flags).test('\n')) stays = false;
  };
  visitRegExpAST(pattern, {
    onCharacterClassEnter: check,
    onCharacterSetEnter: check,
    onCharacterEnter: ({ value }) => void (stays &&= value !== 10),
    onAssertionEnter: ({ kind }) => void (stays &&= !kind.startsWith('look')),
    onModifiersEnter: () => void (stays = false),
  });
  return stays;
}

const searchFor =
  (finder: RegExp): Finder =>
  (text, from) => {
    finder.lastIndex = from;
    return finder.exec(text)?.index ?? -1;
  };

export function studyPattern(expression: RegExp): LinePattern {
  const { source, flags, ignoreCase, unicode } = expression;
  const pattern = new RegExpParser().parsePattern(source, 0, source.length, { unicode });
  // The file filters fold the case of ASCII alone. In Unicode mode, k and s have a third spelling.
  const isPlain = (character: string): boolean =>
    !ignoreCase ||
    character.toLowerCase() === character.toUpperCase() ||
    (character < '\x80' && !(unicode && /[ks]/i.test(character)));
  const required = choicesOf(pattern.alternatives, isPlain);

  function chooseFinder(): Finder | null {
    const whole = staysInLine(pattern, flags) ? searchFor(new RegExp(source, `${flags}gm`)) : null;
    const best = bestOf(required);
    if (!best || worthOf(best) === 0) return whole;
    // The engine skips ahead by a pattern's first characters, but tries one that starts with \w+ everywhere.
    if (whole && pattern.alternatives.every(({ elements }) => elements[0]?.type === 'Character'))
      return whole;
    const [only = ''] = best;
    if (best.length === 1 && !ignoreCase) return (text, from) => text.indexOf(only, from);
    return searchFor(new RegExp(best.map(escapeRegExp).join('|'), ignoreCase ? 'gi' : 'g'));
  }
  return { expression, required, finder: chooseFinder() };
}

/** Calls `onMatch` with the start and the text of each matching line, and where in it the match is. */
export function matchLines(
  text: string,
  { expression, finder }: LinePattern,
  onMatch: (start: number, line: string, at: number) => void,
): void {
  for (let start = 0; start < text.length;) {
    if (finder) {
      const index = finder(text, start);
      if (index < 0) return;
      if (index > start) start = text.lastIndexOf('\n', index - 1) + 1;
      if (start === text.length) return;
    }
    const lineEnd = text.indexOf('\n', start);
    const line = text.slice(start, lineEnd < 0 ? undefined : lineEnd);
    const at = line.search(expression);
    if (at >= 0) onMatch(start, line, at);
    start += line.length + 1;
  }
}
