import type { Db } from './db';
import type { Edits } from './edits';
import type { RecordKey } from './record-id';

/** A record that was written or deleted, and is not in the mirror yet. */
export interface Change {
  /** `recordId` of its table and key. */
  id: string;
  deleted: 0 | 1;
  /** The row's key, which `id` may hold only as a digest. A deletion has none. */
  key?: RecordKey;
  at: number;
  /** New with each write, so that one made while the mirror is being written is not taken for done. */
  revision: number;
}

/** Where a record stands among all devices' versions of it. */
export interface Stamp {
  id: string;
  /** Its time, or one past the version that it replaced if that is later. So a slow clock loses no edit. */
  at: number;
  deleted?: true;
  /** For a table that merges by field: the stamp of each, and the value that those stamps describe. */
  fields?: Record<string, number>;
  base?: Record<string, unknown>;
  /** For a table that keeps both versions: what this one has seen. */
  edits?: Edits;
}

/** A record that was erased for good, so that each tab can drop what was typed for it. */
export interface Erasure {
  id: string;
  table: string;
}

/** What belongs to this browser profile alone. Each owner adds its own. */
export interface DeviceValues {
  /** Names this device in a row's `edits`. */
  editorId: string;
}

export async function readDevice<Key extends keyof DeviceValues>(
  db: Db,
  key: Key,
): Promise<DeviceValues[Key] | null> {
  return ((await db.device.get(key))?.value as DeviceValues[Key] | undefined) ?? null;
}

export async function writeDevice<Key extends keyof DeviceValues>(
  db: Db,
  key: Key,
  value: DeviceValues[Key],
): Promise<void> {
  await db.device.put({ key, value });
}
