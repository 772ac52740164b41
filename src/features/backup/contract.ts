import type { Failure } from '@/base/errors';
import type { Caution, StoredRecord } from '@/store/table';
import type { backupOperations } from './engine/operations';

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

/** A row of a backup that would instruct the agent, contact a host or permit something, until the user decides. */
export interface HeldRecord extends Caution {
  /** New with each import, so that a decision counts only for what was shown. */
  id: string;
  table: string;
  /** `recordId` of the row. */
  record: string;
  /** As the backup has it. */
  row: StoredRecord;
  /** What was stored in its place, or null if nothing was. */
  disarmed: StoredRecord | null;
}

declare module '@/store/device-records' {
  interface DeviceValues {
    mirror: Mirror;
    mirrorStatus: MirrorStatus;
    /** The mirror's files that have been merged or written. */
    mirrorFiles: string[];
    /** Chats whose Markdown copy is out of date. */
    staleCopies: string[];
    /** Set once this device's files in the mirror are known to hold no secrets, which format 1 left in. */
    mirrorCovered: boolean;
    /** Set from an erasure until its text has left the mirror's older files. */
    mirrorHoldsErased: boolean;
  }
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    backup: typeof backupOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    backup: 'mirror_is_granted' | 'mirror_missing' | 'mirror_too_deep' | 'not_a_backup';
  }
}
