import EventEmitter from 'events';
import { fileURLToPath } from 'unenv/node/url';
import { NOWHERE, type Link } from '@/sandbox/kernel/calls';
import { missing, unavailable } from '@/sandbox/node/errors';
import { Handle, later, when } from '@/sandbox/node/loop';
import { cwd, EXEC_PATH, kernel, now, self, whole } from '@/sandbox/node/system';
import { environmentOf, inheritedFlags } from './child-process';
import { makeLinks, MessageChannel, MessagePort, pack, unpack, type Packed } from './ports';
import { ending, process } from './process';
import { PipeStream } from './stream';

/** What a `Worker` tells the process that stands for its thread. */
export interface Threaded {
  kind: 'thread';
  messages: Link;
  /** Carries the error that ends it. */
  crashes: Link;
  data: Packed;
  shared: Map<unknown, unknown>;
}

interface Options {
  eval?: boolean;
  argv?: unknown[];
  execArgv?: string[];
  env?: Record<string, unknown> | symbol;
  workerData?: unknown;
  transferList?: unknown[];
  stdin?: boolean;
  stdout?: boolean;
  stderr?: boolean;
}

let shared = new Map<unknown, unknown>();

class Worker extends EventEmitter {
  readonly threadId: number;
  readonly stdin: PipeStream | null;
  readonly stdout: PipeStream;
  readonly stderr: PipeStream;
  readonly resourceLimits = {};
  readonly #port: MessagePort;
  readonly #handle = new Handle().activate(true);
  readonly #exited = Promise.withResolvers<number>();

  constructor(script: string | URL, options: Options = {}) {
    super();
    const { env, argv = [], execArgv = inheritedFlags() } = options;
    if (typeof env === 'symbol') throw unavailable('SHARE_ENV');
    const [[messages, theirs], [crashes, theirCrashes]] = [makeLinks(), makeLinks()];
    const stdio = [
      options.stdin ? now().pipe() : NOWHERE,
      options.stdout ? now().pipe() : self.stdio[1],
      options.stderr ? now().pipe() : self.stdio[2],
    ].map((pipe) => pipe ?? NOWHERE);
    const target = options.eval
      ? ['-e', String(script)]
      : [
          typeof script === 'string'
            ? whole(script)
            : script.protocol === 'file:'
              ? fileURLToPath(script)
              : script.href,
        ];
    const detail: Threaded = {
      kind: 'thread',
      messages: theirs,
      crashes: theirCrashes,
      data: pack(options.workerData, options.transferList),
      shared,
    };
    const command = {
      argv: [EXEC_PATH, ...execArgv, ...target, ...argv.map(String)],
      directory: cwd(),
      env: environmentOf(env),
    };
    this.threadId = now().spawn({ ...command, stdio, detail, links: [theirs, theirCrashes] });
    for (const { from, to } of [theirs, theirCrashes])
      void Promise.all([kernel.release(from, 'read'), kernel.release(to, 'write')]);

    const [input = NOWHERE, output = NOWHERE, errors = NOWHERE] = stdio;
    const reader = (wanted: boolean | undefined, pipe: number): PipeStream => (
      wanted && void kernel.release(pipe, 'write'),
      PipeStream.reading(wanted ? pipe : NOWHERE).unref()
    );
    this.stdin = options.stdin ? PipeStream.writing(input) : null;
    [this.stdout, this.stderr] = [reader(options.stdout, output), reader(options.stderr, errors)];
    this.#port = new MessagePort(messages).on('message', (message) => this.emit('message', message));
    this.#port.unref();
    later(() => this.emit('online'));
    // Its last messages come before its end.
    const drained = new Promise((resolve) => this.#port.once('close', resolve));
    when(
      Promise.all([kernel.wait(this.threadId), kernel.receive(crashes.from), drained]),
      ([{ code, signal }, [crash]]) => {
        this.#handle.activate(false);
        this.#exited.resolve(signal ? 1 : code);
        later(() => this.emit('exit', signal ? 1 : code));
        const [error, fields] = (crash ?? []) as [unknown, object];
        if (crash) this.emit('error', error instanceof Error ? Object.assign(error, fields) : error);
      },
    );
  }

  postMessage(...args: Parameters<MessagePort['postMessage']>): void {
    this.#port.postMessage(...args);
  }

  terminate(): Promise<number> {
    this.#handle.ref();
    // It may have ended already.
    kernel.kill(this.threadId, 'SIGKILL').catch(() => {});
    return this.#exited.promise;
  }

  ref(): void {
    this.#handle.ref();
  }

  unref(): void {
    this.#handle.unref();
  }
}

export const workerThreads = {
  Worker,
  MessageChannel,
  MessagePort,
  isMainThread: true,
  isInternalThread: false,
  threadId: 0,
  parentPort: null as MessagePort | null,
  workerData: null as unknown,
  resourceLimits: {},
  SHARE_ENV: Symbol.for('nodejs.worker_threads.SHARE_ENV'),
  receiveMessageOnPort: (port: MessagePort) => MessagePort.receiveNow(port),
  getEnvironmentData: (key: unknown) => shared.get(key),
  setEnvironmentData: (key: unknown, value: unknown) => void shared.set(key, value),
  // Nothing is ever moved here, only copied.
  markAsUntransferable() {},
  markAsUncloneable() {},
  ...missing(
    'worker_threads',
    'BroadcastChannel moveMessagePortToContext isMarkedAsUntransferable postMessageToThread',
  ),
};

export function becomeThread({ messages, crashes, data, shared: inherited }: Threaded): void {
  shared = inherited;
  Object.assign(workerThreads, {
    isMainThread: false,
    threadId: self.pid,
    parentPort: new MessagePort(messages),
    workerData: unpack(data),
  });
  Object.assign(process, { pid: self.parent });
  ending.onCrash = (error) => {
    // A clone of an error loses its own fields.
    const fields = Object.entries(Object(error) as object).filter(([, value]) => Object(value) !== value);
    now().send(crashes.to, [error, Object.fromEntries(fields)]);
  };
}
