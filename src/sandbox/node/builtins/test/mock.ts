import { withGlobal, type Clock, type FakeMethod } from '@sinonjs/fake-timers';
import { syncBuiltinESMExports } from '@/sandbox/node/modules/esm';
import { builtin } from '@/sandbox/node/modules/registry';
import { assertFunction, coded, unavailable, type Callback } from '@/sandbox/node/errors';

interface Options {
  times?: number;
  getter?: boolean;
  setter?: boolean;
}

class MockFunctionContext {
  #calls: object[] = [];
  readonly #once = new Map<number, Callback>();
  #implementation: Callback;
  readonly #restore: () => void;
  readonly #times: number;

  constructor(original: Callback, implementation: Callback, times: number, restore?: () => void) {
    [this.#implementation, this.#times] = [implementation, times];
    this.#restore = restore ?? (() => (this.#implementation = original));
  }

  static spy(original: Callback, context: MockFunctionContext): Callback {
    function record(
      target: unknown,
      self: unknown,
      args: unknown[],
      call: (work: Callback) => unknown,
    ): unknown {
      const index = context.#calls.length;
      const work = context.#once.get(index) ?? context.#implementation;
      context.#once.delete(index);
      if (index + 1 === context.#times) context.restore();
      const made = {
        arguments: args,
        error: undefined as unknown,
        result: undefined as unknown,
        stack: new Error(),
        target,
        this: self,
      };
      try {
        return (made.result = call(work));
      } catch (error) {
        throw (made.error = error);
      } finally {
        context.#calls.push(
          Object.setPrototypeOf(target ? { ...made, this: made.result } : made, null) as object,
        );
      }
    }
    return new Proxy(original, {
      apply: (_, self, args) => record(undefined, self, args, (work) => Reflect.apply(work, self, args)),
      construct: (target, args, newTarget) =>
        record(target, undefined, args, (work) => Reflect.construct(work, args, newTarget)) as object,
      get: (target, name, receiver): unknown =>
        name === 'mock' ? context : Reflect.get(target, name, receiver),
    });
  }

  get calls(): object[] {
    return [...this.#calls];
  }

  callCount(): number {
    return this.#calls.length;
  }

  mockImplementation(implementation: Callback): void {
    this.#implementation = implementation;
  }

  mockImplementationOnce(implementation: Callback, onCall = this.#calls.length): void {
    this.#once.set(onCall, implementation);
  }

  resetCalls(): void {
    this.#calls = [];
  }

  restore(): void {
    this.#restore();
  }
}

class MockTimers {
  #clock?: Clock & { uninstall: () => void };
  #undo: (() => void)[] = [];

  enable({
    apis = ['setTimeout', 'setInterval', 'setImmediate', 'Date'],
    now = 0,
  }: { apis?: string[]; now?: number | Date } = {}): void {
    if (this.#clock) throw coded('ERR_INVALID_STATE', 'Invalid state: MockTimers is already enabled!');
    const names = apis
      .filter((api) => !api.includes('.'))
      .flatMap((api) => (api === 'Date' ? api : [api, api.replace('set', 'clear')]));
    const clock = (this.#clock = withGlobal(globalThis).install({ now, toFake: names as FakeMethod[] }));
    const replace = (module: string, name: string, value: unknown): void => {
      const holder = builtin(module) as Record<string, unknown>;
      const before = holder[name];
      holder[name] = value;
      this.#undo.push(() => (holder[name] = before));
    };
    for (const name of names.filter((one) => one !== 'Date'))
      replace('timers', name, Reflect.get(globalThis, name));
    if (apis.includes('setTimeout'))
      replace(
        'timers/promises',
        'setTimeout',
        (delay: number, value: unknown) => new Promise((resolve) => clock.setTimeout(resolve, delay, value)),
      );
    syncBuiltinESMExports();
  }

  tick(milliseconds = 1): void {
    this.#enabled().tick(milliseconds);
  }

  runAll(): void {
    this.#enabled().runToLast();
  }

  setTime(time: number): void {
    this.#enabled().setSystemTime(time);
  }

  reset(): void {
    if (!this.#clock) return;
    this.#clock.uninstall();
    this.#clock = undefined;
    for (const undo of this.#undo.splice(0)) undo();
    syncBuiltinESMExports();
  }

  #enabled(): Clock {
    if (!this.#clock)
      throw coded(
        'ERR_INVALID_STATE',
        'Invalid state: You should enable MockTimers first by calling the .enable function',
      );
    return this.#clock;
  }
}

const functionsAndOptions = (args: unknown[]): [Callback[], Options] => [
  args.filter((arg) => typeof arg === 'function') as Callback[],
  (args.find((arg) => typeof arg === 'object') ?? {}) as Options,
];

export class MockTracker {
  readonly timers = new MockTimers();
  #contexts: MockFunctionContext[] = [];

  fn(...args: unknown[]): Callback {
    const [[original = function () {}, implementation = original], { times = Infinity }] =
      functionsAndOptions(args);
    return this.#track(original, new MockFunctionContext(original, implementation, times));
  }

  method(object: object, name: string | symbol, ...rest: unknown[]): Callback {
    const [[implementation], { times = Infinity, getter, setter }] = functionsAndOptions(rest);
    let descriptor: PropertyDescriptor | undefined;
    for (
      let holder: object | null = object;
      holder && !descriptor;
      holder = Object.getPrototypeOf(holder) as object | null
    )
      descriptor = Object.getOwnPropertyDescriptor(holder, name);
    const part = getter ? 'get' : setter ? 'set' : 'value';
    const original: unknown = descriptor?.[part];
    assertFunction(original, 'methodName');
    const restore = (): void => void Object.defineProperty(object, name, descriptor as PropertyDescriptor);
    const spy = this.#track(
      original,
      new MockFunctionContext(original, implementation ?? original, times, restore),
    );
    Object.defineProperty(object, name, { ...descriptor, [part]: spy });
    return spy;
  }

  getter(object: object, name: string, ...rest: unknown[]): Callback {
    const [functions, options] = functionsAndOptions(rest);
    return this.method(object, name, ...functions, { ...options, getter: true });
  }

  setter(object: object, name: string, ...rest: unknown[]): Callback {
    const [functions, options] = functionsAndOptions(rest);
    return this.method(object, name, ...functions, { ...options, setter: true });
  }

  module(): never {
    throw unavailable('mock.module');
  }

  property(): never {
    throw unavailable('mock.property');
  }

  restoreAll(): void {
    for (const context of this.#contexts) context.restore();
  }

  reset(): void {
    this.restoreAll();
    this.timers.reset();
    this.#contexts = [];
  }

  #track(original: Callback, context: MockFunctionContext): Callback {
    this.#contexts.push(context);
    return MockFunctionContext.spy(original, context);
  }
}
