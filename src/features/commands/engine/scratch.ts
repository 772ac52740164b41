import type { Bytes } from '@/base/entries';
import { isInside, mountOf, parentOf, segmentsOf } from '@/base/paths';
import { rootChatId } from '@/core/chat/family';
import { DIRECTORY } from '@/core/workspace/records';
import type { Workspace } from '@/core/workspace/workspace';
import type { ScratchEntry } from '@/features/commands/tables';
import { atomically, type Db } from '@/store/db';
import type { Store } from '@/store/store';
import type { Entry } from './command-effects';

const MB = 1024 * 1024;

export const SCRATCH_LIMITS = { entries: 30_000, bytes: 256 * MB, bytesOfAllChats: 1024 * MB };

/** A tool that reads some files of its cache reads most of them, and one request is far quicker than many. */
const READ_WHOLE = { afterFiles: 5, bytes: 32 * MB };

export interface ScratchWrite {
  path: string;
  /** `gone` hides a file of the disk, and null takes the path out of the scratch. */
  entry: Entry | 'gone';
  /** The cache that it is part of. */
  root?: string;
}

const sizeOf = (entries: ScratchEntry[]): number => entries.reduce((sum, { size }) => sum + size, 0);

/** The entries that have to go. Half a cache could mislead its tool, so one goes whole, the oldest first. */
function pastLimits(entries: ScratchEntry[]): ScratchEntry[] {
  let [count, size] = [entries.length, sizeOf(entries)];
  const groups = [...Map.groupBy(entries, ({ root }) => root).values()]
    .map((group) => ({ group, at: group.reduce((latest, { storedAt }) => Math.max(latest, storedAt), 0) }))
    .sort((a, b) => a.at - b.at);
  return groups.flatMap(({ group }) => {
    if (count <= SCRATCH_LIMITS.entries && size <= SCRATCH_LIMITS.bytes) return [];
    count -= group.length;
    size -= sizeOf(group);
    return group;
  });
}

async function emptyOldestChats(db: Db): Promise<void> {
  // The index has the sizes, so that no other chat's entries are read.
  const keys = await db.scratch.orderBy('[usedAt+size+chatId]').reverse().keys();
  let total = 0;
  for (const [, size, chatId] of keys as unknown as [number, number, string][]) {
    if ((total += size) <= SCRATCH_LIMITS.bytesOfAllChats) continue;
    await db.scratch.delete(chatId);
    await db.scratchFiles.where({ chatId }).delete();
  }
}

/** What earlier commands of a chat have left in `/tmp` and in tool caches. Contents load when they are read. */
export class Scratch {
  private readonly entries: Map<string, ScratchEntry>;
  private readonly stored: Set<string>;
  private readonly byParent: Map<string, ScratchEntry[]>;
  private readonly outdated = new Map<string, Promise<boolean>>();

  private readonly reads = new Map<string, number>();
  private readonly wholes = new Map<string, Promise<Map<string, Bytes>>>();

  private constructor(
    private readonly store: Store,
    private readonly workspace: Workspace,
    private readonly chatId: string,
    stored: ScratchEntry[],
    hides: boolean,
  ) {
    this.stored = new Set(stored.map(({ path }) => path));
    const drafted = new Set(workspace.drafted);
    const own = stored.filter(
      ({ path, kind, folderId }) =>
        folderId === this.folderOf(path) && !drafted.has(path) && (hides || kind !== 'gone'),
    );
    this.entries = new Map(own.map((entry) => [entry.path, entry]));
    this.byParent = Map.groupBy(own, ({ path }) => parentOf(path));
  }

  /** A command that is to delete files from the disk has to see them all, so for it the scratch `hides` none. */
  static async open(store: Store, workspace: Workspace, { hides }: { hides: boolean }): Promise<Scratch> {
    const chatId = await rootChatId(store.db, workspace.chatId);
    const entries = (await store.db.scratch.get(chatId))?.entries ?? [];
    return new Scratch(store, workspace, chatId, entries, hides);
  }

  has(path: string): boolean {
    return this.entries.has(path);
  }

  below(directory: string): ScratchEntry[] {
    return [...this.entries.values()].filter(({ path }) => isInside(path, directory));
  }

  /** Nothing for a file that the user's own tools have written to the disk since. */
  async find(path: string): Promise<ScratchEntry | undefined> {
    const entry = this.entries.get(path);
    if (!entry?.folderId || entry.kind === 'directory') return entry;
    const isOutdated =
      this.outdated.get(path) ??
      this.workspace
        .statTrue(path)
        .then((stat) => stat?.kind === 'file' && Math.floor(stat.modifiedAt ?? 0) > entry.storedAt);
    this.outdated.set(path, isOutdated);
    return (await isOutdated) ? undefined : entry;
  }

  in(directory: string): ScratchEntry[] {
    return this.byParent.get(directory) ?? [];
  }

  async read(path: string): Promise<Bytes | null> {
    const { root = path } = this.entries.get(path) ?? {};
    const reads = (this.reads.get(root) ?? 0) + 1;
    this.reads.set(root, reads);
    if (reads === READ_WHOLE.afterFiles && sizeOf(this.below(root)) <= READ_WHOLE.bytes)
      this.wholes.set(root, this.readBelow(root));
    const whole = await this.wholes.get(root);
    return whole?.get(path) ?? (await this.store.db.scratchFiles.get([this.chatId, path]))?.bytes ?? null;
  }

  /** Returns the caches and the entries of `/tmp` that had to go for lack of room. */
  async save(writes: ScratchWrite[], dates: Map<string, number>): Promise<string[]> {
    const { db, now } = this.store;
    const { chatId } = this;
    const isNews = ({ path, entry }: ScratchWrite): boolean => entry !== null || this.stored.has(path);
    if (!writes.some(isNews) && ![...dates.keys()].some((path) => this.has(path))) return [];
    const storedAt = now();
    return atomically(db, async () => {
      // Read again, since a sub-agent's command may have ended meanwhile.
      const stored = (await db.scratch.get(chatId))?.entries ?? [];
      const entries = new Map(stored.map((entry) => [entry.path, entry]));
      for (const { path, entry, root = `/${segmentsOf(path).slice(0, 2).join('/')}` } of writes) {
        const common = { path, root, folderId: this.folderOf(path), storedAt, modifiedAt: storedAt };
        if (entry === null) entries.delete(path);
        else if (entry instanceof Uint8Array)
          entries.set(path, { ...common, kind: 'file', size: entry.length });
        else entries.set(path, { ...common, kind: entry === DIRECTORY ? 'directory' : 'gone', size: 0 });
      }
      for (const [path, modifiedAt] of dates) {
        const entry = entries.get(path);
        if (entry) entries.set(path, { ...entry, modifiedAt });
      }
      const dropped = pastLimits([...entries.values()]);
      for (const { path } of dropped) entries.delete(path);

      const isFile = (path: string): boolean => entries.get(path)?.kind === 'file';
      const freed = stored.filter(({ path, kind }) => kind === 'file' && !isFile(path));
      await db.scratchFiles.bulkDelete(freed.map(({ path }): [string, string] => [chatId, path]));
      await db.scratchFiles.bulkPut(
        writes.flatMap(({ path, entry: bytes }) =>
          bytes instanceof Uint8Array && isFile(path) ? { chatId, path, bytes } : [],
        ),
      );
      const kept = [...entries.values()];
      await db.scratch.put({ chatId, entries: kept, size: sizeOf(kept), usedAt: storedAt });
      await emptyOldestChats(db);
      return [...new Set(dropped.map(({ root }) => root))];
    });
  }

  private async readBelow(root: string): Promise<Map<string, Bytes>> {
    const range = this.store.db.scratchFiles.where('[chatId+path]');
    // A zero is the character after a slash.
    const rows = await range.between([this.chatId, `${root}/`], [this.chatId, `${root}0`]).toArray();
    return new Map(rows.map(({ path, bytes }) => [path, bytes]));
  }

  private folderOf(path: string): string | undefined {
    return this.workspace.mounts.find(({ folder }) => folder.name === mountOf(path))?.folder.id;
  }
}
