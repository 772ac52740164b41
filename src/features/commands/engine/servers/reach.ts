import { DeskhandError, toFailure } from '@/base/errors';
import { rootChatId } from '@/core/chat/family';
import type { Context } from '@/core/operations/operation';
import { serverChannelOf, type Place, type Server } from '@/features/commands/contract';
import { exchange, type HttpRequest, type HttpResponse, type Wire } from '@/sandbox/kernel/http';
import type { Db } from '@/store/db';
import { describeServer } from './describe';
import { openWire } from './wire';

export type ServerMessage = 'watched' | { serverId: string; port: number; wireId: string; byServer: boolean };

/** Oldest first. A sub-agent shares the servers of its chat. */
export async function serversAt(db: Db, { chatId, side }: Place): Promise<Server[]> {
  const all = await db.servers.where({ chatId: await rootChatId(db, chatId) }).sortBy('startedAt');
  return all.filter((server) => server.side === side);
}

export const holds =
  (port: number) =>
  (server: Server): boolean =>
    server.state !== 'ended' && server.ports.includes(port);

/** It waits for a restart that is due, so that it never reaches outdated code. Null if no server takes it. */
export async function connectTo(db: Db, place: Place, port: number, byServer = false): Promise<Wire | null> {
  const server = (await serversAt(db, place)).find(holds(port));
  if (!server) return null;
  const wireId = crypto.randomUUID();
  const wire = openWire(wireId);
  const channel = new BroadcastChannel(serverChannelOf(server.chatId));
  channel.postMessage({ serverId: server.id, port, wireId, byServer } satisfies ServerMessage);
  channel.close();
  // Its tab may have closed just now, and then nobody refuses.
  const check = setInterval(async () => {
    if (((await db.servers.get(server.id))?.state ?? 'ended') === 'ended') wire.close();
  }, 1000);
  return (await wire.isAccepted.finally(() => clearInterval(check))) ? wire : null;
}

export async function askServer(
  place: Place,
  port: number,
  request: HttpRequest,
  { db, signal }: Context,
): Promise<HttpResponse> {
  const lastThere = async (): Promise<Server | undefined> =>
    (await serversAt(db, place)).findLast((server) => server.port === port || server.ports.includes(port));
  const fail = (cause: string): DeskhandError => new DeskhandError('no_server', cause, { port, cause });
  const wire = await connectTo(db, place, port);
  const server = await lastThere();
  if (!wire || !server)
    throw fail(server ? describeServer(server) : `No server has port ${port}. Use start_server.`);
  // A server that hangs is found out first.
  const late = AbortSignal.timeout((server.seconds + 5) * 1000);
  try {
    return await exchange(wire, `localhost:${port}`, request, { signal: AbortSignal.any([signal, late]) });
  } catch (error) {
    signal.throwIfAborted();
    if (late.aborted) throw fail(`The server did not finish its answer within ${server.seconds} s.`);
    // A connection that is accepted again shows whether the server has outlived the request.
    (await connectTo(db, place, port))?.close();
    const now = (await lastThere()) ?? server;
    throw fail(now.state === 'running' ? toFailure(error).message : describeServer(now));
  }
}
