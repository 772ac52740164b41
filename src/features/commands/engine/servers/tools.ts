import { DeskhandError, found } from '@/base/errors';
import type { Context, Result } from '@/core/operations/operation';
import type { Place } from '@/features/commands/contract';
import { describeServer } from './describe';
import { connectTo, holds, serversAt } from './reach';
import type { Runner } from './service';
import { startServers, stopWithTwin } from './start';

const DEFAULT_SECONDS = 30;

async function placeOf(context: Context): Promise<Place> {
  return { chatId: (await context.workspace()).chatId, side: 'draft' };
}

export async function start(
  {
    command,
    first = [],
    timeout: seconds = DEFAULT_SECONDS,
  }: { command: string; first?: string[]; timeout?: number },
  context: Runner,
): Promise<Result<number>> {
  const wishes = [...first, command].map((one) => ({ command: one, seconds }));
  const servers = await startServers(context, await placeOf(context), wishes);
  const port = servers.at(-1)?.port ?? 0;
  return {
    text: servers.map((one) => describeServer(one)).join('\n'),
    card: { kind: 'server', port },
    value: port,
  };
}

export async function stop(port: number | undefined, context: Context): Promise<Result> {
  const all = await serversAt(context.db, await placeOf(context));
  const chosen = all.filter(port === undefined ? ({ state }) => state !== 'ended' : holds(port));
  if (chosen.length === 0 && port !== undefined) {
    const cause = `No server has port ${port}.`;
    throw new DeskhandError('no_server', cause, { port, cause });
  }
  for (const server of chosen) await stopWithTwin(context, server);
  return {
    text: chosen.map(({ command }) => `Stopped \`${command}\`.`).join('\n') || 'No server was running.',
  };
}

export async function list(context: Context): Promise<Result> {
  const place = await placeOf(context);
  // A connection waits for a restart that is due.
  for (const { port } of await serversAt(context.db, place))
    if (port) (await connectTo(context.db, place, port))?.close();
  const all = await serversAt(context.db, place);
  const room = Math.floor((context.settings.outputLimit * 0.8) / all.length);
  return { text: all.map((one) => describeServer(one, room)).join('\n\n') || 'No server has been started.' };
}

export async function control(
  { id, action }: { id: string; action: 'stop' | 'restart' },
  context: Runner,
): Promise<void> {
  const server = found(await context.db.servers.get(id), 'server');
  const { chatId, side, command, seconds, startedAt } = server;
  await stopWithTwin(context, server);
  if (action === 'restart') await startServers(context, { chatId, side }, [{ command, seconds }], startedAt);
}
