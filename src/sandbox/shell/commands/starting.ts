import { NULL_DEVICE, pathOf, statOf } from '@/sandbox/shell/io/files';
import { unescaped } from '@/sandbox/shell/io/format';
import { recordsOf } from '@/sandbox/shell/io/text';
import { placesOf } from '@/sandbox/shell/language/execute';
import { signalNamed } from '@/sandbox/shell/language/jobs';
import { codeOfSignal, unlessEnded, type Builtin } from '@/sandbox/shell/language/state';
import { inputOf, parseOptions, quoted, type Program } from '@/sandbox/shell/program';

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const MAX_AT_ONCE = 16;

function millisecondsOf(text = ''): number {
  const [, count, unit = ''] = /^(\d+\.?\d*|\.\d+|inf(?:inity)?)([smhd]?)$/.exec(text) ?? [];
  if (!count) throw new Error(`invalid time interval ‘${text}’`);
  return Math.min(
    (count[0] === 'i' ? Infinity : Number(count)) * 1000 * ({ m: 60, h: 3600, d: 86_400 }[unit] ?? 1),
    LONGEST_TIMER_MS,
  );
}

export const sleep: Program = async ({ args, signal }) => {
  const time = (args.length > 0 ? args : ['']).reduce((sum, arg) => sum + millisecondsOf(arg), 0);
  let timer: ReturnType<typeof setTimeout> | undefined;
  await unlessEnded(signal, new Promise((resolve) => (timer = setTimeout(resolve, time)))).finally(() =>
    clearTimeout(timer),
  );
  return 0;
};

export const timeout: Program = async (process) => {
  const { operands, has, get } = parseOptions(process.args, 's|signal= preserve-status foreground', true);
  const [duration, ...command] = operands;
  if (command.length === 0) throw new Error('usage: timeout [-s signal] duration command…');
  const [time, name] = [millisecondsOf(duration), signalNamed(get('s') ?? 'TERM')];
  const stopping = new AbortController();
  const timer = time ? setTimeout(() => stopping.abort(name), time) : undefined;
  const code = await process
    .start(command, { signal: AbortSignal.any([process.signal, stopping.signal]) })
    .catch((error: unknown) =>
      stopping.signal.aborted ? codeOfSignal(stopping.signal) : Promise.reject(error),
    )
    .finally(() => clearTimeout(timer));
  return stopping.signal.aborted && !has('preserve-status') ? (name === 'SIGKILL' ? 128 + 9 : 124) : code;
};

export const env: Program = async (process) => {
  const options = parseOptions(process.args, 'i|ignore-environment u|unset= C|chdir= 0|null', true);
  const { operands } = options;
  const variables = options.has('i') ? {} : { ...process.env };
  for (const name of options.all('u')) delete variables[name];
  for (let match; (match = /^([^=]+)=(.*)$/s.exec(operands[0] ?? '')); operands.shift())
    variables[match[1] ?? ''] = match[2] ?? '';
  const directory = options.get('C') ?? '.';
  await statOf(process, directory);
  if (operands.length > 0)
    return process.start(operands, { env: variables, directory: pathOf(process, directory) });
  for (const [name, value] of Object.entries(variables))
    process.stdout(`${name}=${value}${options.has('0') ? '\0' : '\n'}`);
  return 0;
};

export const printenv: Program = async (process) => {
  const names = parseOptions(process.args, '').operands;
  if (names.length === 0) return env(process);
  const values = names.flatMap((name) =>
    Object.hasOwn(process.env, name) ? [`${process.env[name]}\n`] : [],
  );
  process.stdout(values.join(''));
  return Number(values.length < names.length);
};

/** There is no terminal to hang up, so it only runs the command. */
export const nohup: Program = (process) => process.start(process.args);

export const which: Builtin = async ({ args, stdout }, shell) => {
  const { operands, has } = parseOptions(args, 'a');
  let missing = operands.length === 0;
  for (const name of operands) {
    const paths: string[] = [];
    for await (const path of placesOf(shell, name)) paths.push(`${path}\n`);
    stdout(paths.slice(0, has('a') ? undefined : 1).join(''));
    missing ||= paths.length === 0;
  }
  return Number(missing);
};

/** The items of one line, with xargs's own quoting. `-I` takes the line as one. */
function itemsOf(line: string, isWhole: boolean): string[] {
  const words = line.trimStart().match(isWhole ? /.+/gs : /(?:"[^"]*"|'[^']*'|\\.|[^ \t])+/gs) ?? [];
  return words.map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'|\\(.)|["']/gs, (quote, ...inner: (string | undefined)[]) => {
      const text = inner[0] ?? inner[1] ?? inner[2];
      if (text === undefined)
        throw new Error(
          `unmatched ${quote === '"' ? 'double' : 'single'} quote; by default quotes are special to xargs unless you use the -0 option`,
        );
      return text;
    }),
  );
}

export const xargs: Program = async (process) => {
  const options = parseOptions(
    process.args,
    '0|null d|delimiter= I= i|replace? n|max-args= L|max-lines= r|no-run-if-empty t|verbose P|max-procs= a|arg-file=',
    true,
  );
  const { has, get, count } = options;
  const [name = 'echo', ...fixed] = options.operands;
  const mark = get('I') ?? (has('i') ? get('i') || '{}' : undefined);
  const delimiter = has('0') ? '\0' : get('d') && unescaped(get('d') ?? '');
  const text = await (await inputOf(process, get('a') ?? '-')).text();
  const lines = recordsOf(text, delimiter)
    .map((line) => (delimiter ? [line] : itemsOf(line, mark !== undefined)))
    .filter(({ length }) => length > 0);
  const units = mark || has('L') ? lines : lines.flat().map((item) => [item]);
  const size = mark ? 1 : (count('L') ?? count('n') ?? Math.max(units.length, 1));
  if (size < 1) throw new Error('the number of arguments must be at least 1');
  const batches = Array.from(
    { length: Math.ceil(units.length / size) || Number(!has('r') && !mark) },
    (_, at) => units.slice(at * size, (at + 1) * size).flat(),
  ).values();
  let worst = 0;
  async function work(): Promise<void> {
    for (const items of batches) {
      if (worst > 123) return;
      const argv = [
        name,
        ...(mark ? fixed.map((word) => word.split(mark).join(items[0])) : [...fixed, ...items]),
      ];
      if (has('t')) process.stderr(`${argv.map(quoted).join(' ')}\n`);
      const code = await process.start(argv, has('a') ? {} : { streams: { 0: NULL_DEVICE } });
      worst = Math.max(worst, code === 255 ? 124 : code === 126 || code === 127 ? code : code && 123);
      await process.drain();
    }
  }
  await Promise.all(Array.from({ length: Math.min((count('P') ?? 1) || Infinity, MAX_AT_ONCE) }, work));
  return worst;
};
