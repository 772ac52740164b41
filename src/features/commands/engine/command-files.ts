import type { Bytes, DirectoryEntry, FileGroups, Stat } from '@/base/entries';
import { hasCode } from '@/base/errors';
import { ancestorsOf, baseName, childOf, isInside, mountOf, parentOf, segmentsOf } from '@/base/paths';
import { assertFileSize } from '@/core/workspace/disk/disk';
import { isInGitDirectory } from '@/core/workspace/guards';
import { isDependency } from '@/core/workspace/veil/names';
import type { Workspace } from '@/core/workspace/workspace';
import { pack, type PackedListing } from '@/sandbox/kernel/packed-listing';
import { cacheOf } from './caches';
import { nestedRepositoryOf, storeEffects } from './command-effects';
import type { FolderMemory } from './folder-memory';
import type { Scratch } from './scratch';
import { sortWrites, type Sorted } from './sort-writes';
import { assertFitsOneChange, entryOf, Writes, type Write } from './writes';

interface Command {
  /** Its text names a way to delete files. */
  asksToDelete: boolean;
  /** False for a script that no model wrote, which has no picture of the files that could be outdated. */
  byModel: boolean;
  /** A server has none, since it outlives changes. */
  memory?: FolderMemory;
}

/**
 * What one command sees: its own writes, over the chat's scratch, over the workspace. Its writes are kept only if
 * it ends by itself.
 */
export class CommandFiles {
  /** The directory for temporary files. */
  readonly temporary: string;
  /** The files that the command has read as the workspace has them. */
  readonly looked = new Set<string>();
  /** What could not go with a directory that was moved, copied or removed. */
  readonly leaves = new Set<string>();
  /** All that it has asked the workspace about. */
  readonly used = { files: new Set<string>(), directories: new Set<string>() };
  private readonly writes = new Writes();
  private readonly flushed = new WeakSet<Write>();

  constructor(
    private workspace: Workspace,
    private scratch: Scratch,
    readonly command: Command,
  ) {
    this.temporary = this.isMounted('/tmp') ? '/.tmp' : '/tmp';
  }

  /** For a server, which outlives changes. Its own writes stay, but for those to the `changed` paths. */
  moveTo(workspace: Workspace, scratch: Scratch, changed: string[]): void {
    [this.workspace, this.scratch] = [workspace, scratch];
    for (const write of changed.map((path) => this.writes.get(path)))
      if (write && write.kind !== 'directory') this.writes.delete(write);
  }

  get hasChanges(): boolean {
    return this.writes.all.some(({ isMounted, cache }) => isMounted && !cache);
  }

  /** The files that this command wrote, temporary ones too, but no caches. */
  products(isWanted: (path: string) => unknown): [string, Bytes][] {
    return this.writes.all
      .filter(({ path, kind, cache }) => kind === 'file' && !cache && isWanted(path))
      .map((write) => [write.path, entryOf(write) as Bytes]);
  }

  /** Parts files into those that the stored draft has as this command sees them, and the others. */
  part(files: FileGroups): { stored: FileGroups; others: string[] } {
    const isUsable = this.workspace.changes.length === 0;
    const parted: ReturnType<CommandFiles['part']> = { stored: [], others: [] };
    for (const [directory, names] of files) {
      const own = new Set(
        [...this.writes.in(directory), ...this.scratch.in(directory)].map(({ path }) => path),
      );
      const isStored = isUsable && this.isMounted(directory);
      const stored = names.split('/').filter((name) => {
        const path = childOf(directory, name);
        if (!isStored || own.has(path)) return void parted.others.push(path);
        return this.used.files.add(path);
      });
      if (stored.length > 0) parted.stored.push([directory, stored.join('/')]);
    }
    return parted;
  }

  /** The remembered listings at and below `root`, but for directories that hold writes or caches. */
  listKnown(root: string): Map<string, PackedListing> {
    const all = this.hasChanges ? [] : [...(this.command.memory?.listings ?? [])];
    const known = all.filter(
      ([path]) =>
        isInside(`${path}/`, root) &&
        !this.writes.get(path) &&
        !this.scratch.has(path) &&
        this.writes.in(path).length + this.scratch.in(path).length === 0,
    );
    for (const [path] of known) this.used.directories.add(path);
    return new Map(known.map(([path, entries]) => [path, pack(entries)]));
  }

  async stat(given: string): Promise<Stat | null> {
    const path = await this.spell(given);
    if (path === this.temporary) return { kind: 'directory' };
    const own = this.writes.get(path) ?? (await this.scratch.find(path));
    if (!own) {
      const stat = path === '/' || this.isMounted(path) ? await this.workspace.stat(path) : null;
      if (stat?.kind === 'file' && !cacheOf(path, false)) this.used.files.add(path);
      return stat;
    }
    if (own.kind !== 'file') return own.kind === 'directory' ? { kind: 'directory' } : null;
    return { kind: 'file', size: own.size, modifiedAt: 'modifiedAt' in own ? own.modifiedAt : undefined };
  }

  async read(given: string): Promise<Bytes | null> {
    const path = await this.spell(given);
    const write = this.writes.get(path);
    if (write) return write.kind === 'file' ? (entryOf(write) as Bytes) : null;
    if (await this.scratch.find(path)) return this.scratch.read(path);
    if (!this.isMounted(path) || segmentsOf(path).length < 2) return null;
    const bytes = await this.workspace.read(path);
    // Finding nothing is no reading: `>>` would make again a file that the user has deleted.
    if (bytes) this.looked.add(path);
    if (bytes && !cacheOf(path, false)) this.used.files.add(path);
    return bytes;
  }

  /** As `read`, but a file that is too large to hold comes as a handle. */
  async open(path: string): Promise<Bytes | Blob | null> {
    try {
      return await this.read(path);
    } catch (error) {
      const siblings = hasCode(error, 'file_too_large') ? await this.workspace.open(parentOf(path)) : null;
      const entry = siblings?.find(({ name }) => name === baseName(path));
      if (entry?.kind === 'file') return entry.content;
      throw error;
    }
  }

  async list(given: string): Promise<DirectoryEntry[] | null> {
    const path = await this.spell(given);
    const own = this.writes.get(path) ?? (await this.scratch.find(path));
    if (own && own.kind !== 'directory') return null;
    // The project's own directories are read anew, since a report of a change comes some moments late.
    const known = isDependency(`${path}/`) ? this.command.memory?.listings.get(path) : undefined;
    const stored = known ?? (path === '/' || this.isMounted(path) ? await this.workspace.list(path) : null);
    if (!stored && !own && path !== this.temporary) return null;
    if (stored && path !== '/') {
      this.used.directories.add(path);
      this.command.memory?.noteListing(path, stored);
    }
    const entries = new Map(stored?.map((entry) => [childOf(path, entry.name), entry]));
    if (path === '/') entries.set(this.temporary, { name: baseName(this.temporary), kind: 'directory' });
    const cached = await Promise.all(
      this.scratch
        .in(path)
        .map(async (entry) => (entries.has(entry.path) ? this.scratch.find(entry.path) : entry)),
    );
    for (const { path: child, kind } of [
      ...cached.filter((one) => one !== undefined),
      ...this.writes.in(path),
    ]) {
      if (kind === 'file' || kind === 'directory') entries.set(child, { name: baseName(child), kind });
      else entries.delete(child);
    }
    return [...entries.values()];
  }

  async write(
    given: string,
    added: Bytes,
    { append, movedFrom }: { append?: boolean; movedFrom?: string },
  ): Promise<void> {
    const path = await this.spell(given);
    this.assertWritable(path, false);
    const stat = await this.stat(path);
    if (stat?.kind === 'directory') throw new Error(`${path} is a directory.`);
    if (!stat) await this.makeDirectory(parentOf(path));
    const earlier = this.writes.get(path);
    const start = append && stat && !earlier ? await this.read(path) : null;
    const pieces = append && earlier?.kind === 'file' ? earlier.pieces : start ? [start] : [];
    const size = (pieces === earlier?.pieces ? earlier.size : (start?.length ?? 0)) + added.length;
    assertFileSize(path, size);
    pieces.push(added);
    const source = movedFrom && (await this.spell(movedFrom));
    const origin = source ? (this.writes.get(source)?.origin ?? source) : earlier?.origin;
    this.set({ path, kind: 'file', pieces, size, origin }, stat);
  }

  async makeDirectory(given: string): Promise<void> {
    const path = await this.spell(given);
    const kind = (await this.stat(path))?.kind;
    if (kind === 'directory') return;
    if (kind) throw new Error(`${path} is a file.`);
    this.assertWritable(path, true);
    await this.makeDirectory(parentOf(path));
    this.set({ path, kind: 'directory', pieces: [], size: 0 }, null);
  }

  async remove(given: string): Promise<void> {
    const path = await this.spell(given);
    const stat = await this.stat(path);
    this.assertWritable(path, stat?.kind === 'directory');
    if (!stat) return;
    if (stat.kind === 'directory' && (await this.list(path))?.length)
      throw new Error(`${path} is not empty.`);
    const size = stat.kind === 'file' && !this.writes.get(path) && !this.scratch.has(path) ? stat.size : 0;
    this.set({ path, kind: 'absent', pieces: [], size }, stat);
  }

  async sort(): Promise<Sorted> {
    const { workspace, scratch, writes } = this;
    if (writes.overLimit) throw writes.overLimit;
    return sortWrites({ asksToDelete: this.command.asksToDelete, workspace, scratch, writes });
  }

  /** Writes to the workspace what belongs there and was not written there yet. */
  async flush(): Promise<Sorted> {
    const sorted = await this.sort();
    assertFitsOneChange(sorted.changes);
    const vacated = new Set(sorted.changes.filter(({ kind }) => kind !== 'file').map(({ path }) => path));
    const due = sorted.changes.filter((write) => !this.flushed.has(write));
    for (const write of due) this.flushed.add(write);
    const effects = due.map((write) => ({
      path: write.path,
      entry: entryOf(write),
      renamedFrom: write.origin && vacated.has(write.origin) ? write.origin : undefined,
      informed: !this.command.byModel || this.looked.has(write.path),
    }));
    for (const leaf of await storeEffects(this.workspace, effects)) this.leaves.add(leaf);
    return sorted;
  }

  /** git has changed these files in the workspace, so the command's earlier writes to them no longer show. */
  forget(paths: string[]): void {
    for (const path of new Set([...paths, ...paths.flatMap(ancestorsOf)])) {
      const write = this.writes.get(path);
      if (write && this.flushed.has(write)) this.writes.delete(write);
    }
  }

  private spell(path: string): Promise<string> | string {
    return this.isMounted(path) ? this.workspace.spell(path) : path;
  }

  private isMounted(path: string): boolean {
    return this.workspace.mounts.some(({ folder }) => folder.name === mountOf(path));
  }

  private assertWritable(path: string, isDirectory: boolean): void {
    if (isInside(path, this.temporary)) return;
    if (!this.isMounted(path) || segmentsOf(path).length < 2)
      throw new Error(`${path} cannot be changed. Write inside a granted folder, or in ${this.temporary}.`);
    if (cacheOf(path, isDirectory) && !isInGitDirectory(path)) return;
    // Whether the rest of a nested repository goes with its `.git` is known only at the end.
    this.workspace.assertWritable(nestedRepositoryOf(path) ?? path);
  }

  private set(write: Omit<Write, 'isNew' | 'isMounted' | 'cache'>, before: Stat | null): void {
    const { path, kind } = write;
    const isMounted = this.isMounted(path);
    const isDirectory = (kind === 'absent' ? before?.kind : kind) === 'directory';
    const cache = isMounted && !isInGitDirectory(path) ? cacheOf(path, isDirectory) : undefined;
    this.writes.set({ ...write, isNew: this.writes.get(path)?.isNew ?? !before, isMounted, cache });
  }
}
