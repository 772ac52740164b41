import EventEmitter from 'events';
import { inspect } from 'node-inspect-extracted';
import { NOWHERE, type Link } from '@/sandbox/kernel/calls';
import { SystemError } from '@/sandbox/kernel/errors';
import { SIGNALS } from '@/sandbox/kernel/signals';
import { coded, fileError, missing } from '@/sandbox/node/errors';
import { hooks, keepGoing, nextTick, program, when } from '@/sandbox/node/loop';
import { cwd, EXEC_PATH, kernel, moveTo, now, self, VERSION, whole } from '@/sandbox/node/system';
import { bytesOf } from './buffer';
import { openChannel } from './channel';
import { PipeStream, Writable } from './stream';

const clock = performance.now.bind(performance);
const startedAt = clock();
const HEAP = 64 * 1024 ** 2;

/** The worker's own, which a program may replace on `process`. */
export const ending = {
  /** Hears of the error that ends the process. */
  onCrash(error: unknown): void {
    writeTo(
      2,
      `${error instanceof Error ? inspect(error) : `Uncaught ${inspect(error)}`}\n\nNode.js v${VERSION} in Deskhand's sandbox\n`,
    );
  },
};

export function writeTo(fd: number, data: unknown): void {
  now().send(self.stdio[fd] ?? NOWHERE, bytesOf(data));
}

function output(fd: number): Writable {
  const sink = new Writable({
    write(chunk, _, done) {
      try {
        writeTo(fd, chunk);
      } catch (error) {
        return done(fileError(error, 'write') as Error);
      }
      done();
    },
  });
  // Node never closes these.
  const end = (...args: unknown[]): Writable => {
    if (args[0] && typeof args[0] !== 'function') sink.write(args[0]);
    args.filter((arg) => typeof arg === 'function').forEach((callback) => nextTick(callback));
    return sink;
  };
  return Object.assign(sink, { fd, end, _isStdio: true });
}

function input(): PipeStream {
  const stdin = PipeStream.reading(self.stdio[0] ?? NOWHERE);
  return Object.assign(stdin, { fd: 0 })
    .on('pause', () => stdin.unref())
    .on('resume', () => stdin.ref());
}

/** Whatever is assigned becomes text. */
function environment(): NodeJS.ProcessEnv {
  return new Proxy(
    { ...self.env },
    { set: (target, name, value) => Reflect.set(target, name, String(value)) },
  );
}

function hrtime([seconds = 0, nanoseconds = 0]: number[] = []): number[] {
  const total = Math.floor(clock() * 1e6) - seconds * 1e9 - nanoseconds;
  return [Math.floor(total / 1e9), total % 1e9];
}

function emitWarning(
  warning: string | Error,
  kind?: string | { type?: string; code?: string; detail?: string },
  code?: unknown,
): void {
  const { type = 'Warning', ...rest } =
    typeof kind === 'object' ? kind : { type: kind, ...(typeof code === 'string' && { code }) };
  const error =
    typeof warning === 'string' ? Object.assign(new Error(warning), { name: type, ...rest }) : warning;
  if (error.name !== 'DeprecationWarning' || !process.noDeprecation)
    nextTick(() => process.emit('warning', error));
}

let isExiting = false;

function exit(code?: number | string): never {
  if (code !== undefined && code !== null) process.exitCode = code;
  if (!isExiting) {
    isExiting = process._exiting = true;
    process.emit('exit', process.exitCode ?? 0);
  }
  return reallyExit(Number(process.exitCode ?? 0));
}

function reallyExit(code: number): never {
  return now().exit({ code: code & 255 }) as never;
}

function onError(error: unknown, origin = 'uncaughtException'): void {
  try {
    process.emit('uncaughtExceptionMonitor', error, origin);
    if (process.emit('uncaughtException', error, origin)) return keepGoing();
  } catch (second) {
    ending.onCrash(second);
    reallyExit(7);
  }
  ending.onCrash(error);
  exit(1);
}

export function onRejection(reason: unknown, promise: Promise<unknown>): void {
  nextTick(() => {
    if (process.emit('unhandledRejection', reason, promise)) return;
    const message = `A promise was rejected with the reason "${inspect(reason)}", and nothing handled it.`;
    onError(
      typeof reason === 'object' && reason && 'stack' in reason
        ? reason
        : coded('ERR_UNHANDLED_REJECTION', message),
      'unhandledRejection',
    );
  });
}

function trapSignals(added?: string): void {
  const trapped = [...process.eventNames(), added ?? ''].filter((name): name is string =>
    Object.hasOwn(SIGNALS, name),
  );
  when(kernel.trap(trapped), (signal) => {
    if (!signal) return;
    trapSignals();
    process.emit(signal, signal, SIGNALS[signal]);
  });
}

const fields = {
  title: 'node',
  version: `v${VERSION}`,
  versions: { node: VERSION, v8: '12.4.254.21-node.33', uv: '1.51.0', modules: '127' },
  release: { name: 'node', lts: 'Jod' },
  features: { inspector: false, require_module: true, typescript: 'transform' },
  config: { variables: {} },
  arch: 'x64',
  platform: 'linux',
  execPath: EXEC_PATH,
  argv0: 'node',
  argv: [] as string[],
  execArgv: [] as string[],
  env: {} as NodeJS.ProcessEnv,
  exitCode: undefined as number | string | undefined,
  _exiting: false,
  allowedNodeEnvironmentFlags: new Set([
    '--require',
    '-r',
    '--import',
    '--no-warnings',
    '--enable-source-maps',
    '--experimental-vm-modules',
    '--conditions',
    '--max-old-space-size',
  ]),
  sourceMapsEnabled: false,
  cwd,
  chdir(path: string) {
    const found = now().find(whole(path));
    if (found?.kind !== 'directory')
      throw fileError(new SystemError(found ? 'ENOTDIR' : 'ENOENT'), 'chdir', cwd(), path);
    moveTo(found.real);
  },
  kill(pid: number, signal: string | number = 'SIGTERM') {
    const name = Object.keys(SIGNALS).find((one) => SIGNALS[one] === signal) ?? String(signal);
    try {
      // The kernel learns of a listener later than the process itself does.
      if (pid === self.pid && name !== 'SIGKILL' && process.listenerCount(name) > 0)
        nextTick(() => process.emit(name, name, SIGNALS[name]));
      else now().kill(pid, name);
    } catch (error) {
      throw fileError(error, 'kill');
    }
    return true;
  },
  exit,
  reallyExit,
  abort: () => reallyExit(134),
  nextTick,
  emitWarning,
  hrtime: Object.assign(hrtime, { bigint: () => BigInt(Math.floor(clock() * 1e6)) }),
  uptime: () => (clock() - startedAt) / 1000,
  umask: () => 0o22,
  getuid: () => 1000,
  geteuid: () => 1000,
  getgid: () => 1000,
  getegid: () => 1000,
  getgroups: () => [1000],
  // A worker cannot measure these, and runners ask for them as a matter of course.
  memoryUsage: Object.assign(
    () => ({ rss: HEAP, heapTotal: HEAP, heapUsed: HEAP, external: 0, arrayBuffers: 0 }),
    { rss: () => HEAP },
  ),
  cpuUsage: () => ({ user: 0, system: 0 }),
  constrainedMemory: () => 0,
  getActiveResourcesInfo: () => [],
  setSourceMapsEnabled() {},
  hasUncaughtExceptionCaptureCallback: () => false,
  report: { getReport: () => ({ header: { glibcVersionRuntime: '2.36' }, sharedObjects: [] }) },
  ...missing('process', 'binding dlopen resourceUsage setuid setgid setUncaughtExceptionCaptureCallback'),
};

export const process = Object.assign(
  Object.create(Object.create(EventEmitter.prototype) as object) as EventEmitter,
  fields,
) as EventEmitter &
  typeof fields & {
    noDeprecation?: boolean;
    mainModule?: object;
    stdout: Writable;
    stderr: Writable;
    stdin: PipeStream;
  };

export function startProcess(channel?: { link: Link; isAdvanced: boolean }): void {
  EventEmitter.call(process);
  Object.assign(process, { env: environment(), pid: self.pid, ppid: self.parent });
  Object.defineProperty(process, Symbol.toStringTag, { value: 'process', writable: true });
  for (const [name, make] of Object.entries({
    stdin: input,
    stdout: () => output(1),
    stderr: () => output(2),
  })) {
    let made: object | undefined;
    Object.defineProperty(process, name, {
      get: () => (made ??= make()),
      enumerable: true,
      configurable: true,
    });
  }
  for (const event of ['newListener', 'removeListener'])
    process.on(event, (name: string) => {
      if (Object.hasOwn(SIGNALS, name)) trapSignals(event === 'newListener' ? name : undefined);
    });
  process.on('warning', ({ name, message, code }: Error & { code?: string }) => {
    if (process.execArgv.includes('--no-warnings') || process.env.NODE_NO_WARNINGS) return;
    process.stderr.write(`(node:${self.pid}) ${code ? `[${code}] ` : ''}${name}: ${message}\n`);
  });
  if (channel) openChannel(process, channel.link, channel.isAdvanced);
  hooks.onError = onError;
  let isLast = false;
  hooks.onIdle = () => {
    if (isLast || process.listenerCount('beforeExit') === 0) {
      if (program.loading) writeTo(2, 'Warning: Detected unsettled top-level await\n');
      exit(program.loading && (process.exitCode ?? 13));
    }
    isLast = true;
    nextTick(() => process.emit('beforeExit', process.exitCode ?? 0));
  };
  hooks.onWork = () => void (isLast = false);
}
