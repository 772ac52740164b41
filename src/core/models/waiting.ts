import { liveQuery } from 'dexie';
import type { RetryWait } from '@/core/chat/records';
import type { Store } from '@/store/store';

/** Ends early, and without an error, when `signal` is aborted. */
export type Sleep = (ms: number, signal: AbortSignal) => Promise<void>;

export const sleep: Sleep = (ms, signal) =>
  new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, signal.aborted ? 0 : ms);
    signal.addEventListener('abort', end);
  });

/**
 * Runs `work` in one of `count` slots that all tabs share. It lines up for every slot's lock, works in the
 * first that it gets, and hands the others straight back. Null if `signal` came first.
 */
export function inSlot<T>(
  { withLock }: Store,
  count: number,
  signal: AbortSignal,
  work: () => Promise<T>,
): Promise<T | null> {
  return new Promise((resolve, reject) => {
    let served = false;
    const giveUp = (): void => resolve(null);
    if (signal.aborted) return giveUp();
    signal.addEventListener('abort', giveUp);
    for (let slot = 0; slot < count; slot++) {
      withLock(`model:${slot}`, async () => {
        if (served || signal.aborted) return;
        served = true;
        signal.removeEventListener('abort', giveUp);
        resolve(await work());
      }).catch(reject);
    }
  });
}

/** Waits for the next attempt. If the chat is running the wait shows there, where any tab can cut it short. */
export async function waitToRetry(
  access: Store & { sleep: Sleep },
  chatId: string | undefined,
  retry: RetryWait,
  signal: AbortSignal,
): Promise<void> {
  const { db } = access;
  const ms = retry.until - access.now();
  if (!chatId || (await db.runs.get(chatId))?.state.status !== 'running') return access.sleep(ms, signal);
  await db.runs.update(chatId, { retry });
  const skipped = new AbortController();
  const watch = liveQuery(() => db.runs.get(chatId)).subscribe((run) => run?.retry || skipped.abort());
  await access.sleep(ms, AbortSignal.any([signal, skipped.signal]));
  watch.unsubscribe();
  await db.runs.update(chatId, { retry: undefined });
}
