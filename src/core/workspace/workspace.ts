import type { Bytes, DirectoryEntry, OpenEntry, Stat } from '@/base/entries';
import { DeskhandError, hasCode } from '@/base/errors';
import {
  ancestorsOf,
  baseName,
  childOf,
  mountOf,
  parentOf,
  relativeTo,
  resolvePath,
  segmentsOf,
} from '@/base/paths';
import { bytesOf, hashOf, keep, storeContents, versionOf, type Contents } from './blobs';
import { assertFileSize, notEmpty, type Disk, type FileStore, type Urgency } from './disk/disk';
import { folderUnknown, isAtHome } from './disk/folder-ids';
import type { Mount } from './disk/grants';
import { assertNameFits, blockedName } from './disk/names';
import { addToDraft, hasTrail } from './draft/drafts';
import { Overlay } from './draft/overlay';
import { Seen, type Write } from './draft/seen';
import { Speller } from './draft/spelling';
import { isInGitDirectory } from './guards';
import type { Moment } from './moments';
import { DIRECTORY, type DraftFile, type FolderChange, type Version } from './records';
import type { Veil } from './veil/veil';

type ChangeDetails = Pick<FolderChange, 'renamedFrom' | 'encoding'>;

export type WriteDetails = ChangeDetails & Pick<Write, 'informed' | 'byCommand'>;

interface View {
  chatId: string;
  mounts: Mount[];
  workingDirectory: string | null;
  readOnly: boolean;
  veil: Veil;
  draft: DraftFile[];
}

/**
 * A chat's files: its granted folders, less the secrets, under its draft. All file access goes through
 * here. Writes collect in memory until `commit`, so an operation that fails half-way leaves nothing.
 * Every method but `resolve` takes resolved paths.
 *
 * `read`, `open` and `stat` give what the model may see, with placeholders for secrets, and `write` puts the
 * secrets back. Versions are always those of the true bytes, which the methods named `…True` give.
 */
export class Workspace {
  readonly isSecret: (path: string) => boolean;
  readonly seen: Seen;
  private overlay = new Overlay();
  private readonly pending = new Map<string, FolderChange>();
  private readonly contents: Contents = new Map();
  private readonly attached: Contents = new Map();
  private readonly disks = new Map<string, Disk>();
  /** By mount: a drafted file of another folder of the same name. */
  private readonly strangers = new Map<string, DraftFile>();
  private readonly speller = new Speller((directory) => this.list(directory));
  private readonly openedAt: number;
  private readonly companions: (() => Promise<void>)[] = [];

  constructor(
    private readonly store: FileStore,
    private readonly view: View,
  ) {
    this.isSecret = view.veil.isHidden;
    this.seen = new Seen(store, view.chatId);
    this.openedAt = store.now();
    const folders = view.mounts.map(({ folder }) => folder);
    for (const file of view.draft) {
      if (isAtHome(folders, file)) this.overlay.set(file.path, file.after);
      else this.strangers.set(mountOf(file.path), file);
    }
  }

  get chatId(): string {
    return this.view.chatId;
  }

  get mounts(): Mount[] {
    return this.view.mounts;
  }

  get workingDirectory(): string | null {
    return this.view.workingDirectory;
  }

  /** What this workspace has written and not yet committed. */
  get changes(): FolderChange[] {
    return [...this.pending.values()].filter((change) => change.before !== change.after);
  }

  /** The paths that the draft holds, or that this workspace has written. */
  get drafted(): string[] {
    return [...this.overlay.versions.keys()];
  }

  resolve(input: string): string {
    return resolvePath(input, this.workingDirectory);
  }

  /** The shortest spelling that resolves to `path`. */
  show(path: string): string {
    return relativeTo(this.workingDirectory, path);
  }

  /** The path with its accents composed or not, as the names that exist have them. */
  spell(path: string): Promise<string> {
    return this.speller.spell(path);
  }

  async stat(path: string): Promise<Stat | null> {
    const stat = await this.statTrue(path);
    return stat && this.view.veil.coverStat(path, stat, () => this.readTrue(path));
  }

  async statTrue(given: string): Promise<Stat | null> {
    if (given === '/') return { kind: 'directory' };
    const [disk, path] = [this.diskFor(given), await this.spell(given)];
    const version = this.overlay.get(path);
    if (version === undefined) return disk.stat(path);
    if (version === DIRECTORY) return { kind: 'directory' };
    const bytes = await this.readTrue(path);
    return bytes && { kind: 'file', size: bytes.length };
  }

  async read(path: string): Promise<Bytes | null> {
    const bytes = await this.readTrue(path);
    return bytes && this.view.veil.cover(path, bytes);
  }

  /** What `read` gives, for a caller that has the true bytes already. */
  cover(path: string, bytes: Bytes): Promise<Bytes> {
    return this.view.veil.cover(path, bytes);
  }

  async readTrue(given: string): Promise<Bytes | null> {
    const [disk, path] = [this.diskFor(given), await this.spell(given)];
    const version = this.overlay.get(path);
    if (version === undefined) return disk.read(path);
    return this.contents.get(version ?? '') ?? bytesOf(this.store.db, version);
  }

  async list(given: string): Promise<DirectoryEntry[] | null> {
    if (given === '/') return this.mounts.map(({ folder }) => ({ name: folder.name, kind: 'directory' }));
    const [disk, path] = [this.diskFor(given), await this.spell(given)];
    return this.underDraft(path, await disk.list(path));
  }

  /** How many entries of a directory `list` leaves out as secret. */
  async countHidden(path: string): Promise<number> {
    const entries = path === '/' ? null : await this.diskFor(path).list(await this.spell(path));
    return entries?.filter(({ name }) => this.isSecret(childOf(path, name))).length ?? 0;
  }

  /** The entries of a directory that nothing here can move or delete: hidden ones, `.git`, and blocked names. */
  async immovableIn(path: string): Promise<string[]> {
    const disk = this.diskFor(path);
    const [entries, unreachable] = await Promise.all([disk.list(path), disk.unreachable(path)]);
    const listed = (entries ?? []).map(({ name }) => childOf(path, name));
    return [
      ...listed.filter((one) => this.isSecret(one) || isInGitDirectory(one)),
      ...unreachable.map((name) => childOf(path, name)),
    ].sort();
  }

  private underDraft(path: string, onDisk: DirectoryEntry[] | null): DirectoryEntry[] | null {
    const entries = this.overlay.list(path, onDisk);
    const visible = entries?.filter(({ name }) => !this.isSecret(childOf(path, name)));
    return visible?.sort((a, b) => (a.name < b.name ? -1 : 1)) ?? null;
  }

  /** Like `list`, with a handle on each file's bytes. */
  async open(path: string): Promise<OpenEntry[] | null> {
    const entries = await this.openTrue(path);
    return entries && this.view.veil.coverEntries(path, entries);
  }

  /** Ask for `revision` before you use `recalled`. `onHidden` hears of each path that is left out as secret. */
  async openTrue(
    given: string,
    { recalled = false, onHidden }: { recalled?: boolean; onHidden?: (path: string) => void } = {},
  ): Promise<OpenEntry[] | null> {
    if (given === '/') return this.mounts.map(({ folder }) => ({ name: folder.name, kind: 'directory' }));
    const [disk, path] = [this.diskFor(given), await this.spell(given)];
    const onDisk = await (recalled && disk.recall ? disk.recall(path) : disk.open(path));
    if (onHidden)
      onDisk
        ?.map(({ name }) => childOf(path, name))
        .filter(this.isSecret)
        .forEach((one) => onHidden(one));
    const entries = this.underDraft(path, onDisk);
    const stored = new Map(onDisk?.map((entry) => [entry.name, entry]));
    const opened = entries?.map(async ({ name, kind }): Promise<OpenEntry | undefined> => {
      if (kind === 'directory') return { name, kind };
      if (!this.overlay.versions.has(childOf(path, name))) return stored.get(name);
      const content = await this.readTrue(childOf(path, name));
      return content ? { name, kind, content } : undefined;
    });
    return opened ? (await Promise.all(opened)).filter((entry) => entry !== undefined) : null;
  }

  /** Stays the same while all that was recalled below `root` does. Null if a disk cannot tell. */
  async revision(root: string, urgency?: Urgency): Promise<string | null> {
    const mounts = root === '/' ? this.mounts : [this.mountFor(root)];
    const disks = await Promise.all(
      mounts.map(async ({ folder }) => this.diskFor(`/${folder.name}`).revision?.(urgency)),
    );
    if (disks.includes(undefined)) return null;
    return JSON.stringify([disks, this.view.veil.revision, [...this.overlay.versions]]);
  }

  /** Take it before reading what is to be kept. */
  async moment(): Promise<Moment> {
    const reports: Moment['reports'] = new Map();
    for (const { folder, disk = this.store.openDisk(folder) } of this.mounts) {
      const reported = await disk.reports?.();
      if (reported) reports.set(folder.name, reported);
    }
    const folders = this.mounts.map(({ folder }) => [folder.id, folder.name]);
    const view = JSON.stringify([folders, this.view.veil.revision]);
    return { view, reports, draft: new Map(this.overlay.versions) };
  }

  /** Stores bytes for a card to show. Returns their key in `blobs`. */
  async attach(bytes: Bytes): Promise<string> {
    const hash = await hashOf(bytes);
    this.attached.set(hash, bytes);
    return hash;
  }

  canWrite(path: string): boolean {
    return !this.view.readOnly && this.mountFor(path).writable;
  }

  /** Replaces or creates a file in the draft. Null deletes it. Delete the source of a rename first. */
  async write(given: string, bytes: Bytes | null, details: WriteDetails = {}): Promise<void> {
    const { informed, byCommand, ...recorded } = details;
    const { renamedFrom } = recorded;
    this.assertWritable(given);
    const path = await this.spell(given);
    const shown = this.show(path);
    if (bytes) assertFileSize(shown, bytes.length);
    const stat = await this.statTrue(path);
    if (stat?.kind === 'directory') throw this.taken(path, 'is a directory');
    if (bytes) await this.makeRoomFor(path, 'file', stat);
    const bytesNow = await this.readTrue(path);
    const current = await keep(this.contents, bytesNow);
    const over = { current: bytesNow, movedFrom: renamedFrom };
    const after = await keep(this.contents, bytes && (await this.view.veil.uncover(path, bytes, over)));
    if (after !== current && this.wasSavedMeanwhile(stat)) {
      throw new DeskhandError(
        'stale_read',
        `${shown} was saved by someone else while this ran, and was left as it is. Read it again.`,
        { path: shown },
      );
    }
    await this.seen.admit({ path, shown, current, after, renamedFrom, informed, byCommand });
    await this.change(path, current, after, recorded);
  }

  /** What `write` would refuse, for a caller that has costly or confusing work to do first. */
  async assertFresh(given: string, trueBytes?: Bytes | null): Promise<void> {
    const path = await this.spell(given);
    if (!(await this.seen.last(path))) return;
    await this.seen.check({
      path,
      shown: this.show(path),
      current: await versionOf(trueBytes ?? (await this.readTrue(path))),
    });
  }

  async makeDirectory(given: string, details: ChangeDetails = {}): Promise<void> {
    this.assertWritable(given);
    const path = await this.spell(given);
    const stat = await this.statTrue(path);
    if (stat?.kind === 'directory') return;
    if (stat) throw this.taken(path, 'is a file');
    await this.makeRoomFor(path, 'directory', null);
    await this.change(path, null, DIRECTORY, details);
  }

  /** Removes a directory that holds nothing at all. */
  async removeDirectory(given: string): Promise<void> {
    this.assertWritable(given);
    const path = await this.spell(given);
    const entries = await this.list(path);
    if (!entries) return;
    if (entries.length > 0 || (await this.immovableIn(path)).length > 0) throw notEmpty(this.show(path));
    await this.change(path, DIRECTORY, null);
  }

  /** Has the card say which paths stay behind when the rest of their directory is moved or deleted. */
  noteLeaves(leaves: string[]): void {
    const change = this.changes.find(({ after }) => after === null) ?? this.changes[0];
    if (change && leaves.length > 0) change.leaves = [...new Set([...(change.leaves ?? []), ...leaves])];
  }

  assertWritable(path: string): void {
    const details = { path: this.show(path) };
    if (this.view.readOnly) {
      throw new DeskhandError(
        'read_only_mode',
        'This chat is in read-only mode. Describe the change instead.',
      );
    }
    if (!this.mountFor(path, true).writable) {
      throw new DeskhandError('read_only_folder', `/${mountOf(path)} was granted read-only.`, details);
    }
    if (isInGitDirectory(path)) {
      throw new DeskhandError('git_directory', 'Refused: nothing inside .git can be changed.', details);
    }
  }

  /** Records that the model now knows the file, whose true bytes these are. */
  async markSeen(path: string, bytes: Bytes, byCommand = false): Promise<void> {
    this.seen.mark(await this.spell(path), await hashOf(bytes), byCommand);
  }

  /** Hands over the writes, for a caller that applies them itself. They will not reach the draft. */
  take(): { files: FolderChange[]; contents: Contents } {
    const taken = { files: this.changes, contents: this.contents };
    this.pending.clear();
    this.seen.clear();
    return taken;
  }

  /** Returns a function that takes back all writes from now on. */
  checkpoint(): () => void {
    const [versions, pending] = [[...this.overlay.versions], [...this.pending]];
    return () => {
      this.overlay = new Overlay();
      for (const [path, version] of versions) this.overlay.set(path, version);
      this.pending.clear();
      for (const [path, change] of pending) this.pending.set(path, change);
    };
  }

  /** Has `commit` also store something that holds only together with the writes. */
  alsoCommit(store: () => Promise<void>): void {
    this.companions.push(store);
  }

  /** Stores both sides of each change, so that a card can show it. */
  async storeContents(): Promise<void> {
    const needed = new Set(this.changes.flatMap(({ before, after }) => [before, after]));
    const versions = [...this.contents].filter(([hash]) => needed.has(hash));
    await storeContents(this.store.db, new Map([...versions, ...this.attached]));
  }

  /** Stores the writes in the draft. Call it in the transaction that stores the operation's result. */
  async commit(): Promise<void> {
    await this.storeContents();
    await addToDraft(this.store, this.chatId, this.changes);
    await this.seen.commit();
    for (const store of this.companions) await store();
  }

  private async change(
    path: string,
    current: Version,
    after: Version,
    details?: ChangeDetails,
  ): Promise<void> {
    const earlier = this.pending.get(path);
    const folderId = this.mountFor(path).folder.id;
    const before = earlier ? earlier.before : current;
    this.pending.set(path, { ...earlier, ...details, path, folderId, before, after });
    this.overlay.set(path, after);
    this.speller.forget(path);
    // A directory that existed only through what was drafted in it outlives its last entry.
    const [parent] = ancestorsOf(path);
    if (after === null && current !== null && parent && !(await this.statTrue(parent)))
      await this.change(parent, null, DIRECTORY);
  }

  /** What an operation writes rests on what it read, which a save since it began has outdated. */
  private wasSavedMeanwhile(stat: Stat | null): boolean {
    const savedAt = Math.floor((stat?.kind === 'file' && stat.modifiedAt) || 0);
    return savedAt > this.openedAt && savedAt <= this.store.now();
  }

  private mountFor(path: string, write = false): Mount {
    if (this.isSecret(path)) {
      const shown = this.show(path);
      throw new DeskhandError('secret_file', `Refused: ${shown} may hold secrets, and is hidden.`, {
        path: shown,
      });
    }
    const mount = this.mounts.find(({ folder }) => folder.name === mountOf(path));
    const stranger = mount && this.strangers.get(mount.folder.name);
    if (stranger) throw folderUnknown(stranger);
    if (mount) return mount;
    throw new DeskhandError('needs_folder', `${path} is outside the granted folders.`, {
      path,
      write: Number(write),
    });
  }

  private diskFor(path: string): Disk {
    const { folder, disk = this.disks.get(folder.id) ?? this.store.openDisk(folder) } = this.mountFor(path);
    this.disks.set(folder.id, disk);
    return disk;
  }

  private taken(path: string, why: string): DeskhandError {
    return new DeskhandError('path_taken', `${this.show(path)} ${why}.`, { path: this.show(path) });
  }

  /** Refuses now an entry that could only fail, or do harm, when it is applied. */
  private async makeRoomFor(path: string, kind: DirectoryEntry['kind'], stat: Stat | null): Promise<void> {
    // Where the disk ignores letter case, two such files are one, and deleting either would lose both.
    const twin = this.overlay.twinOf(path);
    if (twin) throw this.taken(twin, 'differs only in letter case, and has changes that are not applied yet');
    assertNameFits(path, kind);
    if (stat) return;
    // The browser checks a name only when the directory above it exists, as the folder itself does.
    await this.diskFor(path)
      .stat(childOf(`/${mountOf(path)}`, baseName(path)))
      .catch((error: unknown) => {
        throw hasCode(error, 'blocked_name') ? blockedName(this.show(path)) : error;
      });
    if (segmentsOf(path).length < 3) return;
    const parent = parentOf(path);
    const above = await this.statTrue(parent);
    if (above?.kind === 'file') throw this.taken(parent, 'is a file, so nothing can go inside it');
    if (above) return;
    await this.makeRoomFor(parent, 'directory', null);
    // A path that was drafted away has to be made again by name, also where its strokes cancel each other out.
    // Otherwise its last stroke would delete the directory from the draft as soon as the disk has it.
    if (this.overlay.versions.has(parent) || (await hasTrail(this.store.db, this.chatId, parent)))
      await this.change(parent, null, DIRECTORY);
  }
}

/** As much of a workspace as walking and searching need. */
export type FileSource = Pick<Workspace, 'stat' | 'list' | 'read'>;
