import { openToWrite, pathOf } from '@/sandbox/shell/io/files';
import { hold, release, type Input, type Stream } from '@/sandbox/shell/io/streams';
import { charactersOf, fromLatin1, recordsOf, toBytes, toLatin1 } from '@/sandbox/shell/io/text';
import {
  forEach,
  forEachInput,
  inputOf,
  parseOptions,
  type Process,
  type Program,
} from '@/sandbox/shell/program';

async function copyBytes(process: Process, input: Input, count = Infinity): Promise<void> {
  for (let chunk; count > 0 && (chunk = await input.read()); count -= chunk.length) {
    process.stdout(chunk.subarray(0, count));
    input.unread(chunk.subarray(count));
    await process.drain();
  }
}

/** Hands each line to `change`, without its end, and prints what that returns. */
export async function mapLines(
  process: Process,
  input: Input,
  change: (line: string, end: string) => string,
): Promise<void> {
  for (let text; (text = await input.lines()) !== null; await process.drain()) {
    const isCut = !text.endsWith('\n');
    process.stdout(
      recordsOf(text)
        .map((line, at, all) => change(line, isCut && at === all.length - 1 ? '' : '\n'))
        .join(''),
    );
  }
}

function visible(line: string): string {
  return toLatin1(toBytes(line)).replace(/[^\t -~]/g, (one) => {
    const low = one.charCodeAt(0) & 0x7f;
    return (
      (one > '\x7F' ? 'M-' : '') +
      (low < 32 || low === 127 ? `^${String.fromCharCode(low ^ 64)}` : String.fromCharCode(low))
    );
  });
}

export const cat: Program = (process) => {
  const { operands, has, last, given } = parseOptions(
    process.args,
    'n|number b|number-nonblank s|squeeze-blank A|show-all E|show-ends T|show-tabs v|show-nonprinting e t',
  );
  let [number, wasBlank, isWithinLine] = [0, false, false];
  function decorate(line: string, end: string): string {
    const isRepeated = wasBlank && line === '';
    const isNumbered = !isWithinLine && (has('b') ? line !== '' : has('n'));
    [wasBlank, isWithinLine] = [line === '' && !isWithinLine, end === ''];
    if (has('s') && isRepeated) return '';
    let text = last('v', 'A', 'e', 't') ? visible(line) : line;
    if (last('T', 'A', 't')) text = text.replaceAll('\t', '^I');
    if (end && last('E', 'A', 'e')) text = `${text.replace(/\r$/, '^M')}$`;
    return (isNumbered ? `${String(++number).padStart(6)}\t` : '') + text + end;
  }
  return forEachInput(process, operands, (input) =>
    given.length > 0 ? mapLines(process, input, decorate) : copyBytes(process, input),
  );
};

/** Its output is never a terminal here. Then `less` copies its input, whatever it is told about the display. */
export const less: Program = (process) => {
  const display =
    'E e F|quit-if-one-screen i I K M m N n q Q R|RAW-CONTROL-CHARS r S|chop-long-lines s X|no-init';
  return forEachInput(process, parseOptions(process.args, display).operands, (input) =>
    copyBytes(process, input),
  );
};

function sizeOf(text: string): number {
  const [, digits, unit = '', decimal] = /^[-+]?(\d+)(?:([kKMG])(?:(B)|iB)?)?$/.exec(text.trim()) ?? [];
  if (!digits) throw new Error(`invalid number: ‘${text}’`);
  return Number(digits) * (decimal ? 1000 : 1024) ** ' KMG'.indexOf(unit.toUpperCase() || ' ');
}

/** `head` and `tail` */
export const ends: Program = (process) => {
  const args = process.args.map((arg, at, all) =>
    /^-[nc]$/.test(all[at - 1] ?? '') ? arg : arg.replace(/^-(?=\d+$)/, '-n'),
  );
  const options = parseOptions(args, 'n|lines= c|bytes= q|quiet|silent v|verbose z|zero-terminated');
  const unit = options.last('n', 'c') ?? 'n';
  const typed = options.get(unit) ?? '10';
  const [count, isHead, end] = [sizeOf(typed), process.name === 'head', options.has('z') ? '\0' : '\n'];
  let gap = '';
  return forEachInput(process, options.operands, async (input, name) => {
    if (options.has('v') || (options.operands.length > 1 && !options.has('q')))
      process.stdout(`${gap}==> ${name === '-' ? 'standard input' : name} <==\n`);
    gap = '\n';
    if (isHead && typed[0] !== '-' && unit === 'c') return copyBytes(process, input, count);
    if (isHead ? typed[0] !== '-' : typed[0] === '+' && unit === 'n') {
      for (
        let left = count - Number(!isHead), line;
        left > 0 && (line = await input.line(end)) !== null;
        left--
      )
        if (isHead) process.stdout(line);
      return isHead ? undefined : copyBytes(process, input);
    }
    const bytes = await input.all();
    let cut = typed[0] === '+' ? count - 1 : bytes.length - (unit === 'c' ? count : 0);
    for (let left = unit === 'n' ? count : 0; left > 0 && cut > 0; left--)
      cut = cut < 2 ? 0 : bytes.lastIndexOf(end.charCodeAt(0), cut - 2) + 1;
    return process.stdout(isHead ? bytes.subarray(0, Math.max(cut, 0)) : bytes.subarray(Math.max(cut, 0)));
  });
};

export const tee: Program = async (process) => {
  const { operands, has } = parseOptions(process.args, 'a|append');
  const streams: Stream[] = [];
  const code = await forEach(process, operands, async (name) =>
    streams.push(hold(await openToWrite(process, name, has('a')))),
  );
  try {
    for (let chunk; (chunk = await process.stdin.read()); await process.drain()) {
      process.stdout(chunk);
      for (const { output } of streams) output?.write(chunk);
    }
  } finally {
    for (const stream of streams) await release(stream);
  }
  return code;
};

export const tac: Program = (process) =>
  forEachInput(process, parseOptions(process.args, '').operands, async (input) =>
    process.stdout(
      (await input.text())
        .split(/(?<=\n)/)
        .reverse()
        .join(''),
    ),
  );

export const rev: Program = (process) =>
  forEachInput(process, parseOptions(process.args, '').operands, (input) =>
    mapLines(process, input, (line, end) => charactersOf(line).reverse().join('') + end),
  );

export const split: Program = async (process) => {
  const { operands, has, get, count } = parseOptions(
    process.args,
    'l|lines= b|bytes= d a|suffix-length= additional-suffix=',
  );
  const [name = '-', prefix = 'x'] = operands;
  const text = toLatin1(await (await inputOf(process, name)).all());
  const units = has('b') ? text : text.split(/(?<=\n)/).filter(Boolean);
  const [size, width, base] = [sizeOf(get('b') ?? get('l') ?? '1000'), count('a') ?? 2, has('d') ? 10 : 26];
  // Past this, GNU split makes its names longer by a rule of its own.
  if (units.length / size > (has('a') ? base : base - 1) * base ** (width - 1))
    throw new Error('there would be too many files. Raise -a.');
  for (let at = 0; at * size < units.length; at++) {
    const digits = at.toString(base).padStart(width, '0');
    const suffix = has('d')
      ? digits
      : digits.replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)));
    const part = units.slice(at * size, (at + 1) * size);
    await process.kernel.write(
      pathOf(process, prefix + suffix + (get('additional-suffix') ?? '')),
      fromLatin1(typeof part === 'string' ? part : part.join('')),
      {},
    );
  }
  return 0;
};
