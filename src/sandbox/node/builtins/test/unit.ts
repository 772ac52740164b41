import assert from 'assert';
import { inspect } from 'node-inspect-extracted';
import { unavailable, type Callback } from '@/sandbox/node/errors';
import { Timeout } from '@/sandbox/node/loop';
import { relativeTo } from '@/base/paths';
import { callSites } from '@/sandbox/node/modules/stack';
import { cwd } from '@/sandbox/node/system';
import { MockTracker } from './mock';
import type { Outcome } from './report';

const clock = performance.now.bind(performance);

export interface Options {
  skip?: string | boolean;
  todo?: string | boolean;
  only?: boolean;
  timeout?: number;
  plan?: number;
}

export type HookName = 'before' | 'after' | 'beforeEach' | 'afterEach';

/** What the command line chose, and what is running. Tests run one at a time. */
export const session = {
  isWanted: (_unit: Unit): boolean => true,
  onlyMarked: false,
  timeout: Infinity,
  /** Innermost last. */
  active: [] as Unit[],
  /** Suites whose function is waiting at an `await`. */
  building: new Set<Unit>(),
};

/** A test, a suite, or the file that holds them. */
export class Unit {
  readonly hooks: Record<HookName, Callback[]> = { before: [], after: [], beforeEach: [], afterEach: [] };
  readonly children: Unit[] = [];
  readonly outcome: Outcome;
  /** Ends its present step with a failure. */
  interrupt: (error: unknown, kind?: 'cancelled') => void = () => {};
  /** A suite's function, which may be waited for. */
  built: unknown;
  onlyMarked = false;
  private readonly controller = new AbortController();
  private readonly mocks = new MockTracker();
  queue: Promise<unknown> = Promise.resolve();
  private assertions = 0;
  private context?: object;

  constructor(
    readonly kind: 'file' | 'suite' | 'test',
    readonly name: string,
    readonly options: Options,
    readonly place: string,
    readonly parent?: Unit,
    private readonly body?: Callback,
  ) {
    this.outcome = {
      name,
      place,
      isSuite: kind === 'suite',
      milliseconds: 0,
      skip: options.skip,
      todo: options.todo,
      notes: [],
      children: [],
    };
  }

  get fullName(): string {
    return this.parent && this.parent.kind !== 'file' ? `${this.parent.fullName} > ${this.name}` : this.name;
  }

  private get lineage(): Unit[] {
    return [...(this.parent?.lineage ?? []), this];
  }

  private get isMarked(): boolean {
    return Boolean(this.options.only) || this.children.some((child) => child.isMarked);
  }

  /** A suite runs its children once it is built. Anything else runs each as soon as those before it are done. */
  add(child: Unit, onDone?: (outcome: Outcome) => void): Promise<void> {
    this.children.push(child);
    if (child.kind === 'suite') child.build();
    if (this.kind === 'suite') return Promise.resolve();
    const done = this.queue
      .then(() => this.runChild(child))
      .then((ran) => {
        if (ran) onDone?.(child.outcome);
      });
    this.queue = done;
    return done;
  }

  fail(error: unknown, kind: 'own' | 'inner' | 'cancelled' = 'own'): void {
    this.outcome.failure ??= { kind, text: typeof error === 'string' ? error : inspect(error) };
  }

  async finish(): Promise<void> {
    for (let last; last !== this.queue;) await (last = this.queue);
    await this.runHooks(this.hooks.after);
  }

  private build(): void {
    if (this.options.skip) return;
    session.active.push(this);
    try {
      // What is declared before the next promise job is still the outer code's.
      let result: unknown;
      void Promise.resolve().then(() => result instanceof Promise && session.building.add(this));
      result = this.body?.call(this.contextOf(), this.contextOf());
      // `() => it(…)` gives a promise of another class. To wait for that would start the file's tests too early.
      if (result?.constructor !== Promise) result = undefined;
      this.built = Promise.resolve(result)
        .catch((error: unknown) => this.fail(error))
        .finally(() => session.building.delete(this));
    } catch (error) {
      this.fail(error);
    } finally {
      session.active.pop();
    }
  }

  private isChosen(): boolean {
    const { parent } = this;
    const isLimited =
      parent?.onlyMarked ||
      (session.onlyMarked && (parent?.kind === 'file' || parent?.children.some((other) => other.isMarked)));
    return (
      (!isLimited || this.isMarked) &&
      (session.isWanted(this) || this.children.some((child) => child.isChosen()))
    );
  }

  private async runChild(child: Unit): Promise<boolean> {
    await child.built;
    if (!child.isChosen()) return false;
    await this.runHooks(this.hooks.before.splice(0));
    if (this.outcome.failure?.kind === 'own' && this.kind !== 'test') child.cancel();
    else await child.run();
    this.outcome.children.push(child.outcome);
    return true;
  }

  private cancel(): void {
    this.fail('test did not finish before its parent and was cancelled', 'cancelled');
    for (const child of this.children) this.outcome.children.push((child.cancel(), child.outcome));
  }

  private async run(): Promise<void> {
    if (this.options.skip) return;
    const startedAt = clock();
    const above = this.lineage.slice(0, -1);
    if (this.kind === 'suite') {
      await this.runHooks(this.hooks.before.splice(0));
      for (const child of this.children) await this.runChild(child);
    } else {
      await this.runHooks(above.flatMap(({ hooks }) => hooks.beforeEach));
      if (!this.outcome.failure && this.body) await this.attempt(this.body);
      for (let last; last !== this.queue;) await (last = this.queue);
      const { plan } = this.options;
      const made = this.assertions + this.children.length;
      if (plan !== undefined && plan !== made)
        this.fail(`plan expected ${plan} assertions but received ${made}`);
      await this.runHooks(above.toReversed().flatMap(({ hooks }) => hooks.afterEach));
    }
    await this.finish();
    const failed = this.outcome.children.filter(
      ({ failure, todo, skip }) => failure && !todo && !skip,
    ).length;
    if (failed > 0) this.fail(`${failed} subtest${failed > 1 ? 's' : ''} failed`, 'inner');
    this.mocks.reset();
    this.controller.abort();
    this.outcome.milliseconds = clock() - startedAt;
  }

  private async runHooks(hooks: Callback[]): Promise<void> {
    for (const hook of hooks) await this.attempt(hook);
  }

  /** Runs a test's function or a hook, which may end by returning, by its promise, or by its second argument. */
  private async attempt(work: Callback): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const end = (error: unknown, kind?: 'cancelled'): void => (this.fail(error, kind), resolve());
    const limit = this.lineage.findLast(({ options }) => options.timeout)?.options.timeout ?? session.timeout;
    const timer =
      limit < Infinity
        ? new Timeout(() => end(`test timed out after ${limit}ms`, 'cancelled'), limit, [], false)
        : undefined;
    this.interrupt = end;
    session.active.push(this);
    try {
      const context = this.contextOf();
      if (work.length < 2) Promise.resolve(work.call(context, context)).then(() => resolve(), end);
      else if (
        work.call(context, context, (error: unknown) => (error ? end(error) : resolve())) instanceof Promise
      )
        end('passed a callback but also returned a Promise');
    } catch (error) {
      end(error);
    }
    await promise;
    timer?.close();
    session.active.splice(session.active.lastIndexOf(this), 1);
  }

  private contextOf(): object {
    const counted = Object.entries(assert).filter(([name]) => /^[a-z]/.test(name) && name !== 'strict') as [
      string,
      Callback,
    ][];
    const refuse = (): never => {
      throw unavailable("node:test's snapshots");
    };
    return (this.context ??= {
      name: this.name,
      fullName: this.fullName,
      filePath: globalThis.process.argv[1],
      signal: this.controller.signal,
      mock: this.mocks,
      assert: {
        ...Object.fromEntries(
          counted.map(([name, check]) => [name, (...args: unknown[]) => (this.assertions++, check(...args))]),
        ),
        snapshot: refuse,
        fileSnapshot: refuse,
      },
      ...Object.fromEntries(
        Object.entries(this.hooks).map(([name, hooks]) => [name, (hook: Callback) => void hooks.push(hook)]),
      ),
      test: (...args: unknown[]) => this.add(unitOf('test', args, this)),
      diagnostic: (note: unknown) => void this.outcome.notes.push(String(note)),
      skip: (reason?: string) => void (this.outcome.skip = reason ?? true),
      todo: (reason?: string) => void (this.outcome.todo = reason ?? true),
      plan: (count: number) => void (this.options.plan = count),
      runOnly: (isOn: boolean) => {
        this.onlyMarked = isOn && session.onlyMarked;
      },
    });
  }
}

export function unitOf(kind: 'suite' | 'test', args: unknown[], parent: Unit, more?: Options): Unit {
  const body = args.find((arg) => typeof arg === 'function') as Callback | undefined;
  const name = typeof args[0] === 'string' && args[0] ? args[0] : body?.name || '<anonymous>';
  const site = callSites().find((one) => /^(\/|file:)/.test(one.getFileName() ?? ''));
  const place = `${relativeTo(cwd(), decodeURI(site?.getFileName() ?? '').replace('file://', ''))}:${site?.getLineNumber()}:${site?.getColumnNumber()}`;
  return new Unit(
    kind,
    name,
    { ...(args.find((arg) => typeof arg === 'object') as Options), ...more },
    place,
    parent,
    body,
  );
}
