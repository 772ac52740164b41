import { openToWrite } from '@/sandbox/shell/io/files';
import { hold, release } from '@/sandbox/shell/io/streams';
import { compareText, recordsOf, toBytes, toLatin1 } from '@/sandbox/shell/io/text';
import { inputOf, parseOptions, unsupported, type Program } from '@/sandbox/shell/program';

const ORDERS =
  'n|numeric-sort g|general-numeric-sort h|human-numeric-sort V|version-sort M|month-sort r|reverse f|ignore-case b|ignore-leading-blanks d|dictionary-order';
const MONTHS = 'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'.split(' ');

function compareRuns(a: string, b: string): number {
  const weight = (one = ''): number =>
    one === '~' ? -1 : /^[A-Za-z]?$/.test(one) ? one.charCodeAt(0) || 0 : one.charCodeAt(0) + 0x10000;
  const [left = [], right = []] = [a, b].map((text) => text.split(/(\d+)/));
  for (let at = 0; at < Math.max(left.length, right.length); at++) {
    const [x = '', y = ''] = [left[at], right[at]];
    if (at % 2 && BigInt(x) !== BigInt(y)) return BigInt(x) < BigInt(y) ? -1 : 1;
    for (let index = 0; at % 2 === 0 && index < Math.max(x.length, y.length); index++)
      if (x[index] !== y[index]) return weight(x[index]) - weight(y[index]);
  }
  return 0;
}

/** GNU's order of versions, in which a file's ending counts last. */
export function compareVersions(a: string, b: string): number {
  const stem = (text: string): string => text.replace(/(?<=.)(\.[A-Za-z~][A-Za-z\d~]*)*$/, '');
  const rank = (text: string): number => (text === '' ? 0 : text.startsWith('.') ? 1 : 2);
  return rank(a) - rank(b) || compareRuns(stem(a), stem(b)) || compareRuns(a, b);
}

type Sortable = string | number | bigint;

interface Key {
  of: (line: string) => Sortable[];
  flags: string;
}

/** `text` has one character for each byte. */
function sortable(text: string, flags: string): Sortable[] {
  if (/[nh]/.test(flags)) {
    const [, digits = '0', unit = ''] = /^[ \t]*(-?(?:\d+\.?\d*|\.\d+))([kKMGTPE]?)/.exec(text) ?? [];
    const value = /^-?\d{16,}$/.test(digits) ? BigInt(digits) : Number(digits);
    return flags.includes('h')
      ? [' KMGTPE'.indexOf(unit.toUpperCase() || ' ') * Math.sign(Number(digits)), value]
      : [value];
  }
  if (flags.includes('g')) return Number.isNaN(parseFloat(text)) ? [0, 0] : [1, parseFloat(text)];
  if (flags.includes('M')) return [MONTHS.indexOf(text.trimStart().slice(0, 3).toUpperCase())];
  const kept = flags.includes('d') ? text.replace(/[^A-Za-z\d \t]/g, '') : text;
  const folded = flags.includes('f') ? kept.replace(/[a-z]+/g, (run) => run.toUpperCase()) : kept;
  return [folded];
}

function keyOf(spec: string, general: string, separator?: string): Key {
  const [whole, first = '', firstOffset = '1', firstFlags = '', last, lastOffset = '0', lastFlags = ''] =
    /^([1-9]\d*)(?:\.(\d+))?([nghVMrfbd]*)(?:,(\d+)(?:\.(\d+))?([nghVMrfbd]*))?$/.exec(spec) ?? [];
  if (!whole) throw unsupported(`The key ${spec}`);
  const flags = firstFlags + lastFlags || general;
  const [trimsFirst, trimsLast] = [firstFlags, lastFlags].map((own) =>
    (firstFlags + lastFlags ? own : general).includes('b'),
  );
  // An offset counts bytes.
  const asBytes = (text: string): string => (/[^ -~]/.test(text) ? toLatin1(toBytes(text)) : text);
  function of(text: string): Sortable[] {
    const line = asBytes(text);
    const fields =
      separator === undefined ? (line.match(/[ \t]*[^ \t]+|[ \t]+$/g) ?? []) : line.split(separator);
    const startOf = (field: number, trims?: boolean): number =>
      fields.slice(0, field - 1).reduce((sum, { length }) => sum + length + (separator?.length ?? 0), 0) +
      (trims ? (/^[ \t]*/.exec(fields[field - 1] ?? '')?.[0].length ?? 0) : 0);
    const end =
      last === undefined
        ? undefined
        : Number(lastOffset)
          ? startOf(Number(last), trimsLast) + Number(lastOffset)
          : startOf(Number(last)) + (fields[Number(last) - 1]?.length ?? 0);
    return sortable(line.slice(startOf(Number(first), trimsFirst) + Number(firstOffset) - 1, end), flags);
  }
  return { flags, of: spec === '1' && !trimsFirst ? (line) => sortable(asBytes(line), flags) : of };
}

export const sort: Program = async (process) => {
  const options = parseOptions(
    process.args,
    `${ORDERS} k|key= t|field-separator= u|unique s|stable o|output= z|zero-terminated c|check`,
  );
  const { has, operands } = options;
  const general = 'nghVMrfbd'.replace(/./g, (flag) => (has(flag) ? flag : ''));
  const separator = options.get('t')?.replace('\\0', '\0');
  if (separator !== undefined && toBytes(separator).length !== 1)
    throw new Error(`multi-character tab ‘${separator}’`);
  const keys = (has('k') ? options.all('k') : ['1']).map((spec) => keyOf(spec, general, separator));
  if (!has('u') && !has('s') && (has('k') || /[^r]/.test(general)))
    keys.push(keyOf('1', has('r') ? 'r' : ''));
  const end = has('z') ? '\0' : '\n';
  let lines: string[] = [];
  for (const name of operands.length > 0 ? operands : ['-'])
    lines = lines.concat(recordsOf(await (await inputOf(process, name)).text(), end));
  const rows = lines.map((line) => ({ line, values: keys.map(({ of }) => of(line)) }));

  function compare(a: (typeof rows)[number], b = a): number {
    for (const [at, { flags }] of keys.entries()) {
      const [left = [], right = []] = [a.values[at], b.values[at]];
      const index = left.length > 1 && left[0] === right[0] ? 1 : 0;
      const [x = 0, y = 0] = [left[index], right[index]];
      const order = flags.includes('V') ? compareVersions(String(x), String(y)) : x < y ? -1 : Number(x > y);
      if (order) return flags.includes('r') ? -order : order;
    }
    return 0;
  }

  if (has('c')) {
    const at = rows.findIndex((row, index) => index > 0 && compare(row, rows[index - 1]) < Number(has('u')));
    if (at >= 0) process.stderr(`sort: ${operands[0] ?? '-'}:${at + 1}: disorder: ${lines[at]}\n`);
    return Number(at >= 0);
  }
  const text = rows
    .sort(compare)
    .flatMap((row, at) => (has('u') && at > 0 && compare(row, rows[at - 1]) === 0 ? [] : [row.line + end]))
    .join('');
  const stream = has('o') ? hold(await openToWrite(process, options.get('o') ?? '', false)) : undefined;
  if (stream) stream.output?.write(toBytes(text));
  else process.stdout(text);
  await release(stream);
  return 0;
};

export const uniq: Program = async (process) => {
  const { operands, has, count } = parseOptions(
    process.args,
    'c|count d|repeated D u|unique i|ignore-case f|skip-fields= s|skip-chars= w|check-chars= z|zero-terminated',
  );
  if (operands.length > 1) throw unsupported('An output file');
  const end = has('z') ? '\0' : '\n';
  const skipped = new RegExp(`^([ \\t]*[^ \\t]*){${count('f') ?? 0}}`);
  const groups: { key: string; lines: string[] }[] = [];
  for (const line of recordsOf(await (await inputOf(process, operands[0] ?? '-')).text(), end)) {
    const key = (has('i') ? line.toLowerCase() : line)
      .replace(skipped, '')
      .slice(count('s'))
      .slice(0, count('w'));
    if (groups.at(-1)?.key === key) groups.at(-1)?.lines.push(line);
    else groups.push({ key, lines: [line] });
  }
  for (const { lines } of groups) {
    if (lines.length > 1 ? has('u') : has('d') || has('D')) continue;
    process.stdout(
      (has('c') ? `${String(lines.length).padStart(7)} ` : '') +
        (has('D') ? lines.join(end) : lines[0]) +
        end,
    );
  }
  return 0;
};

export const comm: Program = async (process) => {
  const { operands, has } = parseOptions(process.args, '1 2 3');
  if (operands.length !== 2) throw new Error('usage: comm [-123] file1 file2');
  const [a = [], b = []] = await Promise.all(
    operands.map(async (name) => recordsOf(await (await inputOf(process, name)).text())),
  );
  let [left, right, differs] = [0, 0, false];
  while (left < a.length || right < b.length) {
    const order =
      left === a.length ? 1 : right === b.length ? -1 : compareText(a[left] ?? '', b[right] ?? '');
    const column = order < 0 ? 1 : order > 0 ? 2 : 3;
    if (!has(String(column)))
      process.stdout(
        `${'\t'.repeat(['1', '2'].slice(0, column - 1).filter((one) => !has(one)).length)}${order > 0 ? b[right] : a[left]}\n`,
      );
    [left, right, differs] = [left + Number(order <= 0), right + Number(order >= 0), differs || order !== 0];
  }
  if (differs && ![a, b].every(isSorted)) throw new Error('input is not in sorted order');
  return 0;
};

const isSorted = (lines: string[]): boolean =>
  lines.every((line, at) => compareText(lines[at - 1] ?? '', line) <= 0);

export const join: Program = async (process) => {
  const options = parseOptions(process.args, 't= 1= 2= j= a= v=');
  const { operands, count, all } = options;
  if (operands.length !== 2) throw new Error('usage: join [options] file1 file2');
  const separator = options.get('t');
  const sides = await Promise.all(
    operands.map(async (name, side) =>
      recordsOf(await (await inputOf(process, name)).text()).map((line) => {
        const rest = separator ? line.split(separator) : (line.match(/[^ \t]+/g) ?? []);
        return { key: rest.splice((count(String(side + 1)) ?? count('j') ?? 1) - 1, 1)[0] ?? '', rest };
      }),
    ),
  );
  if (!sides.every((rows) => isSorted(rows.map(({ key }) => key))))
    throw new Error('input is not in sorted order');
  const groups = new Map<string, [string[][], string[][]]>();
  sides.forEach((rows, side) =>
    rows.forEach(({ key, rest }) =>
      (groups.get(key) ?? groups.set(key, [[], []]).get(key))?.[side]?.push(rest),
    ),
  );
  for (const [key, [a, b]] of [...groups].sort(([x], [y]) => compareText(x, y))) {
    const alone = [...all('a'), ...all('v')].includes(a.length > 0 ? '1' : '2') ? [...a, ...b] : [];
    const rows =
      a.length === 0 || b.length === 0
        ? alone
        : options.has('v')
          ? []
          : a.flatMap((left) => b.map((right) => [...left, ...right]));
    for (const row of rows) process.stdout(`${[key, ...row].join(separator ?? ' ')}\n`);
  }
  return 0;
};
