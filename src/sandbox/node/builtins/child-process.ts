import { Buffer } from 'buffer';
import EventEmitter from 'events';
import { fileURLToPath } from 'unenv/node/url';
import { NOWHERE, type Command, type Link, type Pipe, type Status } from '@/sandbox/kernel/calls';
import { ERRORS, SystemError, type Errno } from '@/sandbox/kernel/errors';
import { SIGNALS } from '@/sandbox/kernel/signals';
import { abortError, coded, unavailable, wrongType } from '@/sandbox/node/errors';
import { Handle, nextTick, Timeout, when } from '@/sandbox/node/loop';
import { cwd, EXEC_PATH, kernel, now, self, whole } from '@/sandbox/node/system';
import { asBuffer, bytesOf } from './buffer';
import { openChannel } from './channel';
import { process } from './process';
import { PipeStream } from './stream';

type Slot = string | number | null | undefined | { fd?: number };

interface Options {
  cwd?: string | URL;
  env?: Record<string, unknown>;
  shell?: boolean | string;
  stdio?: string | Slot[];
  serialization?: string;
  timeout?: number;
  killSignal?: string;
  signal?: AbortSignal;
  input?: unknown;
  encoding?: BufferEncoding | 'buffer' | null;
  maxBuffer?: number;
  silent?: boolean;
  execPath?: string;
  execArgv?: string[];
}

/** What `fork` tells the child. */
export interface Forked {
  kind: 'fork';
  link: Link;
  isAdvanced: boolean;
}

type Outcome = (error: Error | null, stdout: string | Buffer, stderr: string | Buffer) => void;

const MAX_BUFFER = 1024 * 1024;

function argumentsOf(rest: unknown[]): [string[], Options, Outcome | undefined] {
  const options = rest.find((arg) => typeof arg === 'object' && arg && !Array.isArray(arg)) as
    Options | undefined;
  return [
    (rest.find(Array.isArray) ?? []).map(String),
    options ?? {},
    rest.find((arg) => typeof arg === 'function') as Outcome | undefined,
  ];
}

export function environmentOf(env: Record<string, unknown> = process.env): Record<string, string> {
  const entries: [string, string][] = [];
  // Node passes on inherited names too.
  for (const name in env) if (env[name] !== undefined) entries.push([name, String(env[name] as string)]);
  return Object.fromEntries(entries);
}

function commandOf(file: unknown, args: string[], options: Options): Command {
  if (typeof file !== 'string') throw wrongType('file', 'of type string', file);
  const { cwd: place, shell } = options;
  const directory = place ? whole(typeof place === 'string' ? place : fileURLToPath(place)) : cwd();
  const argv = shell
    ? [shell === true ? '/bin/sh' : shell, '-c', [file, ...args].join(' ')]
    : [file, ...args];
  return { argv, directory, env: environmentOf(options.env) };
}

/** For each descriptor, a pipe to inherit, or what to make. */
function slotsOf({ stdio = 'pipe' }: Options): (Pipe | 'pipe' | 'ipc')[] {
  const slots: Slot[] =
    typeof stdio === 'string'
      ? [stdio, stdio, stdio]
      : [0, 1, 2].map((fd) => stdio[fd]).concat(stdio.slice(3));
  return slots.map((slot, at) => {
    if (slot === 'ignore' || (at > 2 && !slot)) return NOWHERE;
    if (slot === 'ipc' || (at < 3 && (slot ?? 'pipe') === 'pipe') || slot === 'overlapped')
      return slot === 'ipc' ? slot : 'pipe';
    const fd = slot === 'inherit' ? at : typeof slot === 'object' ? slot?.fd : slot;
    const pipe = typeof fd === 'number' && at < 3 ? self.stdio[fd] : undefined;
    if (pipe === undefined)
      throw unavailable('This `stdio`', "a child gets pipes, 'ipc', or the standard streams of its parent");
    return pipe;
  });
}

function spawnError(code: Errno, syscall: string, [file, ...spawnargs]: string[]): Error {
  return Object.assign(new Error(`${syscall} ${file} ${code}`), {
    errno: -ERRORS[code][0],
    code,
    syscall: `${syscall} ${file}`,
    path: file,
    spawnargs,
  });
}

class ChildProcess extends EventEmitter {
  pid?: number;
  stdin: PipeStream | null = null;
  stdout: PipeStream | null = null;
  stderr: PipeStream | null = null;
  stdio: (PipeStream | null)[] = [];
  exitCode: number | null = null;
  signalCode: string | null = null;
  killed = false;
  connected = false;
  spawnfile = '';
  spawnargs: string[] = [];
  readonly #handle = new Handle();
  /** The exit, and each stream and channel, that `close` still waits for. */
  #open = 1;

  spawn(command: Command, options: Options): this {
    const slots = slotsOf(options);
    const stdio = slots
      .slice(0, 3)
      .map((slot) => (typeof slot === 'number' ? slot : slot === 'pipe' ? now().pipe() : NOWHERE));
    const link = slots.includes('ipc') ? { from: now().pipe(), to: now().pipe() } : undefined;
    const isAdvanced = options.serialization === 'advanced';
    const detail: Forked | undefined = link && {
      kind: 'fork',
      link: { from: link.to, to: link.from },
      isAdvanced,
    };
    [this.spawnfile = '', this.spawnargs] = [command.argv[0], command.argv];
    let failure: Errno | undefined;
    try {
      this.pid = now().spawn({ ...command, stdio, detail, links: detail && [detail.link] });
    } catch (error) {
      if (!(error instanceof SystemError)) throw error;
      failure = error.code;
      if (error.reason) void kernel.note(error.reason);
    }
    this.stdio = stdio.map((pipe, at) => {
      if (slots[at] !== 'pipe') return null;
      void kernel.release(pipe, at === 0 ? 'read' : 'write');
      if (at === 0) return PipeStream.writing(pipe);
      this.#open++;
      const stream = PipeStream.reading(pipe).on('close', () => this.#closeOne());
      stream.read(0);
      return stream;
    });
    [this.stdin = null, this.stdout = null, this.stderr = null] = this.stdio;
    if (link) {
      void kernel.release(link.from, 'write');
      void kernel.release(link.to, 'read');
      this.#open++;
      openChannel(this, link, isAdvanced, () => this.#closeOne());
    }
    this.#watch(options, failure);
    return this;
  }

  kill(signal: string | number = 'SIGTERM'): boolean {
    const name = Object.keys(SIGNALS).find((one) => SIGNALS[one] === signal) ?? String(signal);
    if (name !== '0' && !SIGNALS[name])
      throw coded('ERR_UNKNOWN_SIGNAL', `Unknown signal: ${name}`, TypeError);
    try {
      now().kill(this.pid ?? 0, name);
    } catch {
      return false;
    }
    return (this.killed = true);
  }

  ref(): void {
    this.#handle.ref();
  }

  unref(): void {
    this.#handle.unref();
  }

  #watch({ timeout, signal, killSignal }: Options, failure?: Errno): void {
    const timer = timeout ? new Timeout(() => this.kill(killSignal), timeout, [], false) : undefined;
    const abort = (): void => {
      if (this.kill(killSignal)) this.emit('error', abortError(signal));
    };
    if (signal?.aborted) nextTick(abort);
    else signal?.addEventListener('abort', abort);
    if (!failure) nextTick(() => this.emit('spawn'));
    this.#handle.activate(true);
    when(
      this.pid ? kernel.wait(this.pid) : Promise.resolve<Status>({ code: 127, missing: true }),
      (status) => {
        this.#handle.activate(false);
        timer?.close();
        signal?.removeEventListener('abort', abort);
        this.stdin?.destroy();
        [this.exitCode, this.signalCode] = status.signal
          ? [null, status.signal]
          : [status.missing ? -2 : status.code, null];
        nextTick(() => {
          // Output that nobody reads must not keep `close` from coming.
          for (const stream of [this.stdout, this.stderr])
            if (!stream?.listenerCount('readable')) stream?.resume();
          this.#closeOne();
        });
        if (status.missing) this.emit('error', spawnError(failure ?? 'ENOENT', 'spawn', this.spawnargs));
        else this.emit('exit', this.exitCode, this.signalCode);
      },
    );
  }

  #closeOne(): void {
    if (--this.#open === 0) this.emit('close', this.exitCode, this.signalCode);
  }
}

function spawn(file: unknown, ...rest: unknown[]): ChildProcess {
  const [args, options] = argumentsOf(rest);
  return new ChildProcess().spawn(commandOf(file, args, options), options);
}

function fork(path: string | URL, ...rest: unknown[]): ChildProcess {
  const [args, options] = argumentsOf(rest);
  const {
    execPath = EXEC_PATH,
    execArgv = inheritedFlags(),
    silent,
    stdio = silent ? 'pipe' : 'inherit',
  } = options;
  const slots = typeof stdio === 'string' ? [stdio, stdio, stdio, 'ipc'] : stdio;
  return spawn(execPath, [...execArgv, typeof path === 'string' ? path : fileURLToPath(path), ...args], {
    ...options,
    shell: false,
    stdio: slots,
  });
}

/** A child that inherited `-e` would run its parent's code again. */
export function inheritedFlags(): string[] {
  return process.execArgv.filter(
    (_, at, all) => ![all[at], all[at - 1]].some((flag) => /^(-e|-p|--eval|--print)$/.test(flag ?? '')),
  );
}

function decoded(bytes: Buffer, encoding: Options['encoding']): string | Buffer {
  return encoding && encoding !== 'buffer' ? bytes.toString(encoding) : bytes;
}

function execFile(file: string, ...rest: unknown[]): ChildProcess {
  const [args, { encoding = 'utf8', maxBuffer = MAX_BUFFER, ...options }, callback] = argumentsOf(rest);
  const child = spawn(file, args, { ...options, stdio: 'pipe' });
  const cmd = [file, ...args].join(' ');
  let failure: Error | undefined;
  const outputs = (['stdout', 'stderr'] as const).map((name) => {
    const chunks: Buffer[] = [];
    let size = 0;
    child[name]?.on(
      encoding && encoding !== 'buffer' ? (child[name].setEncoding(encoding), 'data') : 'data',
      (chunk: string | Buffer) => {
        chunks.push(asBuffer(bytesOf(chunk, encoding as BufferEncoding)));
        if ((size += chunk.length) <= maxBuffer) return;
        failure ??= coded(
          'ERR_CHILD_PROCESS_STDIO_MAXBUFFER',
          `${name} maxBuffer length exceeded`,
          RangeError,
        );
        child.kill(options.killSignal);
      },
    );
    return chunks;
  });
  child.on('error', (error) => (failure ??= error));
  child.on('close', (code: number | null, signal: string | null) => {
    const [stdout = '', stderr = ''] = outputs.map((chunks) =>
      decoded(Buffer.concat(chunks).subarray(0, maxBuffer), encoding),
    );
    if (code !== 0)
      failure ??= Object.assign(new Error(`Command failed: ${cmd}\n${stderr.toString()}`), {
        code,
        killed: child.killed,
        signal,
      });
    callback?.(failure ? Object.assign(failure, { cmd }) : null, stdout, stderr);
  });
  return child;
}

function exec(line: string, ...rest: unknown[]): ChildProcess {
  const [, options, callback] = argumentsOf(rest);
  return execFile(line, { ...options, shell: options.shell || true }, callback);
}

for (const start of [exec, execFile]) {
  const value = (file: string, ...rest: unknown[]): Promise<object> => {
    const { promise, resolve, reject } = Promise.withResolvers<object>();
    const done: Outcome = (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr });
    return Object.assign(promise, { child: start(file, ...rest, done) });
  };
  Object.defineProperty(start, Symbol.for('nodejs.util.promisify.custom'), { value });
}

interface Result {
  pid: number;
  status: number | null;
  signal: string | null;
  output: unknown[] | null;
  stdout: string | Buffer | null;
  stderr: string | Buffer | null;
  error?: Error;
}

function spawnSync(file: unknown, ...rest: unknown[]): Result {
  const [args, options] = argumentsOf(rest);
  const command = commandOf(file, args, options);
  const [stdin, stdout, stderr] = slotsOf(options).map((slot) =>
    typeof slot === 'number' ? slot : undefined,
  );
  const { input, timeout, maxBuffer = MAX_BUFFER, encoding } = options;
  const unstarted = (code: Errno): Result => ({
    error: spawnError(code, 'spawnSync', command.argv),
    status: null,
    signal: null,
    output: null,
    pid: 0,
    stdout: null,
    stderr: null,
  });
  try {
    const given = input === undefined || input === null ? (stdin ?? NOWHERE) : bytesOf(input);
    const ran = now().run({ ...command, stdin: given, stdout, stderr, timeout, maxBuffer });
    if (ran.missing) return unstarted('ENOENT');
    const out = stdout === undefined ? decoded(asBuffer(ran.stdout), encoding) : null;
    const errors = stderr === undefined ? decoded(asBuffer(ran.stderr), encoding) : null;
    const error = ran.stopped && { error: spawnError(ran.stopped, 'spawnSync', command.argv) };
    return {
      ...error,
      status: ran.signal ? null : ran.code,
      signal: ran.signal ?? null,
      output: [null, out, errors],
      pid: ran.pid,
      stdout: out,
      stderr: errors,
    };
  } catch (error) {
    if (!(error instanceof SystemError)) throw error;
    if (error.reason) void kernel.note(error.reason);
    return unstarted(error.code);
  }
}

function execFileSync(file: string, ...rest: unknown[]): Result['stdout'] {
  const [args, options] = argumentsOf(rest);
  const result = spawnSync(file, args, options);
  if (!options.stdio && result.stderr?.length) process.stderr.write(result.stderr);
  if (result.status === 0 && !result.error) return result.stdout;
  const said = result.stderr?.length ? `\n${result.stderr.toString()}` : '';
  throw Object.assign(
    result.error ?? new Error(`Command failed: ${[file, ...args].join(' ')}${said}`),
    result,
  );
}

export const childProcess = {
  ChildProcess,
  spawn,
  fork,
  exec,
  execFile,
  spawnSync,
  execFileSync,
  execSync: (line: string, options: Options = {}) =>
    execFileSync(line, { ...options, shell: options.shell || true }),
};
