const MB = 1_000_000;
const IDLE_MS = 10 * 60_000;

/** How many bytes of text a search may keep in memory. */
export interface Budget {
  inUse: number;
  /** What stays when nobody has searched for ten minutes. */
  idle: number;
}

/** Each GB of the device's memory allows `megabytes`, up to 8 GB. A browser that does not tell counts as 1 GB. */
export function budgetOf(megabytes: number): Budget {
  const { deviceMemory = 1 } = navigator as { deviceMemory?: number };
  return { inUse: Math.min(Math.max(deviceMemory, 1), 8) * megabytes * MB, idle: megabytes * MB };
}

/** One character past Latin-1 makes the whole string take two bytes for each. */
export const bytesOf = (text: string): number => text.length * (/[\u0100-\uffff]/.test(text) ? 2 : 1);

/** Runs works one at a time, and calls `onIdle` ten minutes after the last. */
export function inTurns(onIdle: () => void): <T>(work: () => Promise<T>) => Promise<T> {
  let queue: Promise<unknown> = Promise.resolve();
  let timer: ReturnType<typeof setTimeout> | undefined;
  return (work) => {
    const done = queue.then(() => (clearTimeout(timer), work()));
    queue = Promise.allSettled([done]).then(() => (timer = setTimeout(onIdle, IDLE_MS)));
    return done;
  };
}
