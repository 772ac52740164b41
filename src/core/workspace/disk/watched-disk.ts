import type { OpenEntry } from '@/base/entries';
import { baseName, isInside, parentOf } from '@/base/paths';
import type { Folder } from '@/core/workspace/records';
import type { Disk, Reports, Urgency } from './disk';
import { directoryHandle } from './handle-disk';

/** A network drive reports no changes, so even a watched folder is looked at again this often. */
const TRUSTED_MS = 5 * 60_000;
/** A file's date can be this coarse, so a file that was as young when we saw it may change unseen. */
const DATE_STEP_MS = 2000;
const MAX_ENTRIES = 200_000;
const MAX_FOLDERS = 8;
const MAX_REPORTS = 5000;

/** A browser that has just started can take seconds to begin a watch, which is longer than a listing takes. */
const patience = (): Promise<false> => new Promise((resolve) => setTimeout(resolve, 100, false));

interface Listing {
  entries: Promise<OpenEntry[] | null>;
  readAt: number;
  stale: boolean;
  /** Names that were reported as changed. A program can keep a file's size and date as it rewrites it. */
  changed: Set<string>;
  /** The names of the directories in it, while they are known. A report does not say what has disappeared. */
  directories?: Set<string>;
}

interface ChangeRecord {
  type: string;
  changedHandle?: FileSystemHandle | null;
  relativePathComponents: string[];
  relativePathMovedFrom?: string[] | null;
}

declare const FileSystemObserver: new (onChanges: (records: ChangeRecord[]) => void) => {
  observe: (handle: FileSystemHandle, options: { recursive: boolean }) => Promise<void>;
  disconnect: () => void;
};

/** Counts over all folders, so that a folder which is dropped and opened again repeats no revision. */
let revisions = 0;

/** One folder's listings. An unchanged file keeps its `File`, so that callers can remember things by it. */
class Listings {
  private readonly known = new Map<string, Listing>();
  /** The known directories, and all that lie above one. */
  private readonly branches = new Set<string>();
  private entryCount = 0;
  private reported: string[] = [];
  private revision = ++revisions;
  private checkedAt = Date.now();
  private watching: Promise<boolean> | undefined;
  private observer: InstanceType<typeof FileSystemObserver> | undefined;

  constructor(
    private readonly folder: Folder,
    private readonly disk: Disk,
  ) {}

  /** Without a watch, every call starts a new revision, in which each directory is read again. */
  async currentRevision({ isUrgent = false }: Urgency = {}): Promise<number> {
    const root = `/${this.folder.name}`;
    // Memory must not outlast a grant. The round trip also lets in reports that are on their way.
    const granted = ((await this.folder.handle?.queryPermission()) ?? 'granted') === 'granted';
    if (!granted || this.entryCount > MAX_ENTRIES) this.close();
    const watching = granted && (this.watching ??= this.watch(root));
    const watched = await (isUrgent ? Promise.race([watching, patience()]) : watching);
    if (!watched || Date.now() - this.checkedAt > TRUSTED_MS) this.doubtAll();
    return this.revision;
  }

  private doubtAll(): void {
    this.checkedAt = Date.now();
    for (const listing of this.known.values()) [listing.stale, listing.directories] = [true, undefined];
    this.reported = [];
    this.revision = ++revisions;
  }

  async reports(): Promise<Reports | null> {
    await this.currentRevision();
    return (await this.watching) ? { paths: this.reported, count: this.reported.length } : null;
  }

  open(path: string): Promise<OpenEntry[] | null> {
    const earlier = this.known.get(path);
    if (earlier && !earlier.stale) return earlier.entries;
    const listing: Listing = {
      readAt: Date.now(),
      entries: this.read(path, earlier),
      stale: false,
      changed: new Set(),
    };
    this.known.set(path, listing);
    for (let branch = path; branch !== '/'; branch = parentOf(branch)) this.branches.add(branch);
    listing.entries.then(
      (entries) => {
        if (listing.stale) return;
        const directories = entries?.filter(({ kind }) => kind === 'directory');
        listing.directories = new Set(directories?.map(({ name }) => name));
      },
      () => (listing.stale = true),
    );
    return listing.entries;
  }

  /** Something at `path` has changed: a file, or a directory with all that is in it. */
  forget(path: string): void {
    if (this.reported.push(path) > MAX_REPORTS) this.reported = [];
    this.known.get(parentOf(path))?.changed.add(baseName(path));
    this.relist(parentOf(path));
    if (!this.branches.has(path)) return;
    for (const directory of this.known.keys())
      if (directory === path || isInside(directory, path)) this.known.delete(directory);
    this.revision = ++revisions;
  }

  /** A directory that nobody has asked for, such as an ignored one, can change without cost. */
  relist(directory: string): void {
    const listing = this.known.get(directory);
    if (!listing) return;
    listing.stale = true;
    this.revision = ++revisions;
  }

  /**
   * On Linux, whenever a directory appears or goes, Chromium watches everything below its parent anew, and drops what
   * happens there meanwhile. A `git switch` loses reports in that way. This report comes after the gap.
   */
  private doubt(parent: string): void {
    if (parentOf(parent) === '/') this.reported = [];
    else this.reported.push(parent);
    if (!this.branches.has(parent)) return;
    for (const [directory, listing] of this.known) {
      if (directory !== parent && !isInside(directory, parent)) continue;
      [listing.stale, listing.directories] = [true, undefined];
    }
    this.revision = ++revisions;
  }

  private hear(path: string, { type, changedHandle }: ChangeRecord): void {
    const parent = parentOf(path);
    const mayBeDirectory =
      type === 'disappeared'
        ? (this.known.get(parent)?.directories?.has(baseName(path)) ?? true)
        : type !== 'modified' && changedHandle?.kind !== 'file';
    this.forget(path);
    if (mayBeDirectory) this.doubt(parent);
  }

  close(): void {
    this.observer?.disconnect();
    this.known.clear();
    this.branches.clear();
    this.reported = [];
    [this.observer, this.watching, this.entryCount] = [undefined, undefined, 0];
    this.revision = ++revisions;
  }

  private async read(path: string, earlier?: Listing): Promise<OpenEntry[] | null> {
    const [entries, before] = await Promise.all([this.disk.open(path), earlier?.entries.catch(() => null)]);
    this.entryCount += (entries?.length ?? 0) - (before?.length ?? 0);
    if (!entries || !earlier || !before) return entries;
    const olds = new Map(before.map((entry) => [entry.name, entry]));
    return entries.map((entry) => {
      const old = olds.get(entry.name);
      const [was, is] = [fileOf(old), fileOf(entry)];
      const unchanged =
        was &&
        was.size === is?.size &&
        was.lastModified === is.lastModified &&
        was.lastModified < earlier.readAt - DATE_STEP_MS &&
        !earlier.changed.has(entry.name);
      return old && unchanged ? old : entry;
    });
  }

  /** False in a browser that cannot watch, and for a folder with more directories than it will watch. */
  private async watch(root: string): Promise<boolean> {
    try {
      this.observer = new FileSystemObserver((records) => {
        for (const record of records) {
          const { type, relativePathComponents: to, relativePathMovedFrom: from } = record;
          if (type === 'errored' || type === 'unknown') this.close();
          else for (const names of from ? [to, from] : [to]) this.hear([root, ...names].join('/'), record);
        }
      });
      await this.observer.observe(await directoryHandle(this.folder, root), { recursive: true });
      // Urgent work may have listed directories meanwhile, and what changed in them was not reported.
      this.doubtAll();
      return true;
    } catch {
      return false;
    }
  }
}

function fileOf(entry?: OpenEntry): File | undefined {
  return entry?.kind === 'file' && entry.content instanceof File ? entry.content : undefined;
}

/** Adds `recall`, `revision` and `reports` to the disks that `openDisk` opens. A folder is watched from their first use. */
export function withWatch(openDisk: (folder: Folder) => Disk): (folder: Folder) => Disk {
  const folders = new Map<string, Listings>();
  // The system's report can come later than the agent's next call, so our own writes are told to every worker.
  const channel = new BroadcastChannel('deskhand-writes');
  type Write = { key: string; path: string };
  function forget({ key, path }: Write): void {
    // Writing a file can create the directories above it.
    folders.get(key)?.forget(path);
    for (let above = parentOf(path); above !== '/'; above = parentOf(above)) folders.get(key)?.relist(above);
  }
  channel.onmessage = ({ data }: MessageEvent<Write>) => forget(data);

  return (folder) => {
    const disk = openDisk(folder);
    const key = `${folder.id}/${folder.name}`;
    function listings(): Listings {
      const known = folders.get(key) ?? new Listings(folder, disk);
      folders.set(key, known);
      for (const [oldKey, old] of [...folders].slice(0, -MAX_FOLDERS)) {
        old.close();
        folders.delete(oldKey);
      }
      return known;
    }
    function wrote(path: string): void {
      forget({ key, path });
      channel.postMessage({ key, path });
    }
    return {
      ...disk,
      recall: (path) => listings().open(path),
      reports: () => listings().reports(),
      revision: (urgency) => listings().currentRevision(urgency),
      write: (path, bytes, check) => disk.write(path, bytes, check).finally(() => wrote(path)),
      create: (path, kind) => disk.create(path, kind).finally(() => wrote(path)),
      move: (from, to) => disk.move(from, to).finally(() => [from, to].forEach(wrote)),
      remove: (path) => disk.remove(path).finally(() => wrote(path)),
    };
  };
}
