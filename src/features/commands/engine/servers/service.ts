import { toFailure } from '@/base/errors';
import { sleep } from '@/core/models/waiting';
import type { Context } from '@/core/operations/operation';
import type { ServerEnding } from '@/features/commands/contract';
import { execute } from '@/features/commands/engine/execute';
import { exchange, type HttpRequest, type HttpResponse, type Wire } from '@/sandbox/kernel/http';
import type { Host, Network } from '@/sandbox/kernel/protocol';
import { Connections } from './connections';
import { FLOOD } from './describe';
import type { LiveFiles } from './live-files';
import { connectTo } from './reach';
import { openWire } from './wire';

const POLL_MS = 25;

export type Runner = Context<'sandbox' | 'search'>;

interface Plan {
  source: string;
  seconds: number;
  /** The first request, whose answer shows that it is up. */
  probe: HttpRequest;
  print: (text: string) => void;
  claim: Network['listen'];
}

/** One run of a program that serves ports, in a kernel of its own. */
export class Service {
  readonly ended: Promise<ServerEnding>;
  /** Has the kernel drop what it knows of the files, before the next connection. */
  isOutdated = false;
  private readonly ports = new Set<number>();
  private readonly connections = new Connections();
  private readonly stopping = new AbortController();
  private readonly waiting: { connection: number; port: number }[] = [];
  private arrival = Promise.withResolvers<void>();
  private printed = { since: 0, length: 0 };

  constructor(
    context: Runner,
    live: LiveFiles,
    private readonly plan: Plan,
  ) {
    const { files } = live;
    const { signal } = this.stopping;
    const noted =
      <Rest extends unknown[], T>(call: (path: string, ...rest: Rest) => Promise<T>) =>
      (path: string, ...rest: Rest): Promise<T> =>
        live.note(path).then(() => call(path, ...rest));
    const host: Partial<Host> = {
      stat: noted((path) => files.stat(path)),
      list: noted((path) => files.list(path)),
      read: noted((path) => files.open(path)),
      write: noted((...args) => files.write(...args)),
      search: async () => null,
      invoke: () => Promise.reject(new Error('A server can use neither git nor pip.')),
      connect: async (port) => {
        const wire = this.ports.has(port) ? null : await connectTo(context.db, live.place, port, true);
        return wire && this.connections.add(wire);
      },
      listen: async (port) => (await plan.claim(port)) ?? (this.ports.add(port), null),
      unlisten: async (port) => void this.ports.delete(port),
      accept: () => this.nextConnection(),
    };
    const service = { host, connections: this.connections, serves: { patience: plan.seconds } };
    this.ended = execute(
      { kind: 'shell', source: plan.source, seconds: Infinity, service },
      {
        ...context,
        signal,
        workspace: async () => live.workspace,
        sandbox: { ...context.sandbox, report: () => {} },
      },
      files,
      { add: (text, skipped = 0) => this.print(text, skipped), text: '' },
    ).then(
      (exit): ServerEnding => ({ why: 'exited', exitCode: exit?.exitCode ?? 1 }),
      (error: unknown): ServerEnding =>
        signal.aborted ? (signal.reason as ServerEnding) : { why: 'failed', cause: toFailure(error).message },
    );
    void this.ended.then((ending) => this.end(ending));
  }

  get isOver(): boolean {
    return this.stopping.signal.aborted;
  }

  end(ending: ServerEnding): void {
    this.stopping.abort(ending);
  }

  /** False if nothing listens on the port. */
  take(port: number, wire: Wire): boolean {
    if (this.isOver || !this.ports.has(port)) return false;
    this.waiting.push({ port, connection: this.connections.add(wire) });
    this.arrival.resolve();
    return true;
  }

  ask(port: number, request: HttpRequest, signal: AbortSignal, headOnly?: boolean): Promise<HttpResponse> {
    const id = crypto.randomUUID();
    const [near, far] = [openWire(id), openWire(id)];
    if (!this.take(port, far)) far.close();
    return exchange(near, `localhost:${port}`, request, { signal, headOnly });
  }

  /** The first port that answers over HTTP. If none does in time, the program is ended. */
  async whenUp(): Promise<number | ServerEnding> {
    const { seconds, probe } = this.plan;
    const { signal } = this.stopping;
    const timer = setTimeout(() => this.end({ why: 'silent', seconds }), seconds * 1000);
    const asked = new Set<number>();
    let up: number | undefined;
    while (up === undefined && !this.isOver) {
      for (const port of this.ports) {
        if (asked.has(port)) continue;
        asked.add(port);
        this.ask(port, probe, signal, true).then(
          () => (up ??= port),
          () => setTimeout(() => asked.delete(port), 20 * POLL_MS),
        );
      }
      await sleep(POLL_MS, signal).catch(() => {});
    }
    clearTimeout(timer);
    return up === undefined || this.isOver ? this.ended : up;
  }

  listensOn(port: number): boolean {
    return this.ports.has(port);
  }

  private async nextConnection(): ReturnType<Network['accept']> {
    let next;
    while (!(next = this.waiting.shift())) await (this.arrival = Promise.withResolvers()).promise;
    const { isOutdated } = this;
    this.isOutdated = false;
    return { ...next, isOutdated };
  }

  private print(text: string, skipped: number): void {
    if (Date.now() - this.printed.since > FLOOD.seconds * 1000)
      this.printed = { since: Date.now(), length: 0 };
    this.plan.print(text);
    if ((this.printed.length += text.length + skipped) > FLOOD.megabytes * 1024 * 1024)
      this.end({ why: 'flood' });
  }
}
