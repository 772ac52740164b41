import { LRUCache } from 'lru-cache';
import type { Bytes, DirectoryEntry } from '@/base/entries';
import { ancestorsOf, baseName, mountOf } from '@/base/paths';
import { onRevoked } from '@/core/workspace/disk/grants';
import { changedBetween, type Moment } from '@/core/workspace/moments';
import { isDependency } from '@/core/workspace/veil/names';
import type { Workspace } from '@/core/workspace/workspace';
import type { UsedPackages } from '@/features/commands/contract';
import { MAX_ANSWER_BYTES } from '@/sandbox/kernel/answer-table';
import { isInPackage } from '@/sandbox/kernel/paths';
import type { Learned } from '@/sandbox/kernel/protocol';
import type { Db } from '@/store/db';
import { cacheOf } from './caches';
import type { Scratch } from './scratch';

const MAX_CHATS = 3;
const MAX_ENTRIES = 200_000;
const KEPT_MS = 5 * 60_000;

interface Held {
  moment: Moment;
  /** What the scratch has inside installed packages. */
  scratch: string;
  listings: Map<string, DirectoryEntry[]>;
  entryCount: number;
  records: Bytes[];
  /** The files that the records may speak of. A later command reads them without asking the workspace. */
  recorded: Set<string>;
  /** The directories above installed packages. Moving one moves them, and is reported for it alone. */
  holders: Set<string>;
}

/** By chat, since a command's own processes have written a part of the records. */
const memories = new LRUCache<string, Held>({ max: MAX_CHATS, ttl: KEPT_MS, ttlAutopurge: true });
const watchedDatabases = new WeakSet<Db>();

/** Links between packages follow from manifests and from the records that lie directly in `node_modules`. */
const affectsPackages = (path: string, { holders }: Held): boolean =>
  isInPackage(path) ||
  holders.has(path) ||
  baseName(path) === 'package.json' ||
  (isDependency(path) && !cacheOf(path, true));

function without(held: Held, changed: string[]): Held {
  const next = { ...held };
  if (changed.some((path) => affectsPackages(path, held))) [next.records, next.recorded] = [[], new Set()];
  const paths = new Set(changed);
  const above = new Set(changed.flatMap((path) => [...ancestorsOf(path), `/${mountOf(path)}`]));
  for (const [directory, { length }] of changed.length > 0 ? held.listings : []) {
    if (!above.has(directory) && ![directory, ...ancestorsOf(directory)].some((one) => paths.has(one)))
      continue;
    next.listings.delete(directory);
    next.entryCount -= length;
  }
  return next;
}

/**
 * What a chat's commands have found out about its folders, less all that has changed since: listings for `find` and
 * `grep -r`, and the kernel's records about installed packages. Only a folder that reports its changes has any.
 */
export class FolderMemory {
  private constructor(
    private readonly workspace: Workspace,
    private readonly held: Held,
  ) {}

  /** Open it before the command reads anything, so that every later change counts against what is kept. */
  static async open(db: Db, workspace: Workspace, scratch: Promise<Scratch>): Promise<FolderMemory> {
    if (!watchedDatabases.has(db)) onRevoked(db, () => memories.clear());
    watchedDatabases.add(db);
    const [moment, stored] = await Promise.all([workspace.moment(), scratch]);
    const earlier = memories.get(workspace.chatId);
    const inPackages = stored.below('/').filter(({ path, folderId }) => folderId && isInPackage(path));
    const own = JSON.stringify(inPackages.map(({ path, storedAt }) => [path, storedAt]));
    const changed = earlier?.scratch === own ? changedBetween(earlier.moment, moment) : null;
    const empty = {
      scratch: own,
      listings: new Map(),
      entryCount: 0,
      records: [],
      recorded: new Set<string>(),
      holders: new Set<string>(),
    };
    const held = { ...(earlier && changed ? without(earlier, changed) : empty), moment };
    memories.set(workspace.chatId, held);
    return new FolderMemory(workspace, held);
  }

  /** False once git has changed the draft, or another command of the chat has started. */
  private get isCurrent(): boolean {
    return memories.peek(this.workspace.chatId) === this.held && this.workspace.changes.length === 0;
  }

  get listings(): ReadonlyMap<string, DirectoryEntry[]> {
    return this.isCurrent ? this.held.listings : new Map();
  }

  noteListing(directory: string, entries: DirectoryEntry[]): void {
    const { held } = this;
    if (/\/(node_modules|site-packages)$/.test(directory))
      for (const one of [directory, ...ancestorsOf(directory)]) held.holders.add(one);
    if (!this.isCurrent || !held.moment.reports.has(mountOf(directory)) || held.entryCount > MAX_ENTRIES)
      return;
    held.entryCount += entries.length - (held.listings.get(directory)?.length ?? 0);
    held.listings.set(directory, entries);
  }

  recall(): { records: Bytes[]; watched: string[] } {
    const { records, moment } = this.held;
    return {
      records: this.isCurrent ? records : [],
      watched: [...moment.reports.keys()].map((name) => `/${name}`),
    };
  }

  /** The files of installed packages that a command may have read, of which it asked the workspace for `used`. */
  packagesOf(used: Set<string>): UsedPackages {
    const { recorded, moment } = this.held;
    return { files: [...new Set([...recorded, ...[...used].filter(isInPackage)])], moment };
  }

  learn({ records }: Learned, used: Set<string>): void {
    const { held } = this;
    if (!records) return void memories.delete(this.workspace.chatId);
    if (records.length > 0) for (const path of used) if (isInPackage(path)) held.recorded.add(path);
    const size = held.records.reduce((sum, { length }) => sum + length, records.length);
    // A full table takes nothing new, so one that is nearly full starts again.
    if (size > 0.95 * MAX_ANSWER_BYTES) held.records = [];
    else if (records.length > 0 && this.isCurrent) held.records = [...held.records, records];
  }
}
