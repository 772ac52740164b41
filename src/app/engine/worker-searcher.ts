import type { Remote } from 'comlink';
import { DeskhandError, fromFailure } from '@/base/errors';
import { openSideWorker, type AskForWorker, type SideWorker } from '@/base/side-workers';
import type { Searcher } from '@/core/workspace/search/search';
import { giveWayTo } from './quiet';
import type { Answer, SearchService } from './search-service';

/** A search may take as long as it needs. It is ended only when the worker has not come up for air this long. */
const STUCK_SECONDS = 5;

type Query<T> = (service: Remote<SearchService>) => Promise<Answer<T>>;

/** Runs one query at a time, so that ending the worker ends only the query at fault. */
export function createWorkerSearcher(ask: AskForWorker): Searcher {
  let current: SideWorker<SearchService> | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function run<T>(query: Query<T>, signal: AbortSignal): Promise<T> {
    signal.throwIfAborted();
    const isNew = !current;
    const worker = (current ??= openSideWorker('search', ask));
    const { service } = worker;
    const { promise: ended, reject } = Promise.withResolvers<never>();
    const end = (reason: unknown): void => {
      worker.terminate();
      current = undefined;
      reject(reason);
    };
    const onAbort = (): void => end(signal.reason);
    signal.addEventListener('abort', onAbort);
    worker.onError = end;

    // Counted in ticks, not by the clock, so that a machine waking from sleep ends nothing.
    let silentSeconds = 0;
    let watchdog: ReturnType<typeof setInterval> | undefined;
    try {
      if (isNew) await Promise.race([service.ping(), ended]);
      watchdog = setInterval(() => {
        void service.ping().then(() => (silentSeconds = 0));
        if (++silentSeconds <= STUCK_SECONDS) return;
        end(
          new DeskhandError(
            'runaway_pattern',
            'The pattern took too long and was stopped. Avoid nested repeats such as (a+)+.',
          ),
        );
      }, 1000);
      const answer = await Promise.race([query(service), ended]);
      if ('failure' in answer) throw fromFailure(answer.failure);
      return answer.value;
    } finally {
      clearInterval(watchdog);
      worker.onError = undefined;
      signal.removeEventListener('abort', onAbort);
    }
  }

  function enqueue<T>(query: Query<T>, signal: AbortSignal): Promise<T> {
    const result = queue.then(() => run(query, signal));
    queue = Promise.allSettled([result]);
    // Stop does not wait for another chat's search.
    const stopped = new Promise<never>((_, reject) =>
      signal.addEventListener('abort', () => reject(signal.reason)),
    );
    return Promise.race([result, stopped]);
  }

  return {
    findFiles: (chatId, query, signal) => enqueue((service) => service.findFiles(chatId, query), signal),
    findText: (chatId, query, signal) => enqueue((service) => service.findText(chatId, query), signal),
    narrow: (chatId, query, signal) => enqueue((service) => service.narrow(chatId, query), signal),
    readAhead(chatId) {
      const start: Query<void> = async (service) => ({ value: await service.readAhead(chatId) });
      enqueue(start, new AbortController().signal).catch(() => {});
    },
    giveWayTo,
  };
}
