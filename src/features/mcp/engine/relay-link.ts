import { liveQuery, type Subscription } from 'dexie';
import { z } from 'zod';
import { parseArguments } from '@/core/operations/call-request';
import { invokerAs } from '@/core/operations/invoke';
import type { Runtime } from '@/core/operations/operation';
import { hashOf } from '@/core/workspace/blobs';
import { pairingCode } from '@/features/mcp/contract';
import { readDevice } from '@/store/device-records';
import { callExposed, refusal, type ExposedResult } from './exposed';

const RECONNECT_MS = 1000;
const MAX_UNCONFIRMED = 5;

const requestShape = z.object({
  id: z.string(),
  token: z.string().min(16),
  client: z.string().transform((name) => name.slice(0, 60)),
  readOnly: z.boolean(),
  name: z.string().max(200),
  input: z.unknown(),
});

/** The relay only carries messages. Who may do what is decided here. */
async function answer(
  runtime: Runtime,
  { token, ...call }: z.output<typeof requestShape>,
): Promise<ExposedResult> {
  const { db } = runtime;
  const id = await hashOf(new TextEncoder().encode(token));
  const pairing = await db.pairings.get(id);
  if (pairing?.confirmed)
    return callExposed({ ...runtime, invokeAs: invokerAs(runtime) }, { ...call, client: pairing.client });
  if (!pairing && (await db.pairings.where({ confirmed: 0 }).count()) < MAX_UNCONFIRMED) {
    await db.pairings.put({ id, client: call.client, confirmed: 0, updatedAt: runtime.now() });
  }
  return refusal(
    `Not paired yet. Ask the user to confirm the code ${pairingCode({ id })} in Deskhand, then try again.`,
  );
}

/** Serves one connection, and ends when it does. */
function serve(
  runtime: Runtime,
  port: number,
  signal: AbortSignal,
  onError: (error: unknown) => void,
): Promise<unknown> {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/tab`);
  const close = (): void => socket.close();
  signal.addEventListener('abort', close);
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    const request = requestShape.safeParse(parseArguments(data)).data;
    if (request)
      answer(runtime, request).then(
        (result) => socket.send(JSON.stringify({ id: request.id, result })),
        onError,
      );
  };
  return new Promise((resolve) => (socket.onclose = resolve)).finally(() =>
    signal.removeEventListener('abort', close),
  );
}

async function isListening(port: number): Promise<boolean> {
  // Browsers wait longer and longer after failed WebSockets, but not after a failed request.
  const [probe] = await Promise.allSettled([
    fetch(`http://127.0.0.1:${port}/`, { mode: 'no-cors', credentials: 'omit' }),
  ]);
  return probe.status === 'fulfilled';
}

/** While the user has the relay turned on, one tab stays connected to it. */
export function watchRelay(runtime: Runtime, onError: (error: unknown) => void): Subscription {
  let current = { port: null as number | null, stop: new AbortController() };
  async function stayConnected(port: number, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      if ((await isListening(port)) && !signal.aborted) await serve(runtime, port, signal, onError);
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    }
  }
  return liveQuery(async () => (await readDevice(runtime.db, 'exposure'))?.relayPort ?? null).subscribe({
    next(port) {
      if (port === current.port) return;
      current.stop.abort();
      current = { port, stop: new AbortController() };
      const { signal } = current.stop;
      if (port !== null) runtime.withLock('relay', () => stayConnected(port, signal)).catch(onError);
    },
    error: onError,
  });
}
