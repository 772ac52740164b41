import type { Db } from './db';

/** The database and what else a write needs. Passed in, so that a test can own time and crash any write. */
export interface Store {
  db: Db;
  now: () => number;
  /** A time-ordered UUID. */
  newId: () => string;
  /** Frees the storage that is held back for recording that there is none. */
  releaseReserve: () => Promise<void>;
  /** Told by an erasure how to know the calls that wrote its records, since the call under way is not in Audit yet. */
  onErasure?: (wrote: (operation: string, input: unknown) => boolean) => void;
  /** Runs `work` while no other tab or worker holds the lock of that name. */
  withLock: <T>(name: string, work: () => Promise<T>) => Promise<T>;
}
