import type { Bytes } from '@/base/entries';
import { concat } from './bytes';
import {
  KERNEL,
  NOWHERE,
  TERMINAL,
  type Calls,
  type Condition,
  type FileCalls,
  type Pipe,
  type ProcessCalls,
  type Ran,
  type Run,
  type Self,
  type Spawn,
  type Start,
  type Status,
} from './calls';
import { SystemError, toFault } from './errors';
import { launchOf } from './launch';
import type { PackageAnswers } from './package-answers';
import type { Pipes } from './pipes';
import type { ProgramName, Surroundings } from './protocol';
import { HARMLESS, SIGNALS } from './signals';
import { BUFFER_BYTES, deliver, encode, QUESTIONS, type Answer, type Request, type Retry } from './wire';
import type { ProcessWorker } from './workers';

const MAX_PROCESSES = 32;
const MAX_COLLECTED = 256 * 1024 * 1024;

interface Process {
  worker?: ProcessWorker;
  ended: PromiseWithResolvers<Status>;
  unanswered: number;
  trap?: { signals: string[]; flag?: Int32Array; resolve: (signal: string | null) => void };
}

interface Parts {
  files: FileCalls;
  pipes: Pipes;
  answers: PackageAnswers;
  surroundings: Omit<Surroundings, 'directory'>;
  workerFor: (program: ProgramName, onDeath: (cause: string) => void) => Promise<ProcessWorker>;
  callsOf: (pid: number) => Calls;
  onExit: (pid: number, snapshot?: Bytes) => void;
  /** Ends the whole command. */
  abort: (cause: string) => void;
}

/** Starts each process in a worker of its own, and answers its calls. */
export class Processes {
  /** Whether any process has ended with an error. */
  hasFailure = false;
  private readonly living = new Map<number, Process>();
  private readonly statuses = new Map<number, Promise<Status>>();
  private last = KERNEL;

  constructor(private readonly parts: Parts) {}

  async spawn(parent: number, spawn: Spawn): Promise<number> {
    const { files, pipes, surroundings, abort } = this.parts;
    const { program, argv } = await launchOf(files, spawn);
    if (this.living.size >= MAX_PROCESSES) {
      // A program that retries would otherwise keep the machine busy until its time is up.
      abort(`The command was ended, because it started more than ${MAX_PROCESSES} processes at once.`);
      throw new SystemError('EAGAIN');
    }
    const pid = ++this.last;
    const process: Process = { ended: Promise.withResolvers(), unanswered: 0 };
    this.living.set(pid, process);
    this.statuses.set(pid, process.ended.promise);
    spawn.stdio.forEach((pipe, at) => pipes.hold(pid, pipe, at === 0 ? 'read' : 'write'));
    for (const { from, to } of spawn.links ?? []) {
      pipes.hold(pid, from, 'read');
      pipes.hold(pid, to, 'write');
    }
    void this.start(program, process, { ...spawn, ...surroundings, argv, pid, parent });
    return pid;
  }

  async wait(pid: number): Promise<Status> {
    return this.statuses.get(pid) ?? Promise.reject(new SystemError('ESRCH'));
  }

  /** Returns how many earlier pings the process has not answered. */
  ping(pid: number): number {
    const process = this.living.get(pid);
    process?.worker?.port.postMessage({ kind: 'ping' } satisfies Start);
    return process ? process.unanswered++ : 0;
  }

  callsOf(pid: number): ProcessCalls {
    return {
      spawn: (spawn) => this.spawn(pid, spawn),
      wait: (other) => this.wait(other),
      kill: async (other, signal) => this.kill(Math.abs(other), signal),
      trap: (signals, flag) =>
        new Promise((resolve) => {
          const process = this.living.get(pid);
          process?.trap?.resolve(null);
          if (process) process.trap = { signals, flag, resolve };
        }),
      select: (conditions, milliseconds) => this.select(pid, conditions, milliseconds),
      run: (run) => this.run(pid, run),
      pong: async () => {
        const process = this.living.get(pid);
        if (process) process.unanswered = 0;
      },
      // It is never answered, so nothing runs in the moments before the worker is gone.
      exit: (status, snapshot) => new Promise(() => this.end(pid, status, snapshot)),
    };
  }

  private async start(program: ProgramName, process: Process, self: Self): Promise<void> {
    const die = (cause: string): void => {
      if (!this.living.has(self.pid)) return;
      const said = new TextEncoder().encode(`${self.argv[0]}: ${cause}\n`);
      const { pipes } = this.parts;
      pipes.send(self.stdio[2] ?? TERMINAL, said).catch(() => pipes.send(TERMINAL, said));
      this.end(self.pid, { code: 1 });
    };
    try {
      const { answers, workerFor, callsOf } = this.parts;
      const blocks = program !== 'shell' && 'SharedArrayBuffer' in globalThis;
      const table = blocks ? answers.open() : undefined;
      table?.catch(() => {});
      const worker = (process.worker = await workerFor(program, die));
      const shared = table && { buffer: new SharedArrayBuffer(BUFFER_BYTES), answers: await table };
      if (!this.living.has(self.pid)) return worker.terminate();
      answerCalls(worker.port, callsOf(self.pid), answers, shared?.buffer);
      worker.port.postMessage({ kind: 'start', self, shared } satisfies Start);
    } catch (error) {
      die((error as Error).message);
    }
  }

  private async select(pid: number, conditions: Condition[], milliseconds?: number): Promise<boolean[]> {
    const { pipes } = this.parts;
    const holds = ([kind, id]: Condition): boolean =>
      kind === 'ended' ? !this.living.has(id) : pipes.is(kind, pid, id);
    let isLate = milliseconds === 0;
    const late = Promise.withResolvers<unknown>();
    const timer = milliseconds ? setTimeout(() => late.resolve((isLate = true)), milliseconds) : undefined;
    while (!isLate && !conditions.some(holds)) {
      const changes = conditions.map(([kind, id]) => (kind === 'ended' ? this.wait(id) : pipes.changed(id)));
      await Promise.race([late.promise, ...changes]);
    }
    clearTimeout(timer);
    return conditions.map(holds);
  }

  private kill(pid: number, signal: string): void {
    const process = this.living.get(pid);
    if (!process) throw new SystemError('ESRCH');
    if (signal !== 'SIGKILL' && process.trap?.signals.includes(signal)) {
      process.trap.flag?.fill(SIGNALS[signal] ?? 0);
      process.trap.resolve(signal);
    } else if (!HARMLESS.includes(signal)) this.end(pid, { code: 128 + (SIGNALS[signal] ?? 0), signal });
  }

  private end(pid: number, status: Status, snapshot?: Bytes): void {
    const process = this.living.get(pid);
    if (!process) return;
    this.living.delete(pid);
    this.hasFailure ||= status.code !== 0;
    process.worker?.port.close();
    process.worker?.terminate();
    this.parts.onExit(pid, snapshot);
    process.ended.resolve(status);
  }

  private async run(
    parent: number,
    { stdin, stdout, stderr, timeout, maxBuffer, ...command }: Run,
  ): Promise<Ran> {
    const { pipes } = this.parts;
    const made = (): Pipe => pipes.make(KERNEL, KERNEL);
    const stdio = [
      typeof stdin === 'number' ? stdin : stdin.length ? made() : NOWHERE,
      stdout ?? made(),
      stderr ?? made(),
    ];
    const [input = NOWHERE, output = NOWHERE, errors = NOWHERE] = stdio;
    const pid = await this.spawn(parent, { ...command, stdio });
    let stopped: Ran['stopped'];
    const stop = (why: Ran['stopped']): void => {
      stopped ??= why;
      this.end(pid, { code: 128 + 15, signal: 'SIGTERM' });
    };
    const timer = timeout ? setTimeout(stop, timeout, 'ETIMEDOUT') : undefined;
    if (typeof stdin !== 'number') {
      pipes.release(KERNEL, input, 'read');
      // A program need not read its input.
      pipes.send(input, stdin).catch(() => {});
      pipes.release(KERNEL, input, 'write');
    }
    async function collect(pipe: Pipe, inherited?: Pipe): Promise<Bytes> {
      if (inherited !== undefined) return new Uint8Array();
      pipes.release(KERNEL, pipe, 'write');
      const all: Bytes[] = [];
      let size = 0;
      for (let chunks; !stopped && (chunks = (await pipes.receive(KERNEL, pipe)) as Bytes[]).length > 0;) {
        for (const chunk of chunks) size += (all.push(chunk), chunk.length);
        if (size > Math.min(maxBuffer ?? Infinity, MAX_COLLECTED)) stop('ENOBUFS');
      }
      pipes.release(KERNEL, pipe, 'read');
      return concat(all);
    }
    const [status, out, err] = await Promise.all([
      this.wait(pid),
      collect(output, stdout),
      collect(errors, stderr),
    ]);
    clearTimeout(timer);
    return { ...status, pid, stdout: out, stderr: err, stopped };
  }
}

function answerCalls(
  port: MessagePort,
  calls: Calls,
  answers: PackageAnswers,
  buffer?: SharedArrayBuffer,
): void {
  let tooLarge: Uint8Array[] = [];
  port.onmessage = async ({ data }: MessageEvent<Request | Retry>) => {
    if ('larger' in data) return void deliver(data.larger, tooLarge.splice(0));
    let answer: Answer;
    try {
      answer = { value: await (calls[data.method] as (...args: unknown[]) => unknown)(...data.args) };
    } catch (error) {
      answer = { fault: toFault(error) };
    }
    if (data.id === 0) return;
    if (data.id !== undefined || !buffer) return port.postMessage({ id: data.id, ...answer });
    const parts = encode(answer);
    if (!deliver(buffer, parts)) tooLarge = parts;
    if (QUESTIONS.has(data.method) && 'value' in answer) void answers.keep(data.method, data.args, parts);
  };
}
