/** Node's event loop, in its order: ticks, then promises, then timers, input and output, and immediates. */
import { assertFunction, type Callback } from './errors';

type Job = () => void;

// The program gets other globals of these names.
const { setTimeout: nativeTimeout, clearTimeout: nativeClear } = globalThis;
const clock = performance.now.bind(performance);
const { port1, port2 } = new MessageChannel();

/** What `AsyncLocalStorage` holds for the code that is running. A callback runs with that of its caller. */
export const context: { frame: ReadonlyMap<object, unknown> } = { frame: new Map() };

export function inFrame<Result>(frame: typeof context.frame, work: () => Result): Result {
  const outer = context.frame;
  context.frame = frame;
  try {
    return work();
  } finally {
    context.frame = outer;
  }
}

function jobOf(callback: unknown, args: unknown[], target?: object): Job {
  assertFunction(callback);
  const { frame } = context;
  return () => void inFrame(frame, () => callback.apply(target, args));
}

export const hooks = {
  onError: (_error: unknown): void => {},
  /** Nothing is left to wait for. */
  onIdle: (): void => {},
  /** A timer or some input or output is about to be handled. */
  onWork: (): void => {},
};

/** `loading` is set while the program's first file waits at a top-level `await`. */
export const program: { loading?: Promise<unknown> } = {};

let ticks: Job[] = [];
let arrived: Job[] = [];
let immediates: Job[] = [];
/** The rest of the phase that is under way, last first. */
let phase: Job[] = [];
let phases = 0;
/** Latest first. */
const timers: Timeout[] = [];
let holds = 0;
let isAwake = false;
let alarm: ReturnType<typeof nativeTimeout> | undefined;

/** The process lives for as long as one of these is active and referenced. */
export class Handle {
  #isActive = false;
  #isReferenced = true;

  ref(): this {
    return this.#set(this.#isActive, true);
  }

  unref(): this {
    return this.#set(this.#isActive, false);
  }

  hasRef(): boolean {
    return this.#isReferenced;
  }

  activate(isActive: boolean): this {
    return this.#set(isActive, this.#isReferenced);
  }

  #set(isActive: boolean, isReferenced: boolean): this {
    holds += Number(isActive && isReferenced) - Number(this.#isActive && this.#isReferenced);
    [this.#isActive, this.#isReferenced] = [isActive, isReferenced];
    wake();
    return this;
  }
}

let lastId = 0;

export class Timeout extends Handle {
  readonly _idleTimeout: number;
  _destroyed = false;
  readonly #id = ++lastId;
  readonly #job: Job;
  readonly #repeats: boolean;
  #due = 0;

  constructor(callback: unknown, delay: unknown, args: unknown[], repeats: boolean) {
    super();
    const wanted = Number(delay);
    this._idleTimeout = wanted >= 1 && wanted < 2 ** 31 ? Math.trunc(wanted) : 1;
    this.#job = jobOf(callback, args, this);
    this.#repeats = repeats;
    this.refresh();
  }

  static byId(id: unknown): Timeout | undefined {
    return timers.find((timer) => timer.#id === Number(id));
  }

  static takeDue(): Job[] {
    const jobs: Job[] = [];
    for (let timer, time = clock(); (timer = timers.at(-1)) && timer.#due <= time; timers.pop())
      jobs.push(timer.#firing());
    return jobs;
  }

  static get wait(): number | undefined {
    const next = timers.at(-1);
    return next && next.#due - clock();
  }

  refresh(): this {
    if (this._destroyed) return this;
    this.#unlist();
    this.#due = clock() + this._idleTimeout;
    timers.splice(timers.findLastIndex((other) => other.#due > this.#due) + 1, 0, this);
    return this.activate(true);
  }

  close(): this {
    this.#unlist();
    this._destroyed = true;
    return this.activate(false);
  }

  [Symbol.toPrimitive](): number {
    return this.#id;
  }

  #firing(): Job {
    const due = this.#due;
    return () => {
      // An earlier timer of the same phase may have cleared or refreshed it.
      if (this._destroyed || this.#due !== due) return;
      if (this.#repeats) this.refresh();
      else this.activate(false);
      this.#job();
    };
  }

  #unlist(): void {
    const at = this.#due ? timers.lastIndexOf(this) : -1;
    if (at >= 0) timers.splice(at, 1);
  }
}

export class Immediate extends Handle {
  _destroyed = false;

  constructor(callback: unknown, args: unknown[]) {
    super();
    const job = jobOf(callback, args, this);
    immediates.push(() => {
      if (!this._destroyed) {
        this.close();
        job();
      }
    });
    this.activate(true);
  }

  close(): this {
    this._destroyed = true;
    return this.activate(false);
  }
}

export function nextTick(callback: unknown, ...args: unknown[]): void {
  ticks.push(jobOf(callback, args));
  wake();
}

/** Runs it as the end of some input or output. */
export function later(callback: Callback | Job): void {
  arrived.push(jobOf(callback, []));
  wake();
}

/** Hands the kernel's answer to the loop. It does not keep the process alive. */
export function when<T>(
  answer: Promise<T>,
  onValue: (value: T) => void,
  onError: (error: unknown) => void = hooks.onError,
): void {
  const { frame } = context;
  answer.then(
    (value) => inFrame(frame, () => later(() => onValue(value))),
    (error: unknown) => inFrame(frame, () => later(() => onError(error))),
  );
}

/** Keeps the process alive until the promise settles. */
export function holding<T>(promise: Promise<T>): Promise<T> {
  const handle = new Handle().activate(true);
  return promise.finally(() => handle.activate(false));
}

function wake(): void {
  if (isAwake) return;
  isAwake = true;
  port2.postMessage(null);
}

function guard(job: Job): void {
  try {
    job();
  } catch (error) {
    hooks.onError(error);
  }
}

function nextJob(): Job | undefined {
  if (phase.length === 0 && holds === 0 && arrived.length === 0) return undefined;
  for (let tries = 0; phase.length === 0 && tries < 3; tries++) {
    const kind = phases++ % 3;
    if (kind === 0) phase = Timeout.takeDue();
    else if (kind === 1) [phase, arrived] = [arrived, []];
    else [phase, immediates] = [immediates, []];
    phase.reverse();
  }
  if (phase.length > 0) hooks.onWork();
  return phase.pop();
}

/** One job for each message, so that the browser runs the promises in between. */
port1.onmessage = () => {
  nativeClear(alarm);
  const job = ticks.length > 0 ? () => {} : nextJob();
  if (job) guard(job);
  while (ticks.length > 0) {
    const due = ticks;
    ticks = [];
    due.forEach(guard);
  }
  isAwake = false;
  if (job) return wake();
  // The browser reports a rejection that nobody handled in a task of its own, which has to come first.
  if (holds === 0) alarm = nativeTimeout(() => isAwake || hooks.onIdle(), 1);
  else if (Timeout.wait !== undefined) alarm = nativeTimeout(wake, Math.ceil(Timeout.wait));
};

export { wake as keepGoing };
