import { causeOf, openToWrite, pathOf } from '@/sandbox/shell/io/files';
import { hold, Input, release, type Stream } from '@/sandbox/shell/io/streams';
import { toBytes, toLatin1 } from '@/sandbox/shell/io/text';
import type { Matcher } from '@/sandbox/shell/patterns/matcher';
import { inputOf, parseOptions, readOrFail, type Process, type Program } from '@/sandbox/shell/program';
import { parseScript, type Address, type Instruction } from './sed-script';
import { below, directoryName, lastName } from './walk';

const OPTIONS =
  'n|quiet|silent e|expression= f|file= E|r|regexp-extended i|in-place? s|separate z|null-data u|unbuffered';
const LISTED_WIDTH = 70;

/** What lasts from one file to the next. */
interface Editor {
  process: Process;
  instructions: Instruction[];
  quiet: boolean;
  end: string;
  held: string;
  /** Whether the line in the hold space had an end. */
  isHeldEnded: boolean;
  lastMatcher?: Matcher;
  written: Map<string, Stream>;
  read: Map<string, Input>;
  unreadable: boolean;
  quit?: number;
}

function listed(text: string, width: number): string {
  const named: Record<string, string> = {
    '\\': '\\',
    '\x07': 'a',
    '\b': 'b',
    '\f': 'f',
    '\n': 'n',
    '\r': 'r',
    '\t': 't',
    '\v': 'v',
  };
  const lines = [''];
  for (const byte of toLatin1(toBytes(text))) {
    const shown = byte.replace(
      /[^ -[\]-~]/,
      () => `\\${named[byte] ?? byte.charCodeAt(0).toString(8).padStart(3, '0')}`,
    );
    if (width > 1 && `${lines.at(-1)}${shown}`.length >= width) lines.push(shown);
    else lines.push(lines.pop() + shown);
  }
  return `${lines.join('\\\n')}$\n`;
}

/** Runs the script over these files as one stream of lines. */
async function edit(editor: Editor, files: string[], write: (text: string) => void): Promise<void> {
  const { process, instructions, end } = editor;
  const waiting = [...files];
  let input = Input.of(new Uint8Array());
  let [file, opened, space, number, isEnded, owesEnd, replaced] = ['', '', '', 0, true, false, false];
  const appended: string[] = [];
  /** For each range that is open, the line that it began at. */
  const ranges = new Map(
    instructions
      .filter(({ from }) => from?.kind === 'line' && !from.line && !from.step)
      .map((one) => [one, 0]),
  );
  const spent = new Set(ranges.keys());
  const needsLast = instructions.some(({ from, to }) => from?.kind === 'last' || to?.kind === 'last');
  let isLast = false;

  async function hasMore(): Promise<boolean> {
    while (!(await input.ready())) {
      const name = waiting.shift();
      if (name === undefined) return false;
      opened = name;
      input = await inputOf(process, name).catch((error: unknown) => {
        process.stderr(`sed: can't read ${name}: ${causeOf(error)}\n`);
        editor.unreadable = true;
        return input;
      });
    }
    return true;
  }
  /** A last line that had no end gets one only if more follows it. */
  function emit(text: string, withEnd?: boolean): void {
    write((owesEnd ? end : '') + text + (withEnd ? end : ''));
    owesEnd = withEnd === false;
  }
  async function nextLine(): Promise<string> {
    for (const text of appended.splice(0)) emit(text);
    const line = (await input.line(end)) ?? '';
    [file, number, isEnded] = [opened, number + 1, line.endsWith(end)];
    isLast = needsLast && !(await hasMore());
    return isEnded ? line.slice(0, -1) : line;
  }
  function using(matcher?: Matcher): Matcher {
    editor.lastMatcher = matcher ?? editor.lastMatcher;
    if (!editor.lastMatcher) throw new Error('no previous regular expression');
    return editor.lastMatcher;
  }
  function isAt(address: Address): boolean {
    if (address.kind === 'match') return using(address.matcher).test(space);
    if (address.kind !== 'line') return isLast;
    return address.step
      ? number >= address.line && (number - address.line) % address.step === 0
      : number === address.line;
  }
  function applies(instruction: Instruction): boolean {
    const { from, to } = instruction;
    if (!from || !to) return !from || isAt(from);
    const start = ranges.get(instruction);
    const first = start ?? number;
    const last =
      to.kind === '+'
        ? first + to.count
        : to.kind === '~'
          ? Math.ceil(first / to.count) * to.count || first
          : to.kind === 'line' && !to.step
            ? to.line
            : undefined;
    if (start === undefined) {
      // A range begins even if `n` or `d` made this instruction miss its first line.
      const isPlain = from.kind === 'line' && !from.step;
      if (
        isPlain
          ? spent.has(instruction) || number < from.line || (number > from.line && number > (last ?? number))
          : !isAt(from)
      )
        return false;
      spent.add(instruction);
      if (last === undefined ? to.kind === 'match' || !isAt(to) : number < last)
        ranges.set(instruction, number);
      return true;
    }
    if (last === undefined ? isAt(to) : number >= last) ranges.delete(instruction);
    return number <= (last ?? number) || applies(instruction);
  }
  function writeTo(name: string, text: string): void {
    if (name === '/dev/stdout') process.stdout(text + end);
    else editor.written.get(name)?.output?.write(toBytes(text + end));
  }

  /** Runs the script on the pattern space, and says whether that is then printed. */
  async function cycle(): Promise<boolean> {
    for (let at = 0, instruction; (instruction = instructions[at++]);) {
      const { name, text, target = 0, substitution, mapping } = instruction;
      if (applies(instruction) === instruction.negated) {
        if (name === '{') at = target;
      } else if (substitution) {
        const { first, global, replace } = substitution;
        let changed = false;
        space = using(substitution.matcher).replace(
          space,
          (match, count) => (count < first ? null : ((changed = true), replace(match))),
          global ? Infinity : first,
        );
        replaced ||= changed;
        if (changed && substitution.print) emit(space, isEnded);
        if (changed && text) writeTo(text, space);
      } else if ('btT'.includes(name)) {
        if (name === 'b' || replaced === (name === 't')) at = (await process.drain(), target);
        if (name !== 'b') replaced = false;
      } else if (name === 'n' || name === 'N') {
        if (!(await hasMore())) return true;
        if (name === 'n' && !editor.quiet) emit(space, isEnded);
        space = (name === 'N' ? space + end : '') + (await nextLine());
      } else if (name === 'd' || name === 'D' || name === 'c') {
        if (name === 'c' && (instruction.negated || !ranges.has(instruction))) emit(text);
        if (name !== 'D' || !space.includes(end)) return false;
        for (const one of appended.splice(0)) emit(one);
        [space, at] = [space.slice(space.indexOf(end) + 1), 0];
        await process.drain();
      } else if (name === 'q' || name === 'Q') {
        editor.quit = Number(text);
        if (name === 'Q') appended.length = 0;
        return name === 'q';
      } else if (name === 'r')
        appended.push(
          await inputOf(process, text).then(
            (one) => one.text(),
            () => '',
          ),
        );
      else if (name === 'R') appended.push((await editor.read.get(text)?.line(end)) ?? '');
      else if (name === 'a') appended.push(text);
      else if (name === 'i') emit(text);
      else if (name === 'p') emit(space, isEnded);
      else if (name === 'P') emit(space.split(end)[0] ?? '', isEnded || space.includes(end));
      else if (name === 'w' || name === 'W')
        writeTo(text, name === 'w' ? space : (space.split(end)[0] ?? ''));
      else if (name === '=' || name === 'F') emit(`${name === 'F' ? file : number}\n`);
      else if (name === 'l') emit(listed(space, text ? Number(text) : LISTED_WIDTH));
      else if (name === 'x')
        [space, editor.held, isEnded, editor.isHeldEnded] = [editor.held, space, editor.isHeldEnded, isEnded];
      else if (name === 'g' || name === 'G')
        [space, isEnded] = [(name === 'G' ? space + end : '') + editor.held, editor.isHeldEnded];
      else if (name === 'h' || name === 'H')
        [editor.held, editor.isHeldEnded] = [(name === 'H' ? editor.held + end : '') + space, isEnded];
      else if (name === 'z') space = '';
      else if (mapping) space = space.replace(/[^]/gu, (one) => mapping.get(one) ?? one);
    }
    return true;
  }

  while (editor.quit === undefined && (await hasMore())) {
    space = await nextLine();
    replaced = false;
    if ((await cycle()) && !editor.quiet) emit(space, isEnded);
    for (const text of appended.splice(0)) emit(text);
    if (number % 256 === 0) await process.drain();
  }
}

export const sed: Program = async (process) => {
  const options = parseOptions(process.args, OPTIONS);
  const { has, operands: files } = options;
  const pieces: string[] = [];
  for (const [name, value] of options.given)
    if (name === 'e' || name === 'f')
      pieces.push(name === 'e' ? value : (await (await inputOf(process, value)).text()).replace(/\n$/, ''));
  const script = pieces.length > 0 ? pieces.join('\n') : files.shift();
  if (script === undefined) throw new Error('usage: sed [options] script [files…]');
  if (has('i') && files.length === 0) throw new Error('no input files');
  const instructions = parseScript(script, has('E') ? 'extended' : 'basic');
  const editor: Editor = {
    process,
    instructions,
    quiet: has('n') || /^#n(\n|$)/.test(script),
    end: has('z') ? '\0' : '\n',
    held: '',
    isHeldEnded: true,
    written: new Map(),
    read: new Map(),
    unreadable: false,
  };
  for (const { name, text } of instructions) {
    if ('swW'.includes(name) && text && !editor.written.has(text))
      editor.written.set(text, hold(await openToWrite(process, text, false)));
    if (name === 'R')
      editor.read.set(text, await inputOf(process, text).catch(() => Input.of(new Uint8Array())));
  }

  async function editInPlace(name: string, suffix = ''): Promise<void> {
    const before = await readOrFail(process, name).catch(() => null);
    const after: string[] = [];
    await edit(editor, [name], (text) => after.push(text));
    if (!before) return;
    const backup = below(
      directoryName(name),
      (suffix.includes('*') ? suffix : `*${suffix}`).replaceAll('*', lastName(name)),
    );
    if (suffix) await process.kernel.write(pathOf(process, backup), before, {});
    const bytes = toBytes(after.join(''));
    if (toLatin1(bytes) !== toLatin1(before)) await process.kernel.write(pathOf(process, name), bytes, {});
  }

  if (!has('i') && !(has('s') && files.length > 0))
    await edit(editor, files.length > 0 ? files : ['-'], process.stdout);
  else
    for (const name of files)
      if (editor.quit === undefined)
        await (has('i') ? editInPlace(name, options.get('i')) : edit(editor, [name], process.stdout));
  for (const stream of editor.written.values()) await release(stream);
  return editor.quit || (editor.unreadable ? 2 : 0);
};
