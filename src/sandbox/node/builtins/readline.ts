import EventEmitter from 'events';
import { StringDecoder } from 'string_decoder';
import { coded, missing } from '@/sandbox/node/errors';
import { events } from './events';
import type { Readable, Writable } from './stream';

interface Options {
  input: Readable;
  output?: Writable;
  prompt?: string;
  signal?: AbortSignal;
}

/** There is no terminal here, so it only splits its input into lines. */
class Interface extends EventEmitter {
  readonly input: Readable;
  readonly output?: Writable;
  readonly terminal = false;
  line = '';
  closed = false;
  #prompt: string;
  #answer?: (line: string) => void;
  #sawReturn = false;
  readonly #detach: () => void;

  constructor(first: Options | Readable, second?: Writable) {
    super();
    const {
      input,
      output,
      prompt = '> ',
      signal,
    }: Options = 'input' in first ? first : { input: first, output: second };
    [this.input, this.output, this.#prompt] = [input, output, prompt];
    const decoder = new StringDecoder('utf8');
    const listeners = {
      data: (chunk: string | Buffer) => this.write(typeof chunk === 'string' ? chunk : decoder.write(chunk)),
      end: () => (this.line && this.emit('line', this.line), this.close()),
      error: (error: Error) => this.emit('error', error),
    };
    for (const [name, listener] of Object.entries(listeners)) input.on(name, listener);
    this.#detach = () => Object.entries(listeners).forEach(([name, listener]) => input.off(name, listener));
    signal?.addEventListener('abort', () => this.close());
    input.resume();
  }

  write(text: string): void {
    const lines = (this.#sawReturn ? text.replace(/^\n/, '') : text).split(/\r\n|\n|\r/);
    this.#sawReturn = text.endsWith('\r');
    lines[0] = this.line + lines[0];
    this.line = lines.pop() ?? '';
    for (const line of lines) {
      const answer = this.#answer;
      this.#answer = undefined;
      if (answer) answer(line);
      else this.emit('line', line);
    }
  }

  question(query: string, ...rest: unknown[]): unknown {
    if (this.closed) throw coded('ERR_USE_AFTER_CLOSE', 'readline was closed');
    this.#answer = rest.at(-1) as (line: string) => void;
    this.output?.write(query);
    return void this.resume();
  }

  setPrompt(prompt: string): void {
    this.#prompt = prompt;
  }

  getPrompt(): string {
    return this.#prompt;
  }

  prompt(): void {
    this.output?.write(this.#prompt);
  }

  pause(): this {
    this.input.pause();
    return this;
  }

  resume(): this {
    this.input.resume();
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.pause();
    this.#detach();
    this.emit('close');
  }

  [Symbol.asyncIterator](): AsyncIterator<unknown> {
    const lines = events.on(this, 'line', { close: ['close'] });
    return (async function* () {
      for await (const [line] of lines) yield line as unknown;
    })();
  }
}

class PromisedInterface extends Interface {
  override question(query: string): Promise<string> {
    return new Promise((resolve) => super.question(query, resolve));
  }
}

export const createInterface = (...args: ConstructorParameters<typeof Interface>): Interface =>
  new Interface(...args);

function escape(stream: Writable | undefined, codes: string[], callback: unknown): boolean {
  return (
    stream?.write(
      codes.map((code) => `\u001b[${code}`).join(''),
      typeof callback === 'function' ? (callback as () => void) : undefined,
    ) ?? true
  );
}

const step = (by: number, back: string, on: string): string[] =>
  by ? [`${Math.abs(by)}${by < 0 ? back : on}`] : [];

export const readlinePromises = {
  Interface: PromisedInterface,
  createInterface: (...args: ConstructorParameters<typeof Interface>) => new PromisedInterface(...args),
  ...missing('readline/promises', 'Readline'),
};

export const readline = {
  Interface,
  createInterface,
  promises: readlinePromises,
  clearLine: (stream: Writable, side: number, callback?: unknown) =>
    escape(stream, [`${side < 0 ? 1 : side > 0 ? 0 : 2}K`], callback),
  clearScreenDown: (stream: Writable, callback?: unknown) => escape(stream, ['0J'], callback),
  cursorTo: (stream: Writable, x: number, y?: unknown, callback = y) =>
    escape(stream, [typeof y === 'number' ? `${y + 1};${x + 1}H` : `${x + 1}G`], callback),
  moveCursor: (stream: Writable, x: number, y: number, callback?: unknown) =>
    escape(stream, [...step(x, 'D', 'C'), ...step(y, 'A', 'B')], callback),
  ...missing('readline', 'emitKeypressEvents', 'there is no terminal'),
};
