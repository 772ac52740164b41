import assert from 'assert';

type Body = (context: object, done: (error?: unknown) => void) => unknown;
type Hooks = Record<'before' | 'after' | 'beforeEach' | 'afterEach', (() => unknown)[]>;

interface Test {
  name: string;
  body?: Body;
  skip: boolean;
  /** Only a suite has them. */
  hooks?: Hooks;
  children: Test[];
}

const noHooks = (): Hooks => ({ before: [], after: [], beforeEach: [], afterEach: [] });

function testOf(args: unknown[], skipped = false): Test {
  const body = args.find((arg) => typeof arg === 'function') as Body | undefined;
  const options = args.find((arg) => typeof arg === 'object') as
    { skip?: unknown; todo?: unknown } | undefined;
  const name = typeof args[0] === 'string' ? args[0] : body?.name || '<anonymous>';
  return { name, body, skip: skipped || Boolean(options?.skip || options?.todo), children: [] };
}

function mockFunction(implementation: (...args: unknown[]) => unknown = () => {}): unknown {
  const calls: object[] = [];
  function mocked(this: unknown, ...args: unknown[]): unknown {
    const call = { arguments: args, result: undefined as unknown };
    calls.push(call);
    return (call.result = implementation.apply(this, args));
  }
  return Object.assign(mocked, { mock: { calls, callCount: () => calls.length } });
}

export interface TestRunner {
  /** The `node:test` module. */
  module: unknown;
  /** Runs the tests that were declared since the last call. */
  run: () => Promise<void>;
  counts: { pass: number; fail: number; skipped: number };
}

export function createTestRunner(
  print: (line: string) => void,
  describeError: (error: unknown) => string,
): TestRunner {
  const counts = { pass: 0, fail: 0, skipped: 0 };
  const newRoot = (): Test => ({ name: '', skip: false, hooks: noHooks(), children: [] });
  let current = newRoot();

  async function runBody(test: Test, indent: string): Promise<boolean> {
    let subtests = Promise.resolve(true);
    const cleanUps: (() => unknown)[] = [];
    const context = {
      name: test.name,
      assert,
      mock: { fn: mockFunction },
      diagnostic: (text: string) => print(`${indent}ℹ ${text}`),
      skip: () => (test.skip = true),
      todo: () => (test.skip = true),
      after: (work: () => unknown) => cleanUps.push(work),
      test: (...args: unknown[]) =>
        (subtests = subtests.then(
          async (passed) => (await runTest(testOf(args), [], `${indent}  `)) && passed,
        )),
    };
    try {
      await new Promise((resolve, reject) => {
        const result = test.body?.(context, (error) => (error ? reject(error) : resolve(null)));
        Promise.resolve(result).then(() => (test.body?.length ?? 0) < 2 && resolve(null), reject);
      });
      return await subtests;
    } finally {
      for (const work of cleanUps) await work();
    }
  }

  async function runTest(test: Test, above: Hooks[], indent: string): Promise<boolean> {
    const runAll = async (hooks: (() => unknown)[]): Promise<void> => {
      for (const hook of hooks) await hook();
    };
    let passed = true;
    let problem = '';
    try {
      if (test.hooks && !test.skip) {
        if (test.name) print(`${indent}▶ ${test.name}`);
        await runAll(test.hooks.before);
        for (const child of test.children)
          passed =
            (await runTest(child, [...above, test.hooks], test.name ? `${indent}  ` : indent)) && passed;
        await runAll(test.hooks.after);
        return passed;
      }
      if (!test.skip) {
        await runAll(above.flatMap(({ beforeEach }) => beforeEach));
        passed = await runBody(test, indent).finally(() =>
          runAll(above.toReversed().flatMap(({ afterEach }) => afterEach)),
        );
      }
    } catch (error) {
      passed = false;
      problem = `\n${describeError(error).replace(/^/gm, `${indent}    `)}`;
    }
    const outcome = passed ? (test.skip ? 'skipped' : 'pass') : 'fail';
    counts[outcome]++;
    print(`${indent}${{ pass: '✔', fail: '✖', skipped: '﹣' }[outcome]} ${test.name}${problem}`);
    return passed;
  }

  function declaring(isSuite: boolean): object {
    const declare =
      (skipped: boolean) =>
      (...args: unknown[]): void => {
        const test = testOf(args, skipped);
        const parent = current;
        parent.children.push(test);
        if (!isSuite || test.skip) return;
        current = Object.assign(test, { hooks: noHooks() });
        try {
          test.body?.({}, () => {});
        } finally {
          current = parent;
        }
      };
    return Object.assign(declare(false), { only: declare(false), skip: declare(true), todo: declare(true) });
  }

  const test = declaring(false);
  const hooks = (Object.keys(noHooks()) as (keyof Hooks)[]).map((name) => [
    name,
    (work: () => unknown) => current.hooks?.[name].push(work),
  ]);
  return {
    module: Object.assign(
      test,
      { test, it: test, describe: declaring(true), suite: declaring(true), mock: { fn: mockFunction } },
      Object.fromEntries(hooks),
    ),
    counts,
    async run() {
      const root = current;
      current = newRoot();
      await runTest(root, [], '');
    },
  };
}
