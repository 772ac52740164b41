import {
  parse,
  type HereDoc,
  type ParsedScript,
  type ProcessSubstitutionPart,
  type Word,
  type WordPart,
} from 'unbash';
import { createPipe, Input } from '@/sandbox/shell/io/streams';
import { rejoined, toText } from '@/sandbox/shell/io/text';
import { expandGlob, globLiteral, isGlob } from '@/sandbox/shell/patterns/glob';
import { calculate } from './arithmetic';
import { atomsOf, bare, expandBraces, textOf, type Atom, type Text } from './atoms';
import { assertSet, expandParameter, lookUp, type Inner, type Value } from './parameters';
import { complain, fork, type Shell } from './state';
import { inSubshell } from './subshell';

/** Null parts the values of `"$@"`. */
type Piece = Text | null;

/** `$(< file)` is the file's text. */
function withCat(script: ParsedScript): ParsedScript {
  const [only, second] = script.commands;
  const command = only?.command;
  if (!only || second || command?.type !== 'Command' || command.name || command.prefix.length !== 1)
    return script;
  const [redirect] = command.prefix;
  if (redirect?.type !== 'Redirect' || redirect.operator !== '<') return script;
  const name: Word = { type: 'Word', text: 'cat', value: 'cat', pos: 0, end: 0 };
  return {
    ...script,
    commands: [{ ...only, command: { ...command, name, args: [], redirects: [redirect] } }],
  };
}

async function capture(shell: Shell, script?: ParsedScript): Promise<Uint8Array<ArrayBuffer>> {
  if (!script) throw new Error('a substitution is nested too deeply.');
  const { reading, writing } = createPipe();
  const child = fork(shell, { 1: writing });
  if (!shell.options.has('inherit_errexit')) child.options.delete('errexit');
  const [bytes, code] = await Promise.all([
    reading.input.all().finally(reading.close),
    inSubshell(child, () => shell.session.run(child, withCat(script))),
  ]);
  shell.substituted = code;
  return bytes;
}

/** Through a scratch file, which every process can open. So the two commands run one after the other. */
async function substituteProcess(
  shell: Shell,
  { operator, script }: ProcessSubstitutionPart,
): Promise<string> {
  const { kernel, session } = shell;
  const path = `${session.scratch}/.pipe-${Math.random().toString(36).slice(2)}`;
  await kernel.write(path, operator === '<' ? await capture(shell, script) : new Uint8Array(), {});
  shell.cleanUps.push(async () => {
    if (operator === '>' && script) {
      const child = fork(shell, { 0: { input: Input.of((await kernel.read(path)) ?? new Uint8Array()) } });
      await inSubshell(child, () => session.run(child, script));
    }
    await kernel.remove(path);
  });
  return path;
}

function withTildes(shell: Shell, atoms: Atom[], isAssignment = false): Atom[] {
  return atoms.flatMap((atom, at) => {
    const text = bare(atom);
    if (!text?.includes('~')) return [atom];
    const starts = [
      at === 0 && '^',
      isAssignment && '(?<=:)',
      isAssignment && at === 0 && '(?<=^\\w+=)',
    ].filter(Boolean);
    const tilde = new RegExp(
      `(?:${starts.join('|') || '[]'})(~[+-]?)(?=[/:]${at === atoms.length - 1 ? '|$' : ''})`,
    );
    return text.split(tilde).map((piece, odd) => {
      const place =
        odd % 2 ? shell.variables.get({ '~+': 'PWD', '~-': 'OLDPWD' }[piece] ?? 'HOME') : undefined;
      return textOf(place ?? piece, place !== undefined);
    });
  });
}

/** Within double quotes, or a here-document, where a backslash is special before fewer characters. */
function quotedAtoms(parts: readonly WordPart[], escape: RegExp): Atom[] {
  return parts.flatMap((part): Atom[] => {
    if (part.type === 'Literal') return [textOf(part.text.replace(escape, '$1'), true)];
    return atomsOf({ type: 'Word', text: '', value: '', pos: 0, end: 0, parts: [part] });
  });
}

const IN_QUOTES = /\\(?:\n|([$`"\\]))/g;
const IN_BRACES = /\\(?:\n|([$`"\\}]))/g;
const IN_DOCUMENT = /\\(?:\n|([$`\\]))/g;

function partsOf({ parts, text }: Pick<Word, 'parts' | 'text'>): readonly WordPart[] {
  return parts ?? [{ type: 'Literal', text, value: text, pos: 0, end: 0 }];
}

function innerOf(shell: Shell): Inner {
  return {
    text: (word) => expandText(shell, word),
    pattern: (word) => expandPattern(shell, word),
    number: async (word) => Number(await evaluate(shell, word.text)),
    async replacement(word) {
      const texts = [''];
      for (const piece of await piecesOf(shell, withTildes(shell, atomsOf(word)))) {
        const [first, ...rest] = piece?.quoted === false ? piece.text.split('&') : [piece?.text ?? ' '];
        texts.push(`${texts.pop()}${first}`, ...rest);
      }
      return texts;
    },
  };
}

async function piecesOfValue(shell: Shell, value: Value, quoted: boolean): Promise<Piece[]> {
  const piece = (text: string): Text => ({ type: 'Text', text, quoted, splits: !quoted });
  if ('one' in value) return [piece(value.one ?? '')];
  if ('word' in value) {
    if (quoted)
      return [piece(''), ...(await piecesOf(shell, quotedAtoms(partsOf(value.word), IN_BRACES), true))];
    const pieces = await piecesOf(shell, withTildes(shell, atomsOf(value.word)));
    return pieces.map((one) => (one?.quoted === false ? piece(one.text) : one));
  }
  if (value.joined && quoted) return [piece(value.many.join((shell.variables.get('IFS') ?? ' ').charAt(0)))];
  return value.many.flatMap((text, at) => (at > 0 ? [null, piece(text)] : [piece(text)]));
}

async function piecesOf(shell: Shell, atoms: Atom[], quoted = false): Promise<Piece[]> {
  let pieces: Piece[] = [];
  for (const atom of atoms) {
    let value: Value | undefined;
    if (atom.type === 'Text') pieces.push(atom);
    else if (atom.type === 'SimpleExpansion')
      value = assertSet(shell, atom.text.slice(1), lookUp(shell, atom.text.slice(1)));
    else if (atom.type === 'ParameterExpansion') value = await expandParameter(shell, atom, innerOf(shell));
    else if (atom.type === 'ProcessSubstitution')
      pieces.push(textOf(await substituteProcess(shell, atom), true));
    else if (atom.type === 'ArithmeticExpansion')
      value = {
        one: String(
          await evaluate(shell, atom.text[1] === '[' ? atom.text.slice(2, -1) : atom.text.slice(3, -2)),
        ),
      };
    else if (atom.type === 'CommandExpansion') {
      const text = toText(await capture(shell, atom.script));
      if (text.includes('\0'))
        complain(shell, 'bash: warning: command substitution: ignored null byte in input');
      value = { one: text.replaceAll('\0', '').replace(/(?<!\n)\n+$/, '') };
    } else if (atom.parts.length === 0) pieces.push(textOf('', true));
    else pieces = pieces.concat(await piecesOf(shell, quotedAtoms(atom.parts, IN_QUOTES), true));
    if (value) pieces = pieces.concat(await piecesOfValue(shell, value, quoted));
  }
  return pieces;
}

/** Matches what parts two fields. Its group holds a separator that is not white space. */
export function separatorOf(shell: Shell): RegExp {
  const all = shell.variables.get('IFS') ?? ' \t\n';
  const [white, other] = [
    all.replace(/[^ \t\n]/g, ''),
    all.replace(/[ \t\n]/g, '').replace(/[\\\]^-]/g, '\\$&'),
  ];
  return new RegExp(`[${white}]*([${other}])[${white}]*|[${white}]+`, 'u');
}

function fieldsOf(shell: Shell, pieces: Piece[]): Text[][] {
  const fields: Text[][] = [];
  let field: Text[] = [];
  const end = (evenIfEmpty: boolean): void => {
    if (evenIfEmpty || field.some(({ text, quoted }) => text || quoted)) fields.push(field);
    field = [];
  };
  for (const piece of pieces) {
    if (!piece) end(false);
    else if (!piece.splits) field.push(piece);
    else {
      (piece.text.split(separatorOf(shell)) as (string | undefined)[]).forEach((text, odd) =>
        odd % 2 ? end(text !== undefined) : field.push(textOf(text ?? '', false)),
      );
    }
  }
  end(false);
  return fields;
}

function joined(pieces: Piece[], protect = (text: string): string => text): string {
  return rejoined(
    pieces.map((piece) => (!piece ? ' ' : piece.quoted ? protect(piece.text) : piece.text)).join(''),
  );
}

/** Every expansion, as for a command's arguments. */
export async function expandWords(shell: Shell, words: readonly Word[]): Promise<string[]> {
  const { kernel, options } = shell;
  const all: string[] = [];
  for (const word of words) {
    for (const atoms of expandBraces(atomsOf(word))) {
      for (const field of fieldsOf(
        shell,
        await piecesOf(shell, withTildes(shell, atoms, /^\w+=/.test(word.text))),
      )) {
        const glob = joined(field, globLiteral);
        const found =
          isGlob(glob) && !options.has('noglob')
            ? await expandGlob(kernel, shell.directory, glob, options)
            : null;
        if (found?.length === 0 && options.has('failglob')) throw new Error(`no match: ${joined(field)}`);
        for (const one of found && (found.length > 0 || options.has('nullglob')) ? found : [joined(field)])
          all.push(one);
      }
    }
  }
  return all;
}

/** As one text, with no splitting and no globs. */
export async function expandText(shell: Shell, word: Word, isAssignment = false): Promise<string> {
  return joined(await piecesOf(shell, withTildes(shell, atomsOf(word), isAssignment)));
}

/** `protect` makes what was quoted stand for itself. */
export async function expandPattern(shell: Shell, word: Word, protect = globLiteral): Promise<string> {
  return joined(await piecesOf(shell, withTildes(shell, atomsOf(word))), protect);
}

export async function expandDocument(shell: Shell, { body, delimiter, operator }: HereDoc): Promise<string> {
  const strip = (text: string, isFirst: boolean): string =>
    operator === '<<-' ? text.replace(isFirst ? /(?<=^|\n)\t+/g : /(?<=\n)\t+/g, '') : text;
  if (delimiter?.quoted) return strip(body.text, true);
  const parts = partsOf(body).map((part, at) =>
    part.type === 'Literal' ? { ...part, text: strip(part.text, at === 0) } : part,
  );
  return joined(await piecesOf(shell, quotedAtoms(parts, IN_DOCUMENT), true));
}

/** Arithmetic, which is first expanded as a here-document is. */
export async function evaluate(shell: Shell, source: string): Promise<bigint> {
  const command = /[$`]/.test(source)
    ? parse(`<<END_OF_SUM\n ${source}\nEND_OF_SUM`).commands[0]?.command
    : undefined;
  const document = command?.type === 'Command' ? command.redirects[0] : undefined;
  const text = document?.type === 'HereDoc' ? await expandDocument(shell, document) : source;
  return calculate(shell, text.replaceAll('"', ''));
}
