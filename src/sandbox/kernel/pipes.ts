import { serialize } from '@ungap/structured-clone';
import { NOWHERE, TERMINAL, type Link, type Pipe, type PipeCalls } from './calls';
import { SystemError } from './errors';

/** A writer waits while more than this is unread, as on Linux. */
export const CAPACITY = 64 * 1024;

interface State {
  chunks: unknown[];
  size: number;
  /** The processes that hold each end. */
  read: Set<number>;
  write: Set<number>;
  waiting: (() => void)[];
}

const sizeOf = (chunk: unknown): number => (chunk instanceof Uint8Array ? chunk.length : 0);

/** Every pipe of one command. A pipe ends when its last writer lets go, and breaks when its last reader does. */
export class Pipes {
  private readonly pipes = new Map<Pipe, State>();
  private last = TERMINAL;

  constructor(private readonly print: (bytes: Uint8Array) => void) {}

  make(reader: number, writer: number): Pipe {
    const [read, write] = [new Set([reader]), new Set([writer])];
    this.pipes.set(++this.last, { chunks: [], size: 0, read, write, waiting: [] });
    return this.last;
  }

  hold(pid: number, pipe: Pipe, end: 'read' | 'write'): void {
    this.pipes.get(pipe)?.[end].add(pid);
  }

  release(pid: number, pipe: Pipe, end: 'read' | 'write'): void {
    const state = this.pipes.get(pipe);
    if (!state?.[end].delete(pid)) return;
    this.wake(state);
    if (state.read.size + state.write.size === 0) this.pipes.delete(pipe);
  }

  releaseAll(pid: number): void {
    for (const pipe of this.pipes.keys())
      for (const end of ['read', 'write'] as const) this.release(pid, pipe, end);
  }

  async send(pipe: Pipe, chunk: unknown): Promise<void> {
    if (pipe === TERMINAL && chunk instanceof Uint8Array) return this.print(chunk);
    if (pipe === NOWHERE || (chunk instanceof Uint8Array && chunk.length === 0)) return;
    const state = this.pipes.get(pipe);
    if (!state?.read.size) throw new SystemError('EPIPE');
    state.chunks.push(chunk);
    state.size += sizeOf(chunk);
    this.wake(state);
    await this.until(state, () => state.size <= CAPACITY || state.read.size === 0);
  }

  async receive(pid: number, pipe: Pipe): Promise<unknown[]> {
    const state = this.pipes.get(pipe);
    if (!state) return [];
    while (this.isIdle(pid, state)) await this.until(state, () => !this.isIdle(pid, state));
    return state.read.has(pid) ? this.take(state, Infinity) : [];
  }

  /** A pipe that is writable takes half its capacity without making the writer wait. */
  is(kind: 'readable' | 'writable' | 'broken', pid: number, pipe: Pipe): boolean {
    const state = this.pipes.get(pipe);
    if (!state) return kind !== 'broken' || pipe > TERMINAL;
    if (kind === 'readable') return !this.isIdle(pid, state);
    return state.read.size === 0 || (kind === 'writable' && state.size <= CAPACITY / 2);
  }

  changed(pipe: Pipe): Promise<void> {
    return new Promise((resolve) => this.pipes.get(pipe)?.waiting.push(resolve));
  }

  callsOf(pid: number): PipeCalls {
    return {
      pipe: async () => this.make(pid, pid),
      send: (pipe, chunk) => this.send(pipe, chunk),
      receive: (pipe) => this.receive(pid, pipe),
      readable: async (pipe) => {
        const state = this.pipes.get(pipe);
        if (state) await this.until(state, () => !this.isIdle(pid, state));
      },
      receiveReady: async (pipe) => {
        const state = this.pipes.get(pipe);
        if (state && this.isIdle(pid, state)) return [];
        return state?.read.has(pid) && state.chunks.length > 0 ? this.take(state, Infinity) : null;
      },
      poll: async (pipe) => {
        const state = this.pipes.get(pipe);
        return state?.chunks.length ? { chunk: serialize(this.take(state, 1)[0]) } : null;
      },
      isIdle: async (pipe) => {
        const state = this.pipes.get(pipe);
        return state !== undefined && this.isIdle(pid, state);
      },
      release: async (pipe, end) => this.release(pid, pipe, end),
      adopt: async (link) => this.handOver(link, pid),
    };
  }

  private handOver({ from, to }: Link, pid: number): void {
    for (const [pipe, end] of [[from, 'read'] as const, [to, 'write'] as const]) {
      const state = this.pipes.get(pipe);
      if (!state) continue;
      state[end] = new Set([pid]);
      this.wake(state);
    }
  }

  private isIdle(pid: number, state: State): boolean {
    return state.chunks.length === 0 && state.write.size > 0 && state.read.has(pid);
  }

  private take(state: State, count: number): unknown[] {
    const taken = state.chunks.splice(0, count);
    for (const chunk of taken) state.size -= sizeOf(chunk);
    this.wake(state);
    return taken;
  }

  private async until(state: State, holds: () => boolean): Promise<void> {
    while (!holds()) await new Promise<void>((resolve) => state.waiting.push(resolve));
  }

  private wake(state: State): void {
    for (const resolve of state.waiting.splice(0)) resolve();
  }
}
