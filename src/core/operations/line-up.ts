import { liveQuery, type Subscription } from 'dexie';
import type { Runtime } from './operation';

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 30_000;

interface Offer {
  /** Names the lock, together with an id. */
  kind: string;
  /** The ids of the records that have work to do. */
  due: () => Promise<string[]>;
  work: (id: string) => Promise<void>;
}

/**
 * Offers this worker for all work of one kind. Each tab does, and a lock for each record picks one. The others
 * stay in line, so that one of them takes over when that tab goes.
 */
export function lineUp(
  runtime: Runtime,
  { kind, due, work }: Offer,
  onError: (error: unknown) => void,
): Subscription {
  const inLine = new Set<string>();

  async function takeTurn(id: string): Promise<void> {
    if (runtime.giveWay) await runtime.giveWay();
    await runtime.withLock(`${kind}:${id}`, () => {
      // From here on a change queues again, so none can fall between the work's end and the lock's release.
      inLine.delete(id);
      return work(id);
    });
  }

  function queueFor(id: string, failures = 0): void {
    if (inLine.has(id)) return;
    inLine.add(id);
    takeTurn(id).catch(async (error: unknown) => {
      if (failures === 0) onError(error);
      // Its record still says that it is under way, and no change to it may ever come.
      const wait = Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS);
      await runtime.sleep(wait, new AbortController().signal);
      if (!watch.closed && !runtime.db.hasFailed()) queueFor(id, failures + 1);
    });
  }

  const watch = liveQuery(due).subscribe({
    next: (ids) => ids.forEach((id) => queueFor(id)),
    error: onError,
  });
  return watch;
}
