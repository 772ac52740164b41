import type { Edits } from '@/store/edits';
import type { folderOperations } from './engine/operations';

export interface CopiedFile {
  /** Below the folder's root. */
  path: string;
  /** The key of its contents in `blobs`, or `DIRECTORY`. */
  version: string;
  /** The folder's edits when it was written. */
  edits: Edits;
}

/** A folder in browser storage, as backups and the mirror hold it. It has the folder's id on every device. */
export interface FolderCopy {
  id: string;
  name: string;
  /** By path, so that a directory comes before what is in it. */
  files: CopiedFile[];
  edits: Edits;
  updatedAt: number;
}

export interface SettledFile extends CopiedFile {
  /** What the disk held. It differs from `version` where this device has a placeholder for a secret. */
  onDisk: string | null;
  /** The file's size and date then, if they can be trusted to change with it. */
  stamp: string | null;
  /** `version` could not be written yet. */
  isDue?: boolean;
}

/** How a folder and its copy last agreed on this device. It tells a change on the disk from one that has arrived. */
export interface SettledFolder {
  id: string;
  files: SettledFile[];
  edits: Edits;
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    folders: typeof folderOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    folders: 'folder_is_mirror' | 'import_too_large' | 'secret_folder';
  }
}
