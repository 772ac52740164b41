import { DeskhandError, found } from '@/base/errors';
import { rootChatId } from '@/core/chat/family';
import type { Context } from '@/core/operations/operation';
import { denied, policyOf } from '@/core/operations/policy';
import type { Place, Server } from '@/features/commands/contract';
import { describeServer } from './describe';
import { LiveFiles } from './live-files';
import { serversAt } from './reach';
import type { Runner } from './service';
import { Supervisor } from './supervisor';

const MAX_RUNNING = 6;
const KEPT_ENDED = 5;

const ADVICE: [log: RegExp, advice: string][] = [
  [/\bvite\b/i, 'A Vite project needs no server: give its index.html to inspect_page as `path`.'],
  [
    /nodemon|watch/i,
    'Nothing can watch files here. Run the server plainly: it restarts by itself when they change.',
  ],
];

type Wish = Pick<Server, 'command' | 'seconds'>;

const failed = (cause: string): DeskhandError => new DeskhandError('server_failed', cause, { cause });

export async function stopServers({ db, withLock }: Context, servers: Server[]): Promise<void> {
  for (const { id } of servers.toReversed()) {
    await db.servers.update(id, (row) => {
      if (row.state !== 'ended') Object.assign(row, { state: 'ended', ending: { why: 'stopped' } });
    });
    await withLock(`server:${id}`, async () => {});
  }
}

async function startOne(context: Runner, place: Place, wish: Wish, startedAt: number): Promise<Server> {
  const { db, signal } = context;
  const ended = (await serversAt(db, place)).filter(({ state }) => state === 'ended');
  const outdated = ended.filter(
    ({ command }, at) => command === wish.command || at < ended.length - KEPT_ENDED,
  );
  await db.servers.bulkDelete(outdated.map(({ id }) => id));

  const chatId = await rootChatId(db, place.chatId);
  const server: Server = {
    ...wish,
    ...place,
    chatId,
    id: context.newId(),
    state: 'starting',
    ports: [],
    starts: 0,
    log: '',
    startedAt,
  };
  const supervisor = new Supervisor(context, server, await LiveFiles.open(context, place));
  const running = context.withLock(`server:${server.id}`, () => supervisor.run());
  const stop = (): void => void stopServers(context, [server]);
  signal.addEventListener('abort', stop);
  await Promise.race([supervisor.settled, running]).finally(() => signal.removeEventListener('abort', stop));
  return found(await db.servers.get(server.id), 'server');
}

/** Starts each once the one before it answers. If one fails, those before it are stopped. */
export async function startServers(
  context: Runner,
  place: Place,
  wishes: Wish[],
  at = context.now(),
): Promise<Server[]> {
  if (policyOf({ name: 'run_command', risk: 'sandbox' }, context.settings) === 'deny')
    throw denied('run_command');
  const running = (await serversAt(context.db, place)).filter(({ state }) => state !== 'ended');
  if (running.length + wishes.length > MAX_RUNNING)
    throw failed(`A chat can run ${MAX_RUNNING} servers. Stop one with stop_server.`);
  const started: Server[] = [];
  try {
    for (const wish of wishes) {
      const server = await startOne(context, place, wish, at + started.length);
      const stopped = started.map(({ command }) => `\`${command}\``).join(', ');
      started.push(server);
      context.signal.throwIfAborted();
      if (server.state !== 'ended') continue;
      const advice = ADVICE.find(([log]) => log.test(server.command + server.log))?.[1];
      throw failed(
        [describeServer(server), stopped && `So these were stopped: ${stopped}`, advice]
          .filter(Boolean)
          .join('\n'),
      );
    }
    return started;
  } catch (error) {
    await stopServers(context, started);
    throw error;
  }
}

/** Stops a server of the draft, and its twin on the disk. */
export async function stopWithTwin(context: Context, server: Server): Promise<void> {
  const twins = await serversAt(context.db, { chatId: server.chatId, side: 'disk' });
  await stopServers(context, [server, ...twins.filter(({ command }) => command === server.command)]);
}

/** Has each running server of the draft run on the disk's files too, where only a preview reaches it. */
export async function startTwins(context: Runner, chatId: string): Promise<void> {
  const [own = [], twins = []] = await Promise.all(
    (['draft', 'disk'] as const).map(async (side) =>
      (await serversAt(context.db, { chatId, side })).filter(({ state }) => state !== 'ended'),
    ),
  );
  const missing = own.filter(({ command }) => !twins.some((twin) => twin.command === command));
  await startServers(
    context,
    { chatId, side: 'disk' },
    missing.map(({ command, seconds }) => ({ command, seconds })),
  );
}
