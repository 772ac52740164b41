import assert from 'assert';
import { Buffer } from 'buffer';
import events from 'events';
import { format, inspect } from 'node-inspect-extracted';
import path from 'pathe';
import util from 'util';
import { v4 as uuid } from 'uuid';
import { relativeTo } from '@/base/paths';
import { decodeText } from '@/base/text';
import { findFiles } from '@/core/workspace/search/search';
import { handOver, Listings } from '@/sandbox/kernel/listings';
import { toBytes, wholePath, type Process, type Program } from '@/sandbox/kernel/program';
import { createNodeFiles, type NodeFiles } from './files';
import { createLoader } from './modules';
import { createTestRunner } from './test';

const TEST_FILE = /(^|\/)(test\/.*|test|test-[^/]*|[^/]*[._-]test|[^/]*\.spec)\.[cm]?[jt]s$/;

interface Script {
  path: string;
  source?: string;
}

function describeError(error: unknown): string {
  if (!(error instanceof Error)) return `Uncaught ${inspect(error)}`;
  // The function that wraps a module starts two lines above it.
  const frames = (error.stack ?? '')
    .split('\n')
    .filter((line) => /^\s+at (.* \()?\//.test(line))
    .map((line) =>
      line.replace(/:(\d+):\d+(\)?)$/, (_, at: string, end: string) => `:${Number(at) - 2}${end}`),
    );
  return [`${error.name}: ${error.message}`, ...frames.slice(0, 8)].join('\n');
}

/** Runs the scripts until nothing is left to wait for, or until they need a directory that is not loaded. */
async function attempt(
  process: Process,
  scripts: Script[],
  files: NodeFiles,
  translated: Map<string, string>,
): Promise<number> {
  const { promise: ended, resolve: end } = Promise.withResolvers<number>();
  let over = false;
  const write =
    (sink: Process['stdout']) =>
    (data: string | Uint8Array): boolean => {
      if (!over && files.missed.size === 0) sink(data);
      return true;
    };
  const [out, err] = [write(process.stdout), write(process.stderr)];
  const log = (...values: unknown[]): void => void out(`${format(...values)}\n`);
  const warn = (...values: unknown[]): void => void err(`${format(...values)}\n`);
  function finish(code: number): void {
    over = true;
    end(code);
  }
  function crash(error: unknown): void {
    warn('%s', describeError(error));
    finish(1);
  }

  const timers = new Set<unknown>();
  function clear(timer: unknown): void {
    if (timers.delete(timer)) clearInterval(timer as number);
  }
  const timing =
    (repeats: boolean) =>
    (work: (...args: unknown[]) => void, wait = 0, ...args: unknown[]): unknown => {
      const timer = setInterval(() => {
        if (!repeats) clear(timer);
        try {
          work(...args);
        } catch (error) {
          crash(error);
        }
      }, wait);
      timers.add(timer);
      return timer;
    };
  const timeout = timing(false);
  const clock = {
    setTimeout: timeout,
    setInterval: timing(true),
    setImmediate: (work: () => void) => timeout(work),
    clearTimeout: clear,
    clearInterval: clear,
  };

  const self = Object.assign(new events.EventEmitter(), {
    argv: ['node', ...process.args],
    env: { ...process.env },
    platform: 'linux',
    versions: {},
    exitCode: 0,
    cwd: () => process.directory,
    nextTick: (work: (...args: unknown[]) => void, ...args: unknown[]) => queueMicrotask(() => work(...args)),
    stdout: { write: out },
    stderr: { write: err },
    stdin: Object.assign(new events.EventEmitter(), {
      setEncoding: () => self.stdin,
      resume: () => self.stdin,
      async *[Symbol.asyncIterator]() {
        yield Buffer.from(process.stdin);
      },
    }),
    exit(code?: number): never {
      finish(code ?? self.exitCode);
      throw new Error('The program has ended.');
    },
  });
  const tests = createTestRunner((line) => log('%s', line), describeError);
  const paths = {
    ...path,
    sep: '/',
    resolve: (...parts: string[]) => path.resolve(process.directory, ...parts),
  };
  const builtins = {
    assert,
    'assert/strict': assert.strict,
    buffer: { Buffer },
    crypto: { webcrypto: crypto, subtle: crypto.subtle, randomUUID: () => uuid() },
    events,
    fs: files.fs,
    'fs/promises': files.fs.promises,
    os: { EOL: '\n', tmpdir: () => process.scratch, homedir: () => process.scratch, platform: () => 'linux' },
    path: { ...paths, posix: paths },
    perf_hooks: { performance },
    process: self,
    test: tests.module,
    timers: clock,
    'timers/promises': {
      setTimeout: (wait: number, value: unknown) => new Promise((resolve) => timeout(resolve, wait, value)),
    },
    url: {
      URL,
      URLSearchParams,
      fileURLToPath: (url: string) => decodeURIComponent(new URL(url).pathname),
      pathToFileURL: (file: string) => new URL(`file://${encodeURI(paths.resolve(file))}`),
    },
    util: { ...util, format, inspect, TextEncoder, TextDecoder },
  };
  const console = {
    log,
    info: log,
    debug: log,
    dir: log,
    table: log,
    error: warn,
    warn,
    trace: warn,
    assert: (holds: unknown, ...values: unknown[]) => holds || warn('Assertion failed', ...values),
  };
  const load = createLoader({
    files,
    builtins,
    translated,
    globals: { ...clock, console, process: self, Buffer },
  });

  async function runAll(): Promise<void> {
    for (const script of scripts) {
      await load(script.path, script.source);
      await tests.run();
    }
    if (process.stdin.length > 0) self.stdin.emit('data', Buffer.from(process.stdin));
    self.stdin.emit('end');
    do await new Promise((resolve) => setTimeout(resolve, 5));
    while (timers.size > 0 && !over && files.missed.size === 0);
    const { pass, fail, skipped } = tests.counts;
    if (pass + fail + skipped > 0)
      log(`ℹ tests ${pass + fail + skipped}\nℹ pass ${pass}\nℹ fail ${fail}\nℹ skipped ${skipped}`);
    finish(fail > 0 ? 1 : self.exitCode);
  }

  const onRejection = (event: PromiseRejectionEvent): void => (event.preventDefault(), crash(event.reason));
  globalThis.onunhandledrejection = onRejection;
  runAll().catch(crash);
  return ended.finally(() => timers.forEach(clear));
}

async function scriptsOf({
  args,
  host,
  directory,
  stdin,
}: Process): Promise<{ scripts: Script[]; args: string[] }> {
  const start = args.findIndex((arg) => !/^--(experimental|no-|input-type|test-reporter|enable-)/.test(arg));
  const [first = '-', ...rest] = start < 0 ? [] : args.slice(start);
  const inline = (source: string): Script[] => [{ path: wholePath(directory, '[eval].ts'), source }];
  if (first === '-') return { scripts: inline(decodeText(stdin)), args: [first, ...rest] };
  if (first === '-e' || first === '--eval') return { scripts: inline(rest[0] ?? ''), args: rest.slice(1) };
  if (first === '-p' || first === '--print')
    return { scripts: inline(`console.log(eval(${JSON.stringify(rest[0])}))`), args: rest.slice(1) };
  if (first !== '--test') {
    if (first.startsWith('-'))
      throw new Error(
        `${first} is not supported. This is not Node itself: it runs a file, -e, -p or --test.`,
      );
    return { scripts: [{ path: wholePath(directory, first) }], args: [wholePath(directory, first), ...rest] };
  }
  const scripts: Script[] = [];
  const named = rest.filter((arg) => !arg.startsWith('-'));
  for (const typed of named.length > 0 ? named : ['.']) {
    const glob = typed.includes('*') ? typed : undefined;
    const root = wholePath(directory, glob ? '.' : typed);
    const isTest = (file: string): boolean =>
      !file.includes('/node_modules/') && TEST_FILE.test(relativeTo(directory, file));
    for (const file of await findFiles(host, { root, glob }))
      if (glob || file === root || isTest(file)) scripts.push({ path: file });
  }
  if (scripts.length === 0) throw new Error('no test files were found.');
  return { scripts, args: [] };
}

/**
 * JavaScript cannot wait inside `require` or `readFileSync`. So a run that comes to a directory which is not
 * loaded is thrown away, and starts again once it is. That is safe because a run has no effect until its end.
 */
export const node: Program = async (process) => {
  const { scripts, args } = await scriptsOf(process);
  const listings = new Listings(process.host);
  const translated = new Map<string, string>();
  let shown = 0;
  let needed = [process.directory];
  for (;;) {
    await Promise.all(needed.map((directory) => listings.load(directory)));
    const files = createNodeFiles(listings, process);
    let written = 0;
    // What an earlier attempt printed is not printed again.
    const once =
      (sink: Process['stdout']): Process['stdout'] =>
      (data) => {
        if (++written <= shown) return;
        shown = written;
        sink(toBytes(data));
      };
    const code = await attempt(
      { ...process, args, stdout: once(process.stdout), stderr: once(process.stderr) },
      scripts,
      files,
      translated,
    );
    needed = [...files.missed];
    if (needed.length > 0) continue;
    await handOver(process.host, files.effects, files.looked);
    return code;
  }
};
