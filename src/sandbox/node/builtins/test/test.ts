import { process, writeTo } from '@/sandbox/node/builtins/process';
import { timers } from '@/sandbox/node/builtins/timers';
import type { CommandLine } from '@/sandbox/node/command-line';
import { missing, unavailable, type Callback } from '@/sandbox/node/errors';
import { Immediate, program } from '@/sandbox/node/loop';
import { now, self } from '@/sandbox/node/system';
import { MockTracker } from './mock';
import { Report, type Outcome } from './report';
import { session, Unit, unitOf, type HookName, type Options } from './unit';

/** What `node --test` tells the process of one file: the pipe that takes its outcomes. */
export interface Tested {
  kind: 'test';
  outcomes: number;
}

function patternsOf(written: string[] = []): RegExp[] {
  return written.map((text) => {
    const [, source = text, flags] = /^\/(.*)\/([a-z]*)$/.exec(text) ?? [];
    return new RegExp(source, flags);
  });
}

interface File {
  root: Unit;
  /** Lets the tests start. Until then, whatever is declared after a top-level `await` is known not to be a subtest. */
  open: () => void;
  onDone: (outcome: Outcome) => void;
}

function startFile({ options }: CommandLine): File {
  const detail = self.detail as Tested | undefined;
  const report =
    detail?.kind === 'test'
      ? undefined
      : new Report(options.get('--test-reporter')?.at(-1), (text) => writeTo(1, text));
  const onDone = (outcome: Outcome): void =>
    report ? report.add(outcome) : now().send(detail?.outcomes ?? 0, outcome);
  const root = new Unit('file', process.argv[1] ?? '<root>', {}, process.argv[1] ?? '');
  const [wanted, unwanted] = [
    patternsOf(options.get('--test-name-pattern')),
    patternsOf(options.get('--test-skip-pattern')),
  ];
  const matches = (patterns: RegExp[], unit?: Unit): boolean =>
    unit?.parent !== undefined &&
    (patterns.some((one) => one.test(unit.name) || one.test(unit.fullName.replaceAll(' > ', ' '))) ||
      matches(patterns, unit.parent));
  session.isWanted = (unit) => (wanted.length === 0 || matches(wanted, unit)) && !matches(unwanted, unit);
  session.onlyMarked = options.has('--test-only');
  session.timeout = Number(options.get('--test-timeout')?.at(-1) ?? Infinity);

  const { promise: opened, resolve: open } = Promise.withResolvers<void>();
  root.queue = opened;
  const whenLoaded = (work: () => unknown): Immediate =>
    new Immediate(() => void Promise.resolve(program.loading).then(work), []);
  whenLoaded(open);

  const blame = (error: unknown): void => {
    const running = session.active.at(-1);
    if (running) running.interrupt(error);
    else root.fail(error);
  };
  process.on('uncaughtException', blame).on('unhandledRejection', blame);
  let hasFinished = false;
  process.on('beforeExit', () => {
    const waiting = session.active.at(-1);
    if (hasFinished && !waiting) return;
    // The immediate brings another `beforeExit`, for whatever is left then.
    timers.setImmediate(() => {
      if (waiting)
        return waiting.interrupt(
          'Promise resolution is still pending but the event loop has already resolved',
          'cancelled',
        );
      open();
      finish();
    });
  });
  function finish(): void {
    if (hasFinished) return;
    hasFinished = true;
    void root.finish().then(() => options.has('--test-force-exit') && process.exit());
  }
  process.on('exit', () => {
    for (const unit of session.active.filter(({ kind }) => kind === 'test'))
      onDone({ ...unit.outcome, failure: { kind: 'cancelled', text: 'the process ended during this test' } });
    if (root.outcome.failure) onDone({ ...root.outcome, children: [] });
    if (report?.end() === false) process.exitCode = 1;
  });
  return {
    root,
    open,
    onDone(outcome) {
      onDone(outcome);
      // The last hooks may close a server, without which the loop would never be idle.
      whenLoaded(() => root.children.at(-1)?.outcome === outcome && !session.active.length && finish());
    },
  };
}

/** A promise that says when someone waits for it. */
class Watched extends Promise<void> {
  static override readonly [Symbol.species] = Promise;

  constructor(
    done: Promise<void>,
    private readonly onWait: () => void,
  ) {
    super((resolve) => resolve(done));
  }

  // oxlint-disable-next-line unicorn/no-thenable -- It is a promise.
  override then<A = void, B = never>(
    onDone?: ((value: void) => A | PromiseLike<A>) | null,
    onError?: ((error: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    this.onWait();
    return super.then(onDone, onError);
  }
}

/** Node's own runner is part of its binary. This has the same interface, and leaves judging to `assert`. */
export function testBuiltin(line: CommandLine): object {
  let file: File | undefined;
  function current(): Unit {
    const [building, ...others] = session.building;
    if (session.active.length === 0 && others.length > 0)
      throw unavailable('Declaring a test after an `await`, in several suites at once,');
    return session.active.at(-1) ?? building ?? (file ??= startFile(line)).root;
  }
  function declaring(kind: 'suite' | 'test'): object {
    const declare = (args: unknown[], more?: Options): Promise<void> => {
      const parent = current();
      const done = parent.add(
        unitOf(kind, args, parent, more),
        parent.kind === 'file' ? file?.onDone : undefined,
      );
      return new Watched(done, () => file?.open());
    };
    const marked = ['skip', 'todo', 'only'].map((mark) => [
      mark,
      (...args: unknown[]) => declare(args, { [mark]: true }),
    ]);
    return Object.assign((...args: unknown[]) => declare(args), Object.fromEntries(marked) as object);
  }
  const hooks = (['before', 'after', 'beforeEach', 'afterEach'] as HookName[]).map((name) => [
    name,
    (hook: Callback) => void current().hooks[name].push(hook),
  ]);
  const [test, suite] = [declaring('test'), declaring('suite')];
  return Object.assign(
    test,
    Object.fromEntries(hooks) as object,
    { test, it: test, suite, describe: suite, mock: new MockTracker() },
    missing('node:test', 'run'),
  );
}
