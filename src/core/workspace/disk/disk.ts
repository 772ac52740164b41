import type { Bytes, DirectoryEntry, OpenEntry, Stat } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import type { Folder } from '@/core/workspace/records';
import type { Db } from '@/store/db';
import type { Store } from '@/store/store';
import type { Mount } from './grants';

/** The first `count` of `paths` had changed by then. A disk that has lost track starts another array. */
export interface Reports {
  paths: readonly string[];
  count: number;
}

/** One folder's real files. Paths are whole (`/mount/a/b`), and null means that nothing is there. */
export interface Disk {
  stat(path: string): Promise<Stat | null>;
  list(path: string): Promise<DirectoryEntry[] | null>;
  open(path: string): Promise<OpenEntry[] | null>;
  /** `open` from memory, for a disk that reports its changes. Nothing that writes may rely on it. */
  recall?(path: string): Promise<OpenEntry[] | null>;
  /** Changes whenever something that `recall` has returned may have. */
  revision?(urgency?: Urgency): Promise<number>;
  /** Null while it cannot tell what changes. */
  reports?(): Promise<Reports | null>;
  /** Refuses a file past `MAX_FILE_BYTES` before reading it. */
  read(path: string): Promise<Bytes | null>;
  /** Readers see the old bytes or the new. `check` runs at the last moment, and throws to call it off. */
  write(path: string, bytes: Bytes, check: () => Promise<void>): Promise<void>;
  /** Makes a directory or an empty file, unless one is there. Throws `link_in_way` for a symlink. */
  create(path: string, kind: DirectoryEntry['kind']): Promise<void>;
  /** Moves a file with its permissions, over whatever is at `to`. False if the browser will not. */
  move(from: string, to: string): Promise<boolean>;
  /** The names in a directory that `list` leaves out and no call can reach, as far as they can be learned. */
  unreachable(path: string): Promise<string[]>;
  /** Removes a file or an empty directory, or throws `not_empty`. Never recursive: some entries are out of sight. */
  remove(path: string): Promise<void>;
  /** Frees a folder in the browser's own storage, with all that is in it. It leaves any other folder alone. */
  erase?(): Promise<void>;
  /** Clears away what an interrupted `write` left beside the file. */
  cleanUp(path: string): Promise<void>;
  /** Throws `lapsed_grant` unless the browser lets us write now, and `folder_missing` if the folder is gone. */
  assertWritable(): Promise<void>;
}

export interface Urgency {
  /** Do not wait until the folder is watched. What is listed before that is listed again the next time. */
  isUrgent?: boolean;
}

export interface MountHooks {
  /** Read-only folders that a feature adds to a chat's files. */
  mounts?: (db: Db, chatId: string) => Promise<Mount[]>;
}

export interface FileStore extends Store {
  openDisk: (folder: Folder) => Disk;
  hooks: readonly MountHooks[];
}

export const MAX_FILE_BYTES = 32 * 1024 * 1024;

export function assertFileSize(path: string, size: number): void {
  if (size <= MAX_FILE_BYTES) return;
  const limit = MAX_FILE_BYTES / 1024 / 1024;
  throw new DeskhandError('file_too_large', `${path} is over the limit of ${limit} MB for one file.`, {
    path,
    limit,
  });
}

export function linkInWay(path: string): DeskhandError {
  return new DeskhandError(
    'link_in_way',
    `${path} is a symbolic link, which the browser can neither follow nor replace. Write to the real path.`,
    { path },
  );
}

export function notEmpty(path: string): DeskhandError {
  return new DeskhandError('not_empty', `${path} is a directory that still holds something.`, { path });
}

export function folderMissing({ id, name }: Folder): DeskhandError {
  return new DeskhandError(
    'folder_missing',
    `The folder "${name}" is missing: it was moved, renamed or deleted. The user has to say where it is now.`,
    { folder: name, identity: id },
  );
}
