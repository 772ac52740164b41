import { liveQuery } from 'dexie';
import { stripColours } from '@/features/commands/engine/output';
import { toFailure } from '@/base/errors';
import { serverChannelOf, type Server, type ServerEnding } from '@/features/commands/contract';
import { atomically } from '@/store/db';
import { IDLE_MINUTES } from './describe';
import type { LiveFiles } from './live-files';
import { holds, serversAt, type ServerMessage } from './reach';
import { Service, type Runner } from './service';
import { openWire } from './wire';

const KEPT_LOG = 32_000;
const TICK_MS = 250;
const TICKS_TO_SAVE = 8;
const MAX_PORTS = 32;

/** Keeps one server running in this tab, on the newest files, and its row true. Any tab stops it through that row. */
export class Supervisor {
  /** Resolves once it has first answered, or has ended. */
  readonly settled: Promise<void>;
  private readonly first = Promise.withResolvers<void>();
  private readonly ending = Promise.withResolvers<ServerEnding>();
  private service?: Service;
  private isOver = false;
  private log = '';
  private storedLog = '';
  private usedAt: number;
  /** The start or the look for changes that is under way, and the look that waits behind it. */
  private turn: Promise<void> = Promise.resolve();
  private nextTurn?: Promise<void>;

  constructor(
    private readonly context: Runner,
    private readonly server: Server,
    private readonly live: LiveFiles,
  ) {
    this.settled = this.first.promise;
    this.usedAt = context.now();
  }

  /** Call it with the server's lock held. */
  async run(): Promise<void> {
    const { db } = this.context;
    const { id, chatId } = this.server;
    const channel = new BroadcastChannel(serverChannelOf(chatId));
    channel.onmessage = ({ data }: MessageEvent<ServerMessage>) => void this.hear(data);
    await db.servers.put(this.server);
    this.turn = this.launch().catch(this.fail);
    const watches = [
      liveQuery(() => db.servers.get(id)).subscribe((row) => {
        if (!row || row.state === 'ended') this.end(row?.ending ?? { why: 'stopped' });
      }),
      liveQuery(() =>
        Promise.all([
          db.drafts.where({ chatId }).toArray(),
          db.changeSets.where({ chatId }).count(),
          db.grants.toArray(),
        ]),
      ).subscribe(() => void this.catchUp()),
    ];
    let ticks = 0;
    const clock = setInterval(() => this.tick(++ticks).catch(this.fail), TICK_MS);

    const ending = await this.ending.promise;
    clearInterval(clock);
    for (const watch of watches) watch.unsubscribe();
    try {
      await this.turn;
      await this.service?.ended;
      await this.save().catch(() => {});
      await db.servers.update(id, { state: 'ended', ending, ports: [], log: stripColours(this.log) });
    } finally {
      channel.close();
      this.first.resolve();
    }
  }

  private readonly fail = (error: unknown): void =>
    this.end({ why: 'failed', cause: toFailure(error).message });

  private end(ending: ServerEnding): void {
    this.isOver = true;
    this.service?.end(ending);
    this.ending.resolve(ending);
  }

  private async update(changes: Partial<Server>): Promise<void> {
    this.storedLog = this.log;
    await this.context.db.servers.update(this.server.id, (row) => {
      if (row.state !== 'ended') Object.assign(row, changes, { log: stripColours(this.log) });
    });
  }

  private async tick(count: number): Promise<void> {
    if (this.log !== this.storedLog) await this.update({});
    if (this.context.now() - this.usedAt > IDLE_MINUTES * 60_000) this.end({ why: 'unwatched' });
    if (count % TICKS_TO_SAVE === 0) await this.save();
  }

  private async save(): Promise<void> {
    const { side, port } = this.server;
    if (side === 'draft') await this.live.save(`server${port ? `-${port}` : ''}`);
  }

  private claim(port: number): Promise<string | null> {
    const { db } = this.context;
    return atomically(db, async () => {
      const all = await serversAt(db, this.server);
      const holder = all.find((other) => other.id !== this.server.id && holds(port)(other));
      // Its main port stays its own through a restart, so that connections wait for it.
      const kept = this.server.ports.filter(
        (one) => one === this.server.port || this.service?.listensOn(one),
      );
      if (kept.length >= MAX_PORTS) throw new Error(`A server can have ${MAX_PORTS} ports.`);
      if (!holder) await this.update({ ports: (this.server.ports = [...new Set([...kept, port])]) });
      return holder?.command ?? null;
    });
  }

  private async launch(): Promise<void> {
    if (this.isOver) return;
    const { command: source, seconds } = this.server;
    const service = (this.service = new Service(this.context, this.live, {
      source,
      seconds,
      probe: { method: 'GET', path: '/', headers: [] },
      print: (text) => (this.log = (this.log + text).slice(-KEPT_LOG)),
      claim: (port) => this.claim(port),
    }));
    const outcome = await service.whenUp();
    if (typeof outcome !== 'number')
      return this.server.starts === 0 || outcome.why === 'flood'
        ? this.end(outcome)
        : this.update({ state: 'broken', ending: outcome });
    this.server.port = outcome;
    await this.update({ state: 'running', port: outcome, ending: undefined, starts: ++this.server.starts });
    this.first.resolve();
    void service.ended.then((ending) => this.service === service && this.end(ending));
  }

  private async restartIfChanged(): Promise<void> {
    const [changed] = this.isOver ? [] : await this.live.refresh();
    if (!changed || this.isOver) return;
    const { service } = this;
    this.service = undefined;
    service?.end({ why: 'stopped' });
    await service?.ended;
    this.log += `\n[↻ ${this.live.workspace.show(changed) || '.'}]\n`;
    await this.update({ state: 'starting' });
    await this.launch();
  }

  /** Resolves after a look for changes that began later than this call. */
  private catchUp(): Promise<void> {
    this.nextTurn ??= this.turn = this.turn
      .then(() => ((this.nextTurn = undefined), this.restartIfChanged()))
      .catch(this.fail);
    return this.nextTurn;
  }

  private async hear(message: ServerMessage): Promise<void> {
    if (message === 'watched' || !message.byServer) this.usedAt = this.context.now();
    if (message === 'watched' || message.serverId !== this.server.id) return;
    const wire = openWire(message.wireId);
    await this.catchUp();
    if (this.service?.take(message.port, wire)) return wire.accept();
    // Whoever is refused reads the cause from the row.
    if (this.isOver) await this.context.withLock(`server:${this.server.id}`, async () => {});
    wire.close();
  }
}
