import { missing, unavailable } from '@/sandbox/node/errors';
import { context, inFrame } from '@/sandbox/node/loop';

export class AsyncResource {
  readonly #frame = context.frame;

  static bind<Work extends (...args: never[]) => unknown>(work: Work): Work {
    return new AsyncResource().bind(work);
  }

  runInAsyncScope<Args extends unknown[], Result>(
    work: (...args: Args) => Result,
    target?: unknown,
    ...args: Args
  ): Result {
    return inFrame(this.#frame, () => work.apply(target, args));
  }

  bind<Work extends (...args: never[]) => unknown>(work: Work, target?: unknown): Work {
    const frame = this.#frame;
    return function (this: unknown, ...args: never[]) {
      return inFrame(frame, () => work.apply(target ?? this, args));
    } as Work;
  }

  emitDestroy(): this {
    return this;
  }

  asyncId(): number {
    return 0;
  }

  triggerAsyncId(): number {
    return 0;
  }
}

interface Run<Store> {
  store: Store;
  outer?: Run<Store>;
}

/**
 * A browser cannot follow an `await`. After one, the store is that of the run whose promise is pending, and
 * if several are, side by side, there is no telling.
 */
class AsyncLocalStorage<Store> {
  #pending: Run<Store>[] = [];
  #entered?: { store: Store };

  static bind = AsyncResource.bind.bind(AsyncResource);

  static snapshot(): (work: (...args: unknown[]) => unknown, ...args: unknown[]) => unknown {
    return AsyncResource.bind((work: (...args: unknown[]) => unknown, ...args: unknown[]) => work(...args));
  }

  getStore(): Store | undefined {
    if (context.frame.has(this)) return context.frame.get(this) as Store;
    if (this.#pending.some(({ outer }, at) => outer !== this.#pending[at - 1]))
      throw unavailable('AsyncLocalStorage', 'after an await, it cannot tell runs apart that overlap');
    return (this.#pending.at(-1) ?? this.#entered)?.store;
  }

  run<Result>(store: Store, work: (...args: unknown[]) => Result, ...args: unknown[]): Result {
    const isNested = context.frame.has(this) || this.#pending.length === 0;
    const run = { store, outer: isNested ? this.#pending.at(-1) : undefined };
    this.#pending.push(run);
    const end = (): void => void (this.#pending = this.#pending.filter((other) => other !== run));
    let result: Result | undefined;
    try {
      result = inFrame(new Map(context.frame).set(this, store), () => work(...args));
      return result instanceof Promise ? (result.finally(end) as Result) : result;
    } finally {
      if (!(result instanceof Promise)) end();
    }
  }

  exit<Result>(work: (...args: unknown[]) => Result, ...args: unknown[]): Result {
    return inFrame(new Map(context.frame).set(this, undefined), () => work(...args));
  }

  enterWith(store: Store): void {
    this.#entered = { store };
    context.frame = new Map(context.frame).set(this, store);
  }

  disable(): void {
    [this.#pending, this.#entered] = [[], undefined];
  }
}

export const asyncHooks = {
  AsyncLocalStorage,
  AsyncResource,
  executionAsyncId: () => 0,
  triggerAsyncId: () => 0,
  // Libraries make a hook as they load, and enable it only on request.
  createHook: () => ({ ...missing('async_hooks.createHook()', 'enable'), disable() {} }),
  ...missing('async_hooks', 'executionAsyncResource'),
};
