import { DeskhandError } from '@/base/errors';
import { readDevice, writeDevice } from '@/store/device-records';
import type { Store } from '@/store/store';

interface Progress {
  /** From 0 to 1. */
  share: number;
  cancelled?: boolean;
}

declare module '@/store/device-records' {
  interface DeviceValues {
    /** Of the backup or import under way. */
    transfer: Progress;
  }
}

const REPORT_EVERY_MS = 200;

/** Stores how far the work is, from 0 to 1. It throws once the user has cancelled. */
export type Report = (share: number) => Promise<void>;

/** Runs one backup or import at a time, with its progress in the database for the screen to show. */
export function withProgress<T>(store: Store, work: (report: Report) => Promise<T>): Promise<T> {
  const { db, now } = store;
  let reportedAt = now();
  const report: Report = async (share) => {
    if (now() - reportedAt < REPORT_EVERY_MS) return;
    await db.transaction('rw', db.device, async () => {
      if ((await readDevice(db, 'transfer'))?.cancelled)
        throw new DeskhandError('transfer_cancelled', 'Cancelled.');
      await writeDevice(db, 'transfer', { share });
    });
    // Counted from the end of the write, or on a slow disk every record would be reported.
    reportedAt = now();
  };
  return store.withLock('transfer', async () => {
    await writeDevice(db, 'transfer', { share: 0 });
    return work(report).finally(() => db.device.delete('transfer'));
  });
}
