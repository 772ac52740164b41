import type { Bytes } from '@/base/entries';
import { concat } from './bytes';
import { KERNEL, type Link, type Pipe, type SocketCalls } from './calls';
import { SystemError } from './errors';
import type { Pipes } from './pipes';
import type { Network } from './protocol';

type Accepted = NonNullable<Awaited<ReturnType<SocketCalls['accept']>>>;

const FIRST_FREE_PORT = 32_768;

interface Outside {
  network: Network;
  /** Whether this job's ports can be reached from there. */
  serves: boolean;
  note: (text: string) => void;
}

/** Connections between the processes of one command, and to the chat's servers. They are pipes, and no real port is opened. */
export class Sockets {
  /** Connections wait to be accepted in a pipe of the listener's. */
  private readonly listeners = new Map<number | string, { pid: number; queue: Pipe; taken: Accepted[] }>();
  private lastPort = FIRST_FREE_PORT;

  constructor(
    private readonly pipes: Pipes,
    private readonly outside: Outside,
  ) {}

  listening(): number[] {
    return [...new Set([...this.listeners.values()].map(({ pid }) => pid))];
  }

  async acceptFromOutside(onOutdated: () => void): Promise<void> {
    const { network } = this.outside;
    for (;;) {
      const { connection, port, isOutdated } = await network.accept();
      if (isOutdated) onOutdated();
      if (this.listeners.has(port)) void this.relay(connection, await this.callsOf(KERNEL).connect(port));
      else void network.close(connection);
    }
  }

  releaseAll(pid: number): void {
    for (const [address, listener] of this.listeners) if (listener.pid === pid) this.free(address);
  }

  callsOf(pid: number): SocketCalls {
    const { listeners, pipes } = this;
    return {
      listen: async (wanted) => {
        let address = wanted || this.freePort();
        let holder;
        while (!listeners.has(address) && (holder = await this.claim(address)) && !wanted)
          address = this.freePort();
        if (holder) this.outside.note(`Port ${address} is taken by the server \`${holder}\`.`);
        if (holder || listeners.has(address)) throw new SystemError('EADDRINUSE');
        listeners.set(address, { pid, queue: pipes.make(pid, pid), taken: [] });
        return address;
      },
      async accept(address) {
        const listener = listeners.get(address);
        if (listener?.taken.length === 0)
          listener.taken.push(...((await pipes.receive(pid, listener.queue)) as Accepted[]));
        return listener?.taken.shift() ?? null;
      },
      unlisten: async (address) => {
        const listener = listeners.get(address);
        if (listener?.pid !== pid) return;
        this.free(address);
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
        if (!listener && typeof address === 'string') throw new SystemError('ENOENT');
        if (!listener) return this.connectOutside(pid, Number(address));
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

  private async claim(address: number | string): Promise<string | null> {
    return this.outside.serves && typeof address === 'number' ? this.outside.network.listen(address) : null;
  }

  private free(address: number | string): void {
    this.listeners.delete(address);
    if (this.outside.serves && typeof address === 'number') void this.outside.network.unlisten(address);
  }

  private async connectOutside(pid: number, port: number): Promise<Accepted> {
    const connection = await this.outside.network.connect(port);
    if (connection === null) throw new SystemError('ECONNREFUSED');
    const [up, down] = [this.pipes.make(KERNEL, pid), this.pipes.make(pid, KERNEL)];
    void this.relay(connection, { from: up, to: down });
    return { from: down, to: up, port: this.freePort() };
  }

  /** Each way ends by itself, or when the side that it writes to has gone. */
  private async relay(connection: number, { from, to }: Link): Promise<void> {
    const { pipes } = this;
    const { network } = this.outside;
    async function outward(): Promise<void> {
      for (let chunks; (chunks = await pipes.receive(KERNEL, from)).length > 0;)
        await network.send(connection, concat(chunks as Bytes[]));
      await network.send(connection, null);
    }
    async function inward(): Promise<void> {
      for (let bytes; (bytes = await network.receive(connection));) await pipes.send(to, bytes);
    }
    await Promise.allSettled([
      outward().finally(() => pipes.release(KERNEL, from, 'read')),
      inward().finally(() => pipes.release(KERNEL, to, 'write')),
    ]);
    await network.close(connection);
  }

  private freePort(): number {
    do this.lastPort = this.lastPort >= 65_535 ? FIRST_FREE_PORT : this.lastPort + 1;
    while (this.listeners.has(this.lastPort));
    return this.lastPort;
  }
}
