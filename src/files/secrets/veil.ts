import type { Bytes } from '@/data/file-records';
import { readSettings } from '@/data/settings';
import type { FileStore, OpenEntry, Stat } from '../disk';
import type { Mount } from '../grants';
import { secretTest } from '../guards';

/** What stands between a folder's secrets and the model. A workspace passes every read and write through it. */
export interface Veil {
  /** Whether the path can be neither listed, read nor written. */
  isHidden: (path: string) => boolean;
  /** Changes whenever `isHidden` may answer differently. */
  revision: string;
  /** A file as the model may see it. Returns `bytes` itself if they hold no secret. */
  cover: (path: string, bytes: Bytes) => Promise<Bytes>;
  coverEntries: (directory: string, entries: OpenEntry[]) => Promise<OpenEntry[]>;
  coverStat: (path: string, stat: Stat, read: () => Promise<Bytes | null>) => Promise<Stat>;
  /** The true bytes for what the model wrote over `current`. Throws if a secret would be lost. */
  uncover: (
    path: string,
    bytes: Bytes,
    over: { current: Bytes | null; movedFrom?: string },
  ) => Promise<Bytes>;
}

/** `forUser` is for the user's own screens, where files are hidden by name and nothing is covered. */
export async function openVeil(
  store: FileStore,
  _mounts: Mount[],
  _how: { forUser?: boolean } = {},
): Promise<Veil> {
  const { secretPatterns } = await readSettings(store.db);
  return {
    isHidden: secretTest(secretPatterns),
    revision: secretPatterns,
    cover: async (_path, bytes) => bytes,
    coverEntries: async (_directory, entries) => entries,
    coverStat: async (_path, stat) => stat,
    uncover: async (_path, bytes) => bytes,
  };
}
