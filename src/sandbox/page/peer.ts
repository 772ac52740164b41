type Message =
  { id: number; method: string; args: unknown[] } | { id: number; value?: unknown; error?: string };

/**
 * Lets each end of a port call the other. Only the named functions can be reached, which Comlink would not
 * ensure. A call fails once `signal` aborts.
 */
export function connectPeer<Remote>(
  port: MessagePort,
  own: Record<string, (...args: never[]) => unknown>,
  signal?: AbortSignal,
): Remote {
  const waiting = new Map<number, PromiseWithResolvers<unknown>>();
  let lastId = 0;
  port.onmessage = async ({ data }: MessageEvent<Message | null>) => {
    if (typeof data !== 'object' || !data) return;
    if (!('method' in data)) {
      if (data.error === undefined) waiting.get(data.id)?.resolve(data.value);
      else waiting.get(data.id)?.reject(new Error(String(data.error)));
      return void waiting.delete(data.id);
    }
    try {
      const value = Object.hasOwn(own, data.method) && (await own[data.method]?.(...(data.args as never[])));
      port.postMessage({ id: data.id, value });
    } catch (error) {
      port.postMessage({ id: data.id, error: error instanceof Error ? error.message : String(error) });
    }
  };
  signal?.addEventListener('abort', () => {
    port.close();
    for (const { reject } of waiting.values()) reject(signal.reason);
  });
  const get =
    (_: object, method: string) =>
    async (...args: unknown[]): Promise<unknown> => {
      signal?.throwIfAborted();
      const answer = Promise.withResolvers();
      port.postMessage({ id: ++lastId, method, args });
      waiting.set(lastId, answer);
      return answer.promise;
    };
  return new Proxy({}, { get }) as Remote;
}
