import { abortError } from '@/sandbox/node/errors';
import { Immediate, Timeout } from '@/sandbox/node/loop';

interface Options {
  signal?: AbortSignal;
  ref?: boolean;
}

function promised<T>(
  value: T,
  { signal, ref = true }: Options,
  start: (done: () => void) => Timeout | Immediate,
): Promise<T> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return reject(abortError(signal));
    const abort = (): void => (timer.close(), reject(abortError(signal)));
    const timer = start(() => (signal?.removeEventListener('abort', abort), resolve(value)));
    if (!ref) timer.unref();
    signal?.addEventListener('abort', abort);
  });
}

const wait = (delay?: number, value?: unknown, options: Options = {}): Promise<unknown> =>
  promised(value, options, (done) => new Timeout(done, delay, [], false));
const soon = (value?: unknown, options: Options = {}): Promise<unknown> =>
  promised(value, options, (done) => new Immediate(done, []));

export const timerPromises = {
  setTimeout: wait,
  setImmediate: soon,
  async *setInterval(delay?: number, value?: unknown, options?: Options): AsyncGenerator {
    for (;;) yield await wait(delay, value, options);
  },
  scheduler: {
    wait: (delay: number, options?: Options) => wait(delay, undefined, options),
    yield: () => soon(),
  },
};

function clearTimeout(timer: unknown): void {
  (timer instanceof Timeout
    ? timer
    : typeof timer === 'object' || timer === undefined
      ? undefined
      : Timeout.byId(timer)
  )?.close();
}

export const timers = {
  setTimeout: (callback: unknown, delay: unknown, ...args: unknown[]) =>
    new Timeout(callback, delay, args, false),
  setInterval: (callback: unknown, delay: unknown, ...args: unknown[]) =>
    new Timeout(callback, delay, args, true),
  setImmediate: (callback: unknown, ...args: unknown[]) => new Immediate(callback, args),
  clearTimeout,
  clearInterval: (timer: unknown) => clearTimeout(timer),
  clearImmediate: (immediate: unknown) => {
    if (immediate instanceof Immediate) immediate.close();
  },
};

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');
Object.defineProperty(timers.setTimeout, PROMISIFIED, { value: wait, enumerable: true });
Object.defineProperty(timers.setImmediate, PROMISIFIED, { value: soon, enumerable: true });
