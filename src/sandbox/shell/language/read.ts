import type { Input } from '@/sandbox/shell/io/streams';
import { toBytes, toText } from '@/sandbox/shell/io/text';
import { parseOptions, type Options, type Process } from '@/sandbox/shell/program';
import { separatorOf } from './expand';
import { unlessEnded, type Builtin, type Shell } from './state';
import { NAME } from './variables';

/** The code of a character that a backslash has kept from parting fields. */
const KEPT = /\0(\d+);/g;

function inputFor(process: Process, options: Options): Input {
  const input = process.streams.get(options.count('u') ?? 0)?.input;
  if (!input) throw new Error(`${options.get('u') ?? 0}: invalid file descriptor`);
  return input;
}

const endOf = (options: Options): string => (options.get('d') ?? '\n').charAt(0) || '\0';

/** Up to `count` characters, and whether there were that many or the end came. */
async function characters(input: Input, count: number, end?: string): Promise<[string, boolean]> {
  let text = '';
  for (let chunk; count > 0 && (chunk = await input.read());) {
    let taken = '';
    for (const character of toText(chunk.subarray(0, count * 4))) {
      taken += character;
      if (--count === 0 || character === end) break;
    }
    input.unread(chunk.subarray(toBytes(taken).length));
    if (end && taken.endsWith(end)) return [text + taken.slice(0, -1), true];
    text += taken;
  }
  return [text, count === 0];
}

async function record(input: Input, options: Options): Promise<[string, boolean]> {
  const end = endOf(options);
  const count = options.count('N') ?? options.count('n');
  if (count !== undefined) return characters(input, count, options.has('N') ? undefined : end);
  const line = (await input.line(end)) ?? '';
  if (!line.endsWith(end)) return [line, false];
  if (options.has('r') || !/(?<!\\)(\\\\)*\\$/.test(line.slice(0, -1))) return [line.slice(0, -1), true];
  const [rest, isWhole] = await record(input, options);
  return [(end === '\n' ? line.slice(0, -2) : line) + rest, isWhole];
}

/** The last field takes the rest. */
function split(shell: Shell, line: string, count: number): string[] {
  const white = `[${(shell.variables.get('IFS') ?? ' \t\n').replace(/[^ \t\n]/g, '')}]`;
  const separator = separatorOf(shell);
  let rest = line.replace(new RegExp(`^${white}+|(?<!${white})${white}+$`, 'g'), '');
  const fields: string[] = [];
  for (let match; (match = separator.exec(rest));) {
    const after = rest.slice(match.index + match[0].length);
    if (fields.length === count - 1 && after) break;
    fields.push(rest.slice(0, match.index));
    rest = after;
  }
  return rest ? [...fields, rest] : fields;
}

export const read: Builtin = async (process, shell) => {
  // Without a terminal, bash too shows no prompt and has no echo to turn off.
  const options = parseOptions(process.args, 'r a= d= n= N= t= u= p= s', true);
  const input = inputFor(process, options);
  const names = options.operands;
  for (const name of names) if (!NAME.test(name)) throw new Error(`\`${name}': not a valid identifier`);
  if (options.has('t')) {
    const late = new Promise((resolve) => setTimeout(resolve, Number(options.get('t')) * 1000, 'late'));
    const isLate = (await Promise.race([input.ready(), late])) === 'late';
    if (Number(options.get('t')) === 0) return Number(isLate);
    if (isLate) return 128 + 14;
  }
  const [raw, isWhole] = await unlessEnded(shell.signal, record(input, options));
  let line = raw.replaceAll('\0', '');
  if (!options.has('r'))
    line = line.replace(/\\([^]?)/gu, (_, kept: string) => kept && `\0${kept.codePointAt(0)};`);
  const restored = (text = ''): string =>
    text.replace(KEPT, (_, code: string) => String.fromCodePoint(Number(code)));
  const array = options.get('a');
  if (array) shell.variables.setArray(array, split(shell, line, Infinity).map(restored));
  else if (names.length === 0) shell.variables.set('REPLY', restored(line));
  else {
    const fields = options.has('N') ? [line] : split(shell, line, names.length);
    names.forEach((name, at) => shell.variables.set(name, restored(fields[at])));
  }
  return Number(!isWhole);
};

export const mapfile: Builtin = async (process, shell) => {
  const options = parseOptions(process.args, 't d= n= s= u=', true);
  const [input, end, skipped] = [inputFor(process, options), endOf(options), options.count('s') ?? 0];
  const count = skipped + (options.count('n') || Infinity);
  const lines: string[] = [];
  for (let line; lines.length < count && (line = await input.line(end)) !== null;)
    lines.push(line.endsWith(end) && (options.has('t') || end === '\0') ? line.slice(0, -1) : line);
  shell.variables.setArray(options.operands[0] ?? 'MAPFILE', lines.slice(skipped));
  return 0;
};
