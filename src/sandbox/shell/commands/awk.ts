import { causeOf, openToWrite } from '@/sandbox/shell/io/files';
import { unescaped } from '@/sandbox/shell/io/format';
import { createPipe, hold, release, type Input, type Output } from '@/sandbox/shell/io/streams';
import { recordsOf, toBytes } from '@/sandbox/shell/io/text';
import { inputOf, parseOptions, type Process, type Program } from '@/sandbox/shell/program';
import { compileAwk } from './awk-compiler';
import { Given, Values, type Value } from './awk-runtime';

const MAX_DEPTH = 10_000;
const STEPS_A_BREATH = 1024;

/** A file or a command that the program has open. `records` are those that were split ahead, last first. */
interface Channel {
  input?: Input;
  records?: string[];
  output?: Output;
  close?: () => Promise<number>;
}

/** The input and output of a running awk program. */
class Runtime extends Values {
  readonly next = Symbol('next');
  readonly nextfile = Symbol('nextfile');
  readonly exited = Symbol('exit');
  code = 0;
  depth = 0;
  current?: Channel;
  private readonly channels = new Map<string, Channel>();
  private steps = 0;
  private argument = 0;
  private hadFile = false;

  constructor(private readonly process: Process) {
    super();
  }

  /** Carries out `name=value`, if that is what it is. */
  assign(argument: string): boolean {
    const [, name, value = ''] = /^([A-Za-z_]\w*)=(.*)$/s.exec(argument) ?? [];
    if (name) this.globals[name] = new Given(unescaped(value));
    return name !== undefined;
  }

  exit(code = this.code): symbol {
    this.code = code;
    return this.exited;
  }

  isDue(): boolean {
    return ++this.steps % STEPS_A_BREATH === 0;
  }

  drain(): Promise<void> {
    return this.process.drain();
  }

  async descend(): Promise<void> {
    if (++this.depth > MAX_DEPTH)
      throw new Error(`functions cannot be nested more than ${MAX_DEPTH} deep here.`);
    if (this.isDue()) await this.drain();
  }

  print(text: string): void {
    this.process.stdout(text);
  }

  fflush(): number {
    this.process.stderr('');
    return 0;
  }

  system(command: Value): Promise<number> {
    return this.process.start(['/bin/sh', '-c', this.text(command)]);
  }

  async send(text: string, operator: string, name: string): Promise<void> {
    if (name === '/dev/stdout' || name === '-') return this.print(text);
    if (name === '/dev/stderr') return this.process.stderr(text);
    const { output } = this.channels.get(name) ?? (await this.open(name, operator === '|' ? 'to' : operator));
    output?.write(toBytes(text));
    await output?.drain();
  }

  async getline(store: (value: Given) => void, operator?: string, name = ''): Promise<number> {
    const channel =
      operator &&
      (this.channels.get(name) ?? (await this.open(name, operator === '|' ? 'from' : '<').catch(() => null)));
    if (channel === null) return -1;
    const record = await (channel ? this.recordOf(channel) : this.nextRecord());
    if (record !== null) store(new Given(record));
    return Number(record !== null);
  }

  async close(name: Value): Promise<number> {
    const channel = this.channels.get(this.text(name));
    this.channels.delete(this.text(name));
    return channel ? ((await channel.close?.()) ?? 0) : -1;
  }

  async closeAll(): Promise<void> {
    for (const name of this.channels.keys()) await this.close(name);
  }

  async nextRecord(): Promise<string | null> {
    const { globals } = this;
    for (;;) {
      const record = this.current ? await this.recordOf(this.current) : null;
      if (record !== null) {
        Object.assign(globals, { NR: this.number(globals.NR) + 1, FNR: this.number(globals.FNR) + 1 });
        return record;
      }
      const isPast = ++this.argument >= this.number(globals.ARGC);
      if (isPast && this.hadFile) return null;
      const name = isPast ? '-' : this.text((globals.ARGV as Map<string, Value>).get(String(this.argument)));
      if (name === '' || this.assign(name)) continue;
      const input = await inputOf(this.process, name).catch((error: unknown) => {
        throw new Error(`cannot open ${name}: ${causeOf(error)}`);
      });
      [this.current, this.hadFile] = [{ input }, true];
      Object.assign(globals, { FILENAME: name, FNR: 0 });
    }
  }

  private async recordOf(channel: Channel): Promise<string | null> {
    const separator = this.text(this.globals.RS);
    if (!channel.records && /^[\0-\x7F]$/.test(separator)) {
      const line = (await channel.input?.line(separator)) ?? null;
      return line?.endsWith(separator) ? line.slice(0, -1) : line;
    }
    if (!channel.records) {
      const text = (await channel.input?.text()) ?? '';
      // No text holds this half of a character, since only the other half stands for stray bytes.
      const mark = '\uD800';
      const marked = separator
        ? this.matcher(separator).replace(text, ([found]) => found && mark)
        : text.replace(/^\n+/, '').replace(/\n\n+|\n$/g, mark);
      channel.records = recordsOf(marked, mark).reverse();
    }
    return channel.records.pop() ?? null;
  }

  private async open(name: string, how: string): Promise<Channel> {
    let channel: Channel;
    if (how === '<') channel = { input: await inputOf(this.process, name) };
    else if (how === 'to' || how === 'from') {
      const { reading, writing } = createPipe();
      const ours = hold(how === 'to' ? writing : reading);
      const ended = this.process
        .start(['/bin/sh', '-c', name], { streams: how === 'to' ? { 0: reading } : { 1: writing } })
        .catch(() => 2);
      channel = { ...ours, close: () => release(ours).then(() => ended) };
    } else {
      const stream = hold(await openToWrite(this.process, name, how === '>>'));
      channel = { output: stream.output, close: () => release(stream).then(() => 0) };
    }
    this.channels.set(name, channel);
    return channel;
  }
}

type Parts = Partial<Record<'BEGIN' | 'END' | 'main', () => Promise<void>>>;

export const awk: Program = async (process) => {
  const options = parseOptions(process.args, 'F|field-separator= v|assign= f|file=', true);
  const { operands } = options;
  const sources = await Promise.all(
    options.all('f').map(async (name) => (await inputOf(process, name)).text()),
  );
  const source = options.has('f') ? sources.join('\n') : operands.shift();
  if (source === undefined) throw new Error('usage: awk [-F separator] [-v name=value] program [files…]');
  const runtime = new Runtime(process);
  const tableOf = (entries: [unknown, string][]): Value =>
    new Map(entries.map(([key, value]) => [String(key), new Given(value)]));
  Object.assign(runtime.globals, {
    ENVIRON: tableOf(Object.entries(process.env)),
    ARGV: tableOf([...['awk', ...operands].entries()]),
    ARGC: operands.length + 1,
  });
  for (const [name, value] of options.given)
    if (name !== 'f' && !runtime.assign(name === 'F' ? `FS=${value}` : value))
      throw new Error(`-v needs name=value, not ${value}`);
  // oxlint-disable-next-line no-implied-eval -- This runs in the sandbox, as the program's author can have any code do.
  const program = new Function('r', 'g', compileAwk(source)) as (r: Runtime, g: object) => Parts;
  const { BEGIN, main, END } = program(runtime, runtime.globals);

  /** False once the program has exited. */
  async function goesOn(part?: () => Promise<void>): Promise<boolean> {
    try {
      await part?.();
    } catch (thrown) {
      if (typeof thrown !== 'symbol') throw thrown;
      if (thrown === runtime.nextfile) runtime.current = undefined;
      return thrown !== runtime.exited;
    }
    return true;
  }

  try {
    if ((await goesOn(BEGIN)) && (main ?? END)) {
      for (let record; (record = await runtime.nextRecord()) !== null;) {
        runtime.setField(0, new Given(record));
        if (!(await goesOn(main))) break;
        if (runtime.isDue()) await process.drain();
      }
    }
    await goesOn(END);
  } finally {
    await runtime.closeAll();
  }
  return runtime.code & 0xff;
};
