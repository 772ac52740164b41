import type { Pipe, SocketCalls } from './calls';
import { SystemError } from './errors';
import type { Pipes } from './pipes';

type Accepted = NonNullable<Awaited<ReturnType<SocketCalls['accept']>>>;

const FIRST_FREE_PORT = 32_768;

/** Connections between the processes of one command. They are pipes, and no real port is opened. */
export class Sockets {
  /** Connections wait to be accepted in a pipe of the listener's. */
  private readonly listeners = new Map<number | string, { pid: number; queue: Pipe; taken: Accepted[] }>();
  private lastPort = FIRST_FREE_PORT;

  constructor(private readonly pipes: Pipes) {}

  releaseAll(pid: number): void {
    for (const [address, listener] of this.listeners)
      if (listener.pid === pid) this.listeners.delete(address);
  }

  callsOf(pid: number): SocketCalls {
    const { listeners, pipes } = this;
    return {
      listen: async (wanted) => {
        const address = wanted || this.freePort();
        if (listeners.has(address)) throw new SystemError('EADDRINUSE');
        listeners.set(address, { pid, queue: pipes.make(pid, pid), taken: [] });
        return address;
      },
      async accept(address) {
        const listener = listeners.get(address);
        if (listener?.taken.length === 0)
          listener.taken.push(...((await pipes.receive(pid, listener.queue)) as Accepted[]));
        return listener?.taken.shift() ?? null;
      },
      async unlisten(address) {
        const listener = listeners.get(address);
        if (listener?.pid !== pid) return;
        listeners.delete(address);
        pipes.release(pid, listener.queue, 'write');
        for (const { from, to } of [
          ...listener.taken.splice(0),
          ...((await pipes.receive(pid, listener.queue)) as Accepted[]),
        ]) {
          pipes.release(pid, from, 'read');
          pipes.release(pid, to, 'write');
        }
        pipes.release(pid, listener.queue, 'read');
      },
      connect: async (address) => {
        const listener = listeners.get(address);
        if (!listener) throw new SystemError(typeof address === 'string' ? 'ENOENT' : 'ECONNREFUSED');
        const [up, down, port] = [
          pipes.make(listener.pid, pid),
          pipes.make(pid, listener.pid),
          this.freePort(),
        ];
        await pipes.send(listener.queue, { from: up, to: down, port } satisfies Accepted);
        return { from: down, to: up, port };
      },
    };
  }

  private freePort(): number {
    do this.lastPort = this.lastPort >= 65_535 ? FIRST_FREE_PORT : this.lastPort + 1;
    while (this.listeners.has(this.lastPort));
    return this.lastPort;
  }
}
