import { formatNumber, unescaped } from '@/sandbox/shell/io/format';
import type { Input } from '@/sandbox/shell/io/streams';
import { charactersOf, fromLatin1, recordsOf, toBytes, toLatin1, toText } from '@/sandbox/shell/io/text';
import { forEachInput, inputOf, parseOptions, unsupported, type Program } from '@/sandbox/shell/program';
import { mapLines } from './copying';

const TAB = 8;
const WIDE = /[\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFF00-\uFF60\p{Emoji_Presentation}]/gu;

/** The columns that it takes in a terminal. */
function widthOf(text: string): number {
  const spaced = text.replace(/[\p{M}\p{Cf}\p{Cs}]|(?!\t)\p{Cc}/gu, '').replace(WIDE, '..');
  return spaced
    .split('\t')
    .reduce((width, piece, at) => (at > 0 ? width + TAB - (width % TAB) : 0) + charactersOf(piece).length, 0);
}

export const wc: Program = async (process) => {
  const { operands, has } = parseOptions(process.args, 'l|lines w|words m|chars c|bytes L|max-line-length');
  const asked = ['l', 'w', 'm', 'c', 'L'].filter(has);
  const shown = asked.length > 0 ? asked : ['l', 'w', 'c'];
  const measures: Record<string, (text: string) => number> = {
    l: (text) => text.split('\n').length - 1,
    w: (text) =>
      text.split(/[ \t-\r\u00A0\u2000-\u200A\u3000]+/).filter((word) => /[^\p{Cc}\p{Cs}]/u.test(word)).length,
    m: (text) => charactersOf(text.replace(/\p{Cs}/gu, '')).length,
    c: (text) => toBytes(text).length,
    L: (text) => text.split(/[\n\r\f]/).reduce((widest, line) => Math.max(widest, widthOf(line)), 0),
  };
  const add = (counts: number[], more: number[]): number[] =>
    counts.map((count, at) => (shown[at] === 'L' ? Math.max(count, more[at] ?? 0) : count + (more[at] ?? 0)));
  const rows: [counts: number[], name: string][] = [];
  let size = 0;
  const code = await forEachInput(process, operands, async (input, name) => {
    let counts = shown.map(() => 0);
    for (let text; (text = await input.lines()) !== null; await process.drain()) {
      const block = text;
      counts = add(
        counts,
        shown.map((letter) => measures[letter]?.(block) ?? 0),
      );
      size += toBytes(block).length;
    }
    rows.push([counts, operands.length > 0 ? ` ${name}` : '']);
  });
  if (operands.length > 1)
    rows.push([
      rows.reduce(
        (sum, [counts]) => add(sum, counts),
        shown.map(() => 0),
      ),
      ' total',
    ]);
  const isPiped = (operands.length === 0 || operands.includes('-')) && !process.streams.get(0)?.isFile;
  const width =
    shown.length === 1 && operands.length < 2 ? 1 : Math.max(String(size).length, isPiped ? 7 : 1);
  for (const [counts, name] of rows)
    process.stdout(`${counts.map((count) => String(count).padStart(width)).join(' ')}${name}\n`);
  return code;
};

export const cut: Program = (process) => {
  const options = parseOptions(
    process.args,
    'f|fields= c|characters= b|bytes= d|delimiter= s|only-delimited complement output-delimiter=',
  );
  const { has, get } = options;
  const unit = options.last('f', 'c', 'b');
  if (!unit) throw new Error('you must specify a list of bytes, characters, or fields');
  const ranges = (get(unit) ?? '').split(/[, ]/).map((range) => {
    const [, from, dash, to] = /^([1-9]\d*)?(-)?(\d+)?$/.exec(range) ?? [];
    if (!from && !(dash && to)) throw new Error(`invalid list ‘${range}’: positions are numbered from 1`);
    return [Number(from ?? 1), dash ? Number(to ?? Infinity) : Number(from)] as const;
  });
  const isChosen = (_: unknown, at: number): boolean =>
    ranges.some(([from, to]) => at + 1 >= from && at < to) !== has('complement');
  const delimiter = (get('d') ?? '\t') || '\0';
  if (delimiter.length > 1) throw new Error('the delimiter must be a single character');
  if (unit !== 'f' && ['d', 's', 'output-delimiter'].some(has)) throw unsupported('A delimiter without -f');
  return forEachInput(process, options.operands, (input) =>
    mapLines(process, input, (line) => {
      // As in GNU cut, -c counts bytes too.
      if (unit !== 'f') return `${toText(toBytes(line).filter(isChosen))}\n`;
      if (!line.includes(delimiter)) return has('s') ? '' : `${line}\n`;
      return `${line
        .split(delimiter)
        .filter(isChosen)
        .join(get('output-delimiter') ?? delimiter)}\n`;
    }),
  );
};

export const paste: Program = async (process) => {
  const { operands, has, get } = parseOptions(process.args, 's|serial d|delimiters=');
  const delimiters = ((get('d') ?? '\t').match(/\\?[^]/gu) ?? ['']).map((one) =>
    one === '\\0' ? '' : unescaped(one),
  );
  const print = (cells: string[]): void =>
    process.stdout(
      `${cells.map((cell, at) => (at > 0 ? delimiters[(at - 1) % delimiters.length] : '') + cell).join('')}\n`,
    );
  if (has('s')) return forEachInput(process, operands, async (input) => print(recordsOf(await input.text())));
  const inputs: Input[] = await Promise.all(
    (operands.length > 0 ? operands : ['-']).map((name) => inputOf(process, name)),
  );
  for (;;) {
    const cells: (string | null)[] = [];
    for (const input of inputs) cells.push(await input.line());
    if (cells.every((cell) => cell === null)) return 0;
    print(cells.map((cell) => cell?.replace(/\n$/, '') ?? ''));
    await process.drain();
  }
};

export const nl: Program = (process) => {
  const { operands, get, count } = parseOptions(
    process.args,
    'b|body-numbering= w|number-width= s|number-separator= v|starting-line-number= i|line-increment= n|number-format=',
  );
  const [style, flags] = [get('b') ?? 't', { ln: '-', rn: '', rz: '0' }[get('n') ?? 'rn']];
  if (!/^[atn]$/.test(style) || flags === undefined) throw unsupported('This style of numbering');
  const [width, separator, step] = [count('w') ?? 6, get('s') ?? '\t', count('i') ?? 1];
  let number = (count('v') ?? 1) - step;
  return forEachInput(process, operands, (input) =>
    mapLines(
      process,
      input,
      (line) =>
        `${style === 'a' || (style === 't' && line) ? formatNumber((number += step), { flags, width, letter: 'd' }) + separator : ' '.repeat(width + separator.length)}${line}\n`,
    ),
  );
};

export const column: Program = async (process) => {
  const { operands, has, get } = parseOptions(process.args, 't|table s|separator= o|output-separator=');
  if (!has('t')) throw unsupported('column without -t');
  const separator = has('s') ? new RegExp(`[${get('s')?.replace(/[\\\]^-]/g, '\\$&')}]`, 'u') : undefined;
  let rows: string[][] = [];
  const code = await forEachInput(process, operands, async (input) => {
    rows = rows.concat(
      recordsOf(await input.text())
        .filter((line) => line.trim())
        .map((line) => (separator ? line.split(separator) : line.trim().split(/[ \t]+/))),
    );
  });
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, widthOf(cell))));
  for (const row of rows)
    process.stdout(
      `${widths.map((width, at) => (row[at] ?? '') + ' '.repeat(at < widths.length - 1 ? width - widthOf(row[at] ?? '') : 0)).join(get('o') ?? '  ')}\n`,
    );
  return code;
};

export const expand: Program = (process) => {
  const { operands, count } = parseOptions(process.args, 't|tabs=');
  const stop = count('t') ?? TAB;
  return forEachInput(process, operands, (input) =>
    mapLines(
      process,
      input,
      (line, end) =>
        line
          .split('\t')
          .reduce((done, piece) => done + ' '.repeat(stop - (toBytes(done).length % stop)) + piece) + end,
    ),
  );
};

/** As GNU fold, it counts bytes. */
export const fold: Program = (process) => {
  const { operands, has, count } = parseOptions(process.args, 'w|width= s|spaces');
  const width = count('w') ?? 80;
  const widthOfBytes = (bytes: string): number => widthOf(bytes.replace(/[^\t]/g, '.'));
  return forEachInput(process, operands, (input) =>
    mapLines(process, input, (line, end) => {
      let [done, current] = ['', ''];
      for (const byte of toLatin1(toBytes(line))) {
        while (current && widthOfBytes(current + byte) > width) {
          const kept = (has('s') && /^.*[ \t]/s.exec(current)?.[0]) || current;
          [done, current] = [`${done}${kept}\n`, current.slice(kept.length)];
        }
        current += byte;
      }
      return toText(fromLatin1(done + current)) + end;
    }),
  );
};
