import type { Runtime } from '@/core/operations/operation';
import { readDevice } from '@/store/device-records';

const WRITE_EVERY_MS = 2000;
const READ_EVERY_MS = 15_000;

async function isDue({ db }: Runtime, sinceLast: number): Promise<boolean> {
  if (!(await readDevice(db, 'mirror'))) return false;
  if (sinceLast >= READ_EVERY_MS) return true;
  return (
    (await db.changes.toCollection().first()) !== undefined ||
    Boolean((await readDevice(db, 'staleCopies'))?.length)
  );
}

/** Keeps the mirror current for as long as any tab is open. One tab does it, and the others stand by. */
export function watchMirror(store: Runtime, onError: (error: unknown) => void): Promise<void> {
  let last = 0;
  async function syncIfDue(): Promise<void> {
    if (!(await isDue(store, store.now() - last))) return;
    await (await import('./mirror')).syncMirror(store);
    last = store.now();
  }
  return store.withLock('mirror-watch', async () => {
    // An outdated tab's database is closed, and a newer tab takes over.
    while (!store.db.hasFailed()) {
      await syncIfDue().catch(onError);
      await new Promise((resolve) => setTimeout(resolve, WRITE_EVERY_MS));
    }
  });
}
