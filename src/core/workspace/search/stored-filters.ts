import { baseName, mountOf, parentOf } from '@/base/paths';
import type { KnownSecrets } from '@/core/secrets/known-secrets';
import { hashOf } from '@/core/workspace/blobs';
import type { Folder, StoredFilters } from '@/core/workspace/records';
import type { Db } from '@/store/db';
import type { Held, Source } from './held-texts';

/** A file's date can be this coarse, so a file that was as young when it was listed may have changed unseen. */
const DATE_STEP_MS = 2000;
const MAX_FOLDER_BYTES = 128 * 1024 * 1024;

/** A filter is made of covered text, so it holds only while the same secrets are known. */
function basisOf({ tokens }: KnownSecrets): Promise<string> {
  return hashOf(new TextEncoder().encode([...tokens.keys()].sort().join()));
}

const withinMount = (directory: string): string => directory.slice(mountOf(directory).length + 1);

/**
 * One folder's trigram filters as an earlier visit left them. With them, the first search has only to compare each
 * file's size and date, and reads just the files that may match. No text is stored.
 */
export class FolderFilters {
  private readonly unclaimed = new Map<string, Held & { size: number; modifiedAt: number }>();
  /** By directory: what its row was made from. */
  private readonly stamps = new Map<string, string>();

  private constructor(
    private readonly db: Db,
    private readonly folder: Folder,
    private readonly basis: string,
  ) {}

  static async load(db: Db, folder: Folder, secrets: KnownSecrets): Promise<FolderFilters> {
    const filters = new FolderFilters(db, folder, await basisOf(secrets));
    for (const row of await db.searchFilters.where({ folderId: folder.id }).toArray()) {
      filters.stamps.set(row.directory, JSON.stringify([row.basis, row.files]));
      if (row.basis !== filters.basis) continue;
      let at = 0;
      for (const { name, words, ...file } of row.files) {
        const trigrams = row.trigrams.subarray(at, (at += words));
        filters.unclaimed.set(`/${folder.name}${row.directory}/${name}`, { ...file, trigrams });
      }
    }
    return filters;
  }

  async holdsFor(secrets: KnownSecrets): Promise<boolean> {
    return this.unclaimed.size === 0 || this.basis === (await basisOf(secrets));
  }

  /** Each is given once. A second `File` for the path means that a change was reported, whatever its date says. */
  claim(path: string, file: File): Held | undefined {
    const stored = this.unclaimed.get(path);
    this.unclaimed.delete(path);
    return stored?.size === file.size && stored.modifiedAt === file.lastModified ? stored : undefined;
  }

  /** `sources` are all of the folder's, as they were listed at `listedAt` or later. Only changed rows are written. */
  async save(sources: Source[], listedAt: number, secrets: KnownSecrets): Promise<void> {
    const { db, folder, stamps } = this;
    const basis = await basisOf(secrets);
    let bytes = 0;
    const settled = sources.flatMap(({ path, content, held: { trigrams, isPlain, isNotUtf8 } = {} }) => {
      if (!trigrams || !(content instanceof File) || content.lastModified > listedAt - DATE_STEP_MS)
        return [];
      const { size, lastModified: modifiedAt } = content;
      const file = { name: baseName(path), size, modifiedAt, isPlain, isNotUtf8, words: trigrams.length };
      return (bytes += trigrams.byteLength) > MAX_FOLDER_BYTES ? [] : { path, trigrams, file };
    });
    const directories = Map.groupBy(settled, ({ path }) => withinMount(parentOf(path)));
    const rows: StoredFilters[] = [];
    for (const [directory, all] of directories) {
      const files = all.map(({ file }) => file);
      const stamp = JSON.stringify([basis, files]);
      if (stamps.get(directory) === stamp) continue;
      stamps.set(directory, stamp);
      const trigrams = new Uint32Array(files.reduce((sum, { words }) => sum + words, 0));
      all.reduce((at, one) => (trigrams.set(one.trigrams, at), at + one.trigrams.length), 0);
      rows.push({ folderId: folder.id, directory, basis, files, trigrams });
    }
    const gone = [...stamps.keys()].filter((directory) => !directories.has(directory));
    for (const directory of gone) stamps.delete(directory);
    if (rows.length + gone.length === 0) return;
    await db.transaction('rw', db.searchFilters, db.grants, async () => {
      if ((await db.grants.where({ folderId: folder.id }).count()) === 0) return;
      await db.searchFilters.bulkDelete(gone.map((directory): [string, string] => [folder.id, directory]));
      await db.searchFilters.bulkPut(rows);
    });
  }
}
