import { DeskhandError, found } from '@/data/errors';
import { rootChatId } from '@/data/family';
import { OWN_FILES, type Bytes, type FileChange, type Version } from '@/data/file-records';
import { bytesOf, hashOf, keep, storeContents, type Contents } from './blobs';
import {
  assertFileSize,
  type DirectoryEntry,
  type Disk,
  type FileStore,
  type OpenEntry,
  type Stat,
} from './disk';
import { addToDraft, draftOf } from './drafts';
import { mountsOf, type Mount } from './grants';
import { isInGitDirectory } from './guards';
import { childOf, isInside, mountOf, parentOf, relativeTo, resolvePath, segmentsOf } from './paths';
import { openVeil, type Veil } from './secrets/veil';
import { skillMounts } from './skill-disk';

type ChangeDetails = Pick<FileChange, 'renamedFrom' | 'prune' | 'encoding'>;

interface View {
  chatId: string;
  mounts: Mount[];
  workingDirectory: string | null;
  readOnly: boolean;
  veil: Veil;
  /** The draft's version of each file that it holds. */
  overlay: Map<string, Version>;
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
  private readonly pending = new Map<string, FileChange>();
  private readonly contents: Contents = new Map();
  private readonly attached: Contents = new Map();
  private readonly seen = new Map<string, Version>();

  constructor(
    private readonly store: FileStore,
    private readonly view: View,
  ) {
    this.isSecret = view.veil.isHidden;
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
  get changes(): FileChange[] {
    return [...this.pending.values()].filter((change) => change.before !== change.after);
  }

  /** The paths that the draft holds, or that this workspace has written. */
  get drafted(): string[] {
    return [...this.view.overlay.keys()];
  }

  resolve(input: string): string {
    return resolvePath(input, this.workingDirectory);
  }

  /** The shortest spelling that resolves to `path`. */
  show(path: string): string {
    return relativeTo(this.workingDirectory, path);
  }

  async stat(path: string): Promise<Stat | null> {
    const stat = await this.statTrue(path);
    return stat && this.view.veil.coverStat(path, stat, () => this.readTrue(path));
  }

  async statTrue(path: string): Promise<Stat | null> {
    if (path === '/') return { kind: 'directory' };
    const disk = this.diskFor(path);
    if (this.draftedBelow(path).length > 0) return { kind: 'directory' };
    if (!this.view.overlay.has(path)) return disk.stat(path);
    const bytes = await this.readTrue(path);
    return bytes && { kind: 'file', size: bytes.length };
  }

  async read(path: string): Promise<Bytes | null> {
    const bytes = await this.readTrue(path);
    return bytes && this.view.veil.cover(path, bytes);
  }

  async readTrue(path: string): Promise<Bytes | null> {
    const disk = this.diskFor(path);
    const version = this.view.overlay.get(path);
    if (version === undefined) return disk.read(path);
    return this.contents.get(version ?? '') ?? bytesOf(this.store.db, version);
  }

  async list(path: string): Promise<DirectoryEntry[] | null> {
    if (path === '/') return this.mounts.map(({ folder }) => ({ name: folder.name, kind: 'directory' }));
    return this.underDraft(path, await this.diskFor(path).list(path));
  }

  /** How many entries of a directory `list` leaves out as secret. */
  async countHidden(path: string): Promise<number> {
    const entries = path === '/' ? null : await this.diskFor(path).list(path);
    return entries?.filter(({ name }) => this.isSecret(childOf(path, name))).length ?? 0;
  }

  private underDraft(path: string, onDisk: DirectoryEntry[] | null): DirectoryEntry[] | null {
    const drafted = this.draftedBelow(path);
    if (!onDisk && drafted.length === 0) return null;
    const kinds = new Map(
      onDisk
        ?.filter(({ name }) => this.view.overlay.get(childOf(path, name)) !== null)
        .map(({ name, kind }) => [name, kind]),
    );
    for (const file of drafted) {
      const [name = '', ...rest] = segmentsOf(relativeTo(path, file));
      kinds.set(name, rest.length > 0 ? 'directory' : 'file');
    }
    return [...kinds]
      .map(([name, kind]) => ({ name, kind }))
      .filter(({ name }) => !this.isSecret(childOf(path, name)))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** Like `list`, with a handle on each file's bytes. */
  async open(path: string): Promise<OpenEntry[] | null> {
    const entries = await this.openTrue(path);
    return entries && this.view.veil.coverEntries(path, entries);
  }

  /** Ask for `revision` before you use `recalled`. `onHidden` hears of each path that is left out as secret. */
  async openTrue(
    path: string,
    { recalled = false, onHidden }: { recalled?: boolean; onHidden?: (path: string) => void } = {},
  ): Promise<OpenEntry[] | null> {
    if (path === '/') return this.mounts.map(({ folder }) => ({ name: folder.name, kind: 'directory' }));
    const disk = this.diskFor(path);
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
      if (!this.view.overlay.has(childOf(path, name))) return stored.get(name);
      const content = await this.readTrue(childOf(path, name));
      return content ? { name, kind, content } : undefined;
    });
    return opened ? (await Promise.all(opened)).filter((entry) => entry !== undefined) : null;
  }

  /** Stays the same while all that was recalled below `root` does. Null if a disk cannot tell. */
  async revision(root: string): Promise<string | null> {
    const mounts = root === '/' ? this.mounts : [this.mountFor(root)];
    const disks = await Promise.all(
      mounts.map(async ({ folder }) => this.diskFor(`/${folder.name}`).revision?.()),
    );
    if (disks.includes(undefined)) return null;
    return JSON.stringify([disks, this.view.veil.revision, [...this.view.overlay]]);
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

  /** Replaces or creates a file in the draft. Null deletes it. */
  async write(path: string, bytes: Bytes | null, details: ChangeDetails = {}): Promise<void> {
    this.assertWritable(path);
    if (bytes) {
      assertFileSize(this.show(path), bytes.length);
      await this.assertRoomFor(path);
    }
    const earlier = this.pending.get(path);
    const current = await this.readTrue(path);
    const before = earlier ? earlier.before : await keep(this.contents, current);
    const over = { current, movedFrom: details.renamedFrom };
    const after = await keep(this.contents, bytes && (await this.view.veil.uncover(path, bytes, over)));
    this.pending.set(path, { ...earlier, ...details, path, before, after });
    this.view.overlay.set(path, after);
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

  /** Records that the model now knows this version of the file. */
  markSeen(path: string, version: Version): void {
    this.seen.set(path, version);
  }

  /** Undefined if the model has never looked at the file. */
  async lastSeen(path: string): Promise<Version | undefined> {
    return (await this.store.db.seen.get([this.chatId, path]))?.version;
  }

  /** Hands over the writes, for a caller that applies them itself. They will not reach the draft. */
  take(): { files: FileChange[]; contents: Contents } {
    const taken = { files: this.changes, contents: this.contents };
    this.pending.clear();
    this.seen.clear();
    return taken;
  }

  /** Stores the writes in the draft. Call it in the transaction that stores the operation's result. */
  async commit(): Promise<void> {
    const { chatId } = this.view;
    const needed = new Set(this.changes.flatMap(({ before, after }) => [before, after]));
    const versions = [...this.contents].filter(([hash]) => needed.has(hash));
    await storeContents(this.store.db, new Map([...versions, ...this.attached]));
    await addToDraft(this.store, chatId, this.changes);
    await this.store.db.seen.bulkPut([...this.seen].map(([path, version]) => ({ chatId, path, version })));
  }

  private draftedBelow(directory: string): string[] {
    const paths: string[] = [];
    for (const [path, version] of this.view.overlay)
      if (version && isInside(path, directory)) paths.push(path);
    return paths;
  }

  private mountFor(path: string, write = false): Mount {
    if (this.isSecret(path)) {
      const shown = this.show(path);
      throw new DeskhandError('secret_file', `Refused: ${shown} may hold secrets, and is hidden.`, {
        path: shown,
      });
    }
    const mount = this.mounts.find(({ folder }) => folder.name === mountOf(path));
    if (mount) return mount;
    throw new DeskhandError('needs_folder', `${path} is outside the granted folders.`, {
      path,
      write: Number(write),
    });
  }

  private diskFor(path: string): Disk {
    const { folder, disk } = this.mountFor(path);
    return disk ?? this.store.openDisk(folder);
  }

  /** Refuses now a file that could only fail, or do harm, when it is applied. */
  private async assertRoomFor(path: string): Promise<void> {
    const taken = (other: string, why: string): DeskhandError =>
      new DeskhandError('path_taken', `${this.show(other)} ${why}.`, { path: this.show(other) });
    // Where the disk ignores letter case, two such files are one, and deleting either would lose both.
    const spelling = (name: string): string => name.normalize().toLowerCase();
    const wanted = spelling(path);
    for (const other of this.view.overlay.keys()) {
      if (other.length === path.length && other !== path && spelling(other) === wanted) {
        throw taken(other, 'differs only in letter case, and has changes that are not applied yet');
      }
    }
    const stat = await this.statTrue(path);
    if (stat?.kind === 'directory') throw taken(path, 'is a directory');
    if (stat) return;
    for (let parent = parentOf(path); parent !== '/'; parent = parentOf(parent)) {
      const kind = this.view.overlay.get(parent) ? 'file' : (await this.diskFor(parent).stat(parent))?.kind;
      if (kind === 'file') throw taken(parent, 'is a file, so nothing can go inside it');
      if (kind) return;
    }
  }
}

/** As much of a workspace as walking and searching need. */
export type FileSource = Pick<Workspace, 'stat' | 'list' | 'read'>;

export async function openWorkspace(
  store: FileStore,
  chatId: string,
  { withDraft = true } = {},
): Promise<Workspace> {
  const { db } = store;
  const [chat, mounts, draft, skills] = await Promise.all([
    rootChatId(db, chatId).then((id) => db.chats.get(id)),
    mountsOf(db, chatId),
    withDraft ? draftOf(db, chatId) : [],
    withDraft ? skillMounts(db, chatId) : [],
  ]);
  const { workingFolderId, mode } =
    chatId === OWN_FILES ? { workingFolderId: null, mode: 'auto' } : found(chat, 'chat');
  const working = mounts.find(({ folder }) => folder.id === workingFolderId);
  return new Workspace(store, {
    chatId,
    mounts: [...mounts, ...skills],
    workingDirectory: working ? `/${working.folder.name}` : null,
    readOnly: mode === 'read-only',
    veil: await openVeil(store, mounts, { forUser: chatId === OWN_FILES }),
    overlay: new Map(draft.map((file) => [file.path, file.after])),
  });
}
