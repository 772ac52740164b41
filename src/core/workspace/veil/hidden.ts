import { readSettings } from '@/core/operations/settings';
import type { PathTest } from '@/core/workspace/guards';
import type { Db } from '@/store/db';
import { isAlwaysHidden, secretTest } from './names';

export interface HiddenFiles {
  /** By the built-in names and the user's patterns, less the files that the user allowed. */
  isHidden: PathTest;
  isAllowed: PathTest;
  /** The same by name alone. A member of an archive cannot be allowed. */
  hasSecretName: PathTest;
  /** Changes whenever these may answer differently. */
  revision: string;
}

/** It awaits only the database, so it can run in a transaction. */
export async function readHiddenFiles(db: Db): Promise<HiddenFiles> {
  const [{ secretPatterns }, rows] = await Promise.all([readSettings(db), db.allowedFiles.toArray()]);
  const folders = rows.length > 0 ? await db.folders.bulkGet(rows.map(({ folderId }) => folderId)) : [];
  const allowed = new Set(
    rows.flatMap(({ path }, at) => (folders[at] ? `/${folders[at].name}/${path}` : [])),
  );
  const hasSecretName = secretTest(secretPatterns);
  const isAllowed: PathTest = (path) => allowed.has(path) && !isAlwaysHidden(path);
  return {
    isHidden: (path) => hasSecretName(path) && !isAllowed(path),
    isAllowed,
    hasSecretName,
    revision: JSON.stringify([secretPatterns, [...allowed]]),
  };
}

/** For a listing, a search or a status. Empty if nothing is hidden. */
export function hiddenNotice(count: number): string[] {
  return count > 0 ? [`Hidden as possible secrets: ${count}. The user can allow a file.`] : [];
}
