import { fromFailure } from '@/base/errors';
import type { Host, HostAnswer, HostRequest } from './protocol';

const PRINTS_A_SECOND = 100;
const MAX_HELD = 2_000_000;

/** The host at the other end of `port`. */
export function connectToHost(port: MessagePort): Host {
  const waiting = new Map<number, (answer: HostAnswer) => void>();
  let nextId = 0;
  port.onmessage = ({ data }: MessageEvent<HostAnswer>) => waiting.get(data.id)?.(data);

  async function ask(method: keyof Host, args: unknown[]): Promise<unknown> {
    const id = nextId++;
    const answer = await new Promise<HostAnswer>((resolve) => {
      waiting.set(id, resolve);
      port.postMessage({ id, method, args } satisfies HostRequest);
    });
    waiting.delete(id);
    if ('failure' in answer) throw fromFailure(answer.failure);
    return answer.value;
  }
  return new Proxy({} as Host, {
    get:
      (_, method: keyof Host) =>
      (...args: unknown[]) =>
        ask(method, args),
  });
}

export interface Printer {
  print: (text: string) => void;
  flush: () => void;
}

/**
 * Sends output at once, so that a loop which never ends has shown what came before it.
 * A flood is held back and thinned, so that it cannot swamp the agent's worker.
 */
export function createPrinter(host: Host): Printer {
  let held = '';
  let skipped = 0;
  let second = { start: 0, prints: 0 };
  let timer: ReturnType<typeof setTimeout> | undefined;

  function flush(): void {
    clearTimeout(timer);
    timer = undefined;
    if (held) void host.print(held, skipped);
    held = '';
    skipped = 0;
  }

  function print(text: string): void {
    held += text;
    if (held.length > 2 * MAX_HELD) {
      // The start of the output matters as much as its end.
      if (second.prints < PRINTS_A_SECOND) void host.print(held.slice(0, MAX_HELD), 0);
      skipped += held.length - MAX_HELD * (second.prints < PRINTS_A_SECOND ? 2 : 1);
      held = held.slice(-MAX_HELD);
    }
    if (Date.now() - second.start > 1000) second = { start: Date.now(), prints: 0 };
    if (++second.prints <= PRINTS_A_SECOND) flush();
    else timer ??= setTimeout(flush, 100);
  }
  return { print, flush };
}
