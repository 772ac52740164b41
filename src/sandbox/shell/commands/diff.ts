import { diffArrays } from 'diff';
import { causeOf, deviceAt, pathOf, statOf } from '@/sandbox/shell/io/files';
import { compareText, toLatin1, toText } from '@/sandbox/shell/io/text';
import { globTest } from '@/sandbox/shell/patterns/glob';
import { parseOptions, quoted, readOrFail, type Options, type Program } from '@/sandbox/shell/program';
import { formatDate } from './date';
import { assertNoColor } from './search';
import { below, lastName } from './walk';

const OPTIONS = `u U= unified? r|recursive q|brief N|new-file s|report-identical-files x|exclude= label= a|text i|ignore-case
  w|ignore-all-space b|ignore-space-change Z|ignore-trailing-space strip-trailing-cr color?`;

/** Lines `from` up to `to` of each side were replaced. */
interface Change {
  a: [from: number, to: number];
  b: [from: number, to: number];
}

function changesOf(a: string[], b: string[], { has }: Options): Change[] {
  function essence(line: string): string {
    let text = has('i') ? line.toLowerCase() : line;
    if (has('w') || has('b') || has('Z')) text = text.trimEnd();
    return has('w') || has('b') ? text.replace(/\s+/g, has('w') ? '' : ' ') : text;
  }
  const changes: Change[] = [];
  let [left, right] = [0, 0];
  for (const { added, removed, count } of diffArrays(a.map(essence), b.map(essence))) {
    const [nextLeft, nextRight] = [left + (added ? 0 : count), right + (removed ? 0 : count)];
    const last = changes.at(-1);
    if (last?.a[1] === left && last.b[1] === right && (added || removed))
      [last.a[1], last.b[1]] = [nextLeft, nextRight];
    else if (added || removed) changes.push({ a: [left, nextLeft], b: [right, nextRight] });
    [left, right] = [nextLeft, nextRight];
  }
  return changes;
}

function marked(mark: string, lines: string[], [from, to]: Change['a']): string {
  return lines
    .slice(from, to)
    .map((line) => mark + (line.endsWith('\n') ? line : `${line}\n\\ No newline at end of file\n`))
    .join('');
}

function normal(a: string[], b: string[], changes: Change[]): string {
  const range = ([from, to]: Change['a']): string => (to - from > 1 ? `${from + 1},${to}` : String(to));
  return changes
    .map((change) => {
      const [old, added] = [marked('< ', a, change.a), marked('> ', b, change.b)];
      return `${range(change.a)}${old && added ? 'c' : old ? 'd' : 'a'}${range(change.b)}\n${old}${old && added ? '---\n' : ''}${added}`;
    })
    .join('');
}

function unified(a: string[], b: string[], changes: Change[], context: number): string {
  const range = (from: number, to: number): string =>
    to - from === 1 ? String(to) : `${to === from ? from : from + 1},${to - from}`;
  let [text, body, first] = ['', '', changes[0]];
  for (const [at, change] of changes.entries()) {
    const next = changes[at + 1];
    const goesOn = next && next.a[0] - change.a[1] <= 2 * context;
    const end = goesOn ? next.a[0] : Math.min(change.a[1] + context, a.length);
    body += marked('-', a, change.a) + marked('+', b, change.b) + marked(' ', a, [change.a[1], end]);
    if (goesOn || !first) continue;
    const lead = Math.min(context, first.a[0]);
    text += `@@ -${range(first.a[0] - lead, end)} +${range(first.b[0] - lead, change.b[1] + end - change.a[1])} @@\n${marked(' ', a, [first.a[0] - lead, first.a[0]])}${body}`;
    [body, first] = ['', next];
  }
  return text;
}

export const diff: Program = async (process) => {
  const options = parseOptions(process.args, OPTIONS);
  const { has, operands } = options;
  assertNoColor(options);
  if (operands.length !== 2) throw new Error('usage: diff [options] a b');
  const context =
    options.last('u', 'U', 'unified') && (options.count('U') ?? Number(options.get('unified') || 3));
  const excluded = options.all('x').map((glob) => globTest(glob));
  const switches = process.args
    .filter((arg) => !operands.includes(arg))
    .map((arg) => ` ${quoted(arg)}`)
    .join('');
  const say = (text: string, code = 1): number => (process.stdout(`${text}\n`), code);
  const isStream = (name: string): boolean => name === '-' || deviceAt(process, name) !== undefined;
  const kindOf = async (name: string): Promise<string | undefined> =>
    isStream(name) ? 'file' : (await process.kernel.find(pathOf(process, name)))?.kind;

  async function compareFiles(names: string[], isNested: boolean): Promise<number> {
    const [a = '', b = ''] = await Promise.all(
      names.map(async (name) =>
        has('N') && !(await kindOf(name)) ? '' : toText(await readOrFail(process, name)),
      ),
    );
    const pair = names.map((name, at) => options.all('label')[at] ?? name).join(' and ');
    if (a !== b && !has('a') && (a + b).includes('\0'))
      return say(`${has('q') ? 'Files' : 'Binary files'} ${pair} differ`);
    const [left = [], right = []] = [a, b].map((text) =>
      (has('strip-trailing-cr') ? text.replaceAll('\r\n', '\n') : text).split(/(?<=\n)/).filter(Boolean),
    );
    const isExact = !['i', 'w', 'b', 'Z', 'strip-trailing-cr'].some(has);
    const changes = a === b || (has('q') && isExact) ? [] : changesOf(left, right, options);
    if (isExact ? a === b : changes.length === 0) return has('s') ? say(`Files ${pair} are identical`, 0) : 0;
    if (has('q')) return say(`Files ${pair} differ`);
    if (isNested) say(`diff${switches} ${names.join(' ')}`);
    if (typeof context !== 'number') return (process.stdout(normal(left, right, changes)), 1);
    for (const [at, name] of names.entries()) {
      const time = isStream(name)
        ? Date.now()
        : ((await process.kernel.stat(pathOf(process, name)))?.modifiedAt ?? 0);
      say(
        `${at ? '+++' : '---'} ${options.all('label')[at] ?? `${name}\t${formatDate('%F %T.%N %z', time, process.env.TZ)}`}`,
      );
    }
    return (process.stdout(unified(left, right, changes, context)), 1);
  }

  async function compare(a: string, b: string, isNested: boolean): Promise<number> {
    const [left, right] = await Promise.all([kindOf(a), kindOf(b)]);
    if (left !== 'directory' && right !== 'directory') return compareFiles([a, b], isNested);
    if (left === 'file' || right === 'file') {
      if (!isNested)
        return left === 'file'
          ? compare(a, below(b, lastName(a)), false)
          : compare(below(a, lastName(b)), b, false);
      return say(
        `File ${a} is a ${left === 'file' ? 'regular file' : left} while file ${b} is a ${right === 'file' ? 'regular file' : right}`,
      );
    }
    if (isNested && !has('r')) return say(`Common subdirectories: ${a} and ${b}`, 0);
    if (!has('N')) await Promise.all([statOf(process, a), statOf(process, b)]);
    const [inA, inB] = await Promise.all(
      [a, b].map(
        async (name) =>
          new Set((await process.kernel.list(pathOf(process, name)))?.map((entry) => entry.name)),
      ),
    );
    let worst = 0;
    for (const name of [...new Set([...(inA ?? []), ...(inB ?? [])])].sort(compareText)) {
      if (excluded.some((matches) => matches(name))) continue;
      const code =
        has('N') || (inA?.has(name) && inB?.has(name))
          ? await compare(below(a, name), below(b, name), true).catch(
              (error: unknown) => (process.stderr(`diff: ${below(a, name)}: ${causeOf(error)}\n`), 2),
            )
          : say(`Only in ${inA?.has(name) ? a : b}: ${name}`);
      worst = Math.max(worst, code);
      await process.drain();
    }
    return worst;
  }
  return compare(operands[0] ?? '', operands[1] ?? '', false);
};

export const cmp: Program = async (process) => {
  const { operands, has } = parseOptions(process.args, 's|silent|quiet');
  if (operands.length !== 2) throw new Error('usage: cmp [-s] a b');
  const [a = '', b = ''] = await Promise.all(
    operands.map(async (name) => toLatin1(await readOrFail(process, name))),
  );
  if (a === b || has('s')) return Number(a !== b);
  let at = 0;
  while (a[at] === b[at]) at++;
  const line = a.slice(0, at).split('\n').length;
  if (at < a.length && at < b.length)
    process.stdout(`${operands.join(' ')} differ: byte ${at + 1}, line ${line}\n`);
  else
    process.stderr(
      `cmp: EOF on ${operands[Number(at < a.length)]} ${at ? `after byte ${at}` : 'which is empty'}\n`,
    );
  return 1;
};
