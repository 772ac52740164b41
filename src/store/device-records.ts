import type { Failure } from '@/base/errors';
import type { ModelFile } from '@/core/models/records';
import type { Exposure } from '@/features/mcp/contract';
import type { Db } from './db';

/** A record that was written or deleted, and is not in the mirror yet. */
export interface Change {
  /** `recordId` of its table and key. */
  id: string;
  deleted: 0 | 1;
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
}

export interface Mirror {
  name: string;
  handle: FileSystemDirectoryHandle;
  /** Names this device's own directory in it. */
  deviceId: string;
}

export interface MirrorStatus {
  mirroredAt: number | null;
  /** Why the latest attempt failed. */
  failure?: Failure;
  /** Files that could not be read, and are tried again each time. */
  skipped: { path: string; failure: Failure }[];
}

export interface Progress {
  /** From 0 to 1. */
  share: number;
  cancelled?: boolean;
}

/** What belongs to this browser profile alone. */
export interface DeviceValues {
  exposure: Exposure;
  mirror: Mirror;
  mirrorStatus: MirrorStatus;
  /** The mirror's files that have been merged or written. */
  mirrorFiles: string[];
  /** Chats whose Markdown copy is out of date. */
  staleCopies: string[];
  /** Goes into the placeholder of each secret. */
  secretSalt: string;
  /** Set once this device's files in the mirror are known to hold no secrets, which format 1 left in. */
  mirrorCovered: boolean;
  modelFiles: ModelFile[];
  /** `source` stands in for Hugging Face. */
  modelOptions: { source?: string; processorOnly?: boolean };
  /** Of the backup or import under way. */
  transfer: Progress;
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
