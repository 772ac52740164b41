import { formatWithOptions, inspect } from 'node-inspect-extracted';
import { callable } from '@/sandbox/node/errors';

type Sink = { write: (text: string) => unknown };
type Options = { stdout: Sink; stderr?: Sink; groupIndentation?: number; inspectOptions?: object };

const clock = performance.now.bind(performance);

function tableOf(data: object, wanted?: string[]): string {
  const shown = (value: unknown): string =>
    inspect(value, { depth: 0, maxArrayLength: 3, breakLength: Infinity });
  const rows = Object.entries(data).map(([index, row]: [string, unknown]) => {
    const cells = typeof row === 'object' && row ? Object.entries(row) : [['Values', row] as const];
    return new Map([['(index)', index], ...cells.map(([name, value]) => [name, shown(value)] as const)]);
  });
  const found = [...new Set(rows.flatMap((row) => [...row.keys()]))].filter((name) => name !== '(index)');
  const columns = [
    '(index)',
    ...(wanted ?? found.sort((a, b) => Number(a === 'Values') - Number(b === 'Values'))),
  ];
  const widths = columns.map((name) =>
    Math.max(name.length, ...rows.map((row) => row.get(name)?.length ?? 0)),
  );
  const line = (cell: (name: string) => string): string =>
    `│ ${columns.map((name, at) => cell(name).padEnd(widths[at] ?? 0)).join(' │ ')} │`;
  const rule = ([left, middle, right]: string): string =>
    `${left}${widths.map((width) => '─'.repeat(width + 2)).join(middle)}${right}`;
  return [
    rule('┌┬┐'),
    line(String),
    rule('├┼┤'),
    ...rows.map((row) => line((name) => row.get(name) ?? '')),
    rule('└┴┘'),
  ].join('\n');
}

class Base {
  declare _stdout: Sink;
  declare _stderr: Sink;
  declare _state: {
    indent: string;
    step: number;
    inspecting: object;
    counts: Map<string, number>;
    times: Map<string, number>;
  };

  constructor(first: Sink | Options, second?: Sink) {
    const {
      stdout,
      stderr = stdout,
      groupIndentation = 2,
      inspectOptions = {},
    }: Options = 'write' in first ? { stdout: first, stderr: second } : first;
    const state = {
      indent: '',
      step: groupIndentation,
      inspecting: inspectOptions,
      counts: new Map(),
      times: new Map(),
    };
    for (const [name, value] of Object.entries({ _stdout: stdout, _stderr: stderr, _state: state }))
      Object.defineProperty(this, name, { value, writable: true, configurable: true });
    // A method may be passed on without its console.
    for (const name of Object.getOwnPropertyNames(Base.prototype) as 'log'[])
      if (!/^(constructor|_)/.test(name)) this[name] = this[name].bind(this);
  }

  _print(sink: Sink, values: unknown[]): void {
    const { indent, inspecting } = this._state;
    const text = formatWithOptions(inspecting, ...values);
    sink.write(`${indent ? text.replace(/^/gm, indent) : text}\n`);
  }

  log(...values: unknown[]): void {
    this._print(this._stdout, values);
  }

  info(...values: unknown[]): void {
    this._print(this._stdout, values);
  }

  debug(...values: unknown[]): void {
    this._print(this._stdout, values);
  }

  dirxml(...values: unknown[]): void {
    this._print(this._stdout, values);
  }

  warn(...values: unknown[]): void {
    this._print(this._stderr, values);
  }

  error(...values: unknown[]): void {
    this._print(this._stderr, values);
  }

  dir(value: unknown, options?: object): void {
    this._print(this._stdout, ['%s', inspect(value, { customInspect: false, ...options })]);
  }

  table(data: unknown, columns?: string[]): void {
    this.log(
      typeof data === 'object' && data
        ? tableOf(data instanceof Map || data instanceof Set ? [...data] : data, columns)
        : data,
    );
  }

  trace(...values: unknown[]): void {
    const trace = { name: 'Trace', message: formatWithOptions({}, ...values), stack: '' };
    Error.captureStackTrace(trace);
    this.error(trace.stack);
  }

  assert(holds: unknown, ...values: unknown[]): void {
    if (!holds)
      this.warn(`Assertion failed${values.length > 0 ? `: ${String(values.shift())}` : ''}`, ...values);
  }

  count(label = 'default'): void {
    const { counts } = this._state;
    this.log(`${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`);
  }

  countReset(label = 'default'): void {
    this._state.counts.delete(label);
  }

  group(...values: unknown[]): void {
    if (values.length > 0) this.log(...values);
    this._state.indent += ' '.repeat(this._state.step);
  }

  groupCollapsed(...values: unknown[]): void {
    this.group(...values);
  }

  groupEnd(): void {
    this._state.indent = this._state.indent.slice(this._state.step);
  }

  time(label = 'default'): void {
    this._state.times.set(label, clock());
  }

  timeLog(label = 'default', ...values: unknown[]): void {
    const start = this._state.times.get(label);
    if (start !== undefined) this.log('%s: %sms', label, (clock() - start).toFixed(3), ...values);
  }

  timeEnd(label = 'default'): void {
    this.timeLog(label);
    this._state.times.delete(label);
  }

  // These act only on a terminal or in a debugger.
  clear(): void {}
  profile(): void {}
  profileEnd(): void {}
  timeStamp(): void {}
}

export const Console = callable(Object.defineProperty(Base, 'name', { value: 'Console' }));
