import { hasCode } from '@/base/errors';
import { ancestorsOf, segmentsOf } from '@/base/paths';
import { bytesOf } from '@/core/workspace/blobs';
import { canMove } from '@/core/workspace/disk/names';
import { versionOn } from '@/core/workspace/disk/versions';
import { DIRECTORY, isFile, type JournalFile, type Version } from '@/core/workspace/records';
import type { Db } from '@/store/db';
import { changedOnDisk, type Disks } from './disks';

/** The SHA-256 of no bytes. The browser creates a new file empty before it fills it, and a crash can leave it so. */
const EMPTY = 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855';

export interface Written {
  /** What was really done, which after an error can be a part of a change. */
  files: JournalFile[];
  /** Directories that could not be removed, since they hold something that is not in the change set. */
  left: string[];
  errors: unknown[];
}

const changesKind = ({ before, after }: JournalFile): boolean =>
  before !== null && after !== null && isFile(before) !== isFile(after);

function byDepth(files: JournalFile[]): JournalFile[][] {
  const levels = Map.groupBy(files, ({ path }) => segmentsOf(path).length);
  return [...levels].sort(([a], [b]) => a - b).map(([, level]) => level);
}

/**
 * Takes the disk from the `before` of each change to its `after`. Every step first looks at what is there, so it
 * can all run again after a crash at any point.
 */
class Writer {
  readonly errors: unknown[] = [];
  readonly left: string[] = [];
  /** The version that each path is known to have reached. */
  readonly reached = new Map<JournalFile, Version>();
  private readonly byPath: Map<string, JournalFile>;
  private readonly moved = new Set<JournalFile>();

  constructor(
    private readonly db: Db,
    private readonly disks: Disks,
    private readonly files: JournalFile[],
  ) {
    this.byPath = new Map(files.map((file) => [file.path, file]));
  }

  async run(): Promise<void> {
    const { files } = this;
    const waits = (file: JournalFile): boolean =>
      [file.path, ...ancestorsOf(file.path)].some((path) => changesKind(this.byPath.get(path) ?? file));
    const made = files.filter(({ after }) => after !== null);
    const going = files.filter((file) => file.after === null || changesKind(file));
    await this.place(made.filter((file) => !waits(file)));
    // Deletions come late, and only if all else landed, so that a rename cannot lose its file.
    for (const level of byDepth(going).reverse()) await this.each(level, (file) => this.clear(file));
    await this.place(made.filter(waits));
  }

  /** New paths are claimed first: a symlink shows only then, and must stop everything before it has begun. */
  private async place(files: JournalFile[]): Promise<void> {
    if (this.errors.length > 0) return;
    const fresh = files.filter((file) => file.before === null || changesKind(file));
    const claimed: JournalFile[] = [];
    for (const level of byDepth(fresh)) await this.each(level, (file) => this.claim(file, claimed));
    await this.each(
      files.filter(({ after }) => isFile(after)),
      (file) => this.fill(file),
    );
    if (this.errors.length === 0) return;
    for (const file of claimed.reverse()) await this.release(file).catch(() => {});
  }

  private async claim(file: JournalFile, claimed: JournalFile[]): Promise<void> {
    const { path, after } = file;
    const version = await this.versionOf(file);
    if (version === null) await this.disks.at(path).create(path, isFile(after) ? 'file' : 'directory');
    else if (version !== after && !this.isOnItsWay(file, version)) throw changedOnDisk(path);
    if (version === after || after === DIRECTORY) this.reached.set(file, after);
    claimed.push(file);
  }

  /** Takes back a claim that nothing has filled. */
  private async release(file: JournalFile): Promise<void> {
    const { path, after } = file;
    if (after !== DIRECTORY && (this.reached.get(file) || (await this.versionOf(file)) !== EMPTY)) return;
    await this.disks.at(path).remove(path);
    this.reached.set(file, null);
  }

  private async fill(file: JournalFile): Promise<void> {
    const { path, before, after } = file;
    const disk = this.disks.at(path);
    const check = async (): Promise<Version> => {
      const version = await this.versionOf(file);
      if (version !== before && version !== after && !this.isOnItsWay(file, version))
        throw changedOnDisk(path);
      return version;
    };
    let version = await check();
    const source = this.sourceOf(file);
    if (source && version === EMPTY && !this.moved.has(source)) {
      this.moved.add(source);
      if ((await this.versionOf(source)) === source.before && (await disk.move(source.path, path)))
        version = source.before;
    }
    if (source && version === source.before && (await this.versionOf(source)) === null) {
      this.reached.set(source, null);
      this.reached.set(file, version);
    }
    const bytes = version === after ? null : await bytesOf(this.db, after);
    if (bytes) await disk.write(path, bytes, () => check().then(() => {}));
    this.reached.set(file, after);
  }

  /** Frees a path of what it held before. */
  private async clear(file: JournalFile): Promise<void> {
    const { path, before, after } = file;
    const version = await this.versionOf(file);
    if (version === before) {
      try {
        await this.disks.at(path).remove(path);
      } catch (error) {
        if (after !== null || !hasCode(error, 'not_empty')) throw error;
        return void this.left.push(path);
      }
    } else if (version !== null && version !== after && !this.isOnItsWay(file, version))
      throw changedOnDisk(path);
    this.reached.set(file, version === after ? after : null);
  }

  /** The file whose real move can make this one, and so keep its permissions. */
  private sourceOf({ path, before, after, renamedFrom = '' }: JournalFile): JournalFile | undefined {
    const source = this.byPath.get(renamedFrom);
    const isRename = before === null && isFile(after) && source?.after === null && isFile(source.before);
    return isRename && canMove(renamedFrom, path) ? source : undefined;
  }

  /** Whether an earlier attempt can have left this version: a claim, or a move whose edit is still to come. */
  private isOnItsWay(file: JournalFile, version: Version): boolean {
    if (!isFile(file.after) || isFile(file.before)) return false;
    return version === EMPTY || version === this.sourceOf(file)?.before;
  }

  private versionOf({ path }: JournalFile): Promise<Version> {
    return versionOn(this.disks.at(path), path);
  }

  /** All at once, since Safe Browsing can hold up each write for seconds. Nothing starts after an error. */
  private async each(files: JournalFile[], work: (file: JournalFile) => Promise<void>): Promise<void> {
    if (this.errors.length > 0) return;
    await Promise.all(files.map((file) => work(file).catch((error: unknown) => this.errors.push(error))));
  }
}

export async function writeChanges(db: Db, disks: Disks, files: JournalFile[]): Promise<Written> {
  const writer = new Writer(db, disks, files);
  await writer.run();
  const { reached, left, errors } = writer;
  // An attempt before a crash can have got further than this one, which stopped at an error.
  for (const file of errors.length > 0 ? files.filter((one) => !reached.has(one)) : []) {
    const version = await versionOn(disks.at(file.path), file.path).catch(() => file.before);
    if (version === file.after && !errors.some((error) => hasCode(error, 'changed_on_disk')))
      reached.set(file, version);
  }
  const done = files.flatMap((file) => {
    const after = reached.get(file);
    return after === undefined || after === file.before ? [] : [{ ...file, after }];
  });
  return { files: done, left: left.sort(), errors };
}
