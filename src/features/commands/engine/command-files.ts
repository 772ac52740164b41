import type { Bytes, DirectoryEntry, Stat } from '@/base/entries';
import { DeskhandError, hasCode } from '@/base/errors';
import { baseName, childOf, isInside, mountOf, parentOf, segmentsOf } from '@/base/paths';
import { assertFileSize } from '@/core/workspace/disk/disk';
import { DIRECTORY } from '@/core/workspace/records';
import type { Workspace } from '@/core/workspace/workspace';
import { nestedRepositoryOf, storeEffects, type Entry } from './command-effects';

const MAX_FILES = 2000;
const MAX_MEGABYTES = 128;

/** The scratch files and directories that a chat's commands leave for the next one. They last until a reload. */
export type Leftovers = Map<string, Entry>;

/** What one command sees and writes. Its writes reach the workspace only if it ends by itself. */
export class CommandFiles {
  readonly scratch: string;
  /** Set once a write was refused for the size of the whole, after which nothing may be kept. */
  overLimit?: DeskhandError;
  /** The files that the command has read as the workspace has them. */
  readonly looked = new Set<string>();
  /** What could not go with a directory that was moved, copied or removed. */
  readonly leaves = new Set<string>();
  private readonly written: Map<string, Entry>;
  private readonly origins = new Map<string, string>();
  private readonly unflushed = new Set<string>();
  private size = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly earlier: Leftovers = new Map(),
    /** False for a script that no model wrote, which has no picture of the files that could be outdated. */
    private readonly byModel = true,
  ) {
    this.scratch = this.isMounted('/tmp') ? '/.tmp' : '/tmp';
    this.written = new Map([...earlier, [this.scratch, DIRECTORY]]);
    for (const entry of earlier.values()) this.size += sizeOf(entry);
  }

  get leftovers(): Leftovers {
    return new Map([...this.written].filter(([path, entry]) => entry && !this.isMounted(path)));
  }

  /** The files that this command wrote, scratch files too. */
  get products(): [string, Bytes][] {
    return [...this.written].filter(
      (file): file is [string, Bytes] => isBytes(file[1]) && file[1] !== this.earlier.get(file[0]),
    );
  }

  /** Whether all that is at and below `path` is as the stored draft has it. */
  isAsStored(path: string): boolean {
    return (
      this.isMounted(path) &&
      this.workspace.changes.length === 0 &&
      ![...this.written.keys()].some((other) => mountOf(other) === mountOf(path))
    );
  }

  async stat(given: string): Promise<Stat | null> {
    const path = await this.spell(given);
    if (this.isUntouched(path)) return this.workspace.stat(path);
    const entry = this.written.get(path) ?? null;
    return entry && (isBytes(entry) ? { kind: 'file', size: entry.length } : { kind: 'directory' });
  }

  async read(given: string): Promise<Bytes | null> {
    const path = await this.spell(given);
    const entry = this.written.get(path);
    if (!this.isUntouched(path) || segmentsOf(path).length < 2) return isBytes(entry) ? entry : null;
    const bytes = await this.workspace.read(path);
    // Finding nothing is no reading: `>>` would make again a file that the user has deleted.
    if (bytes) this.looked.add(path);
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
    const isMade = this.written.get(path) === DIRECTORY;
    const stored =
      this.isUntouched(path) || (isMade && this.isMounted(path)) ? await this.workspace.list(path) : null;
    if (!stored && !isMade) return null;
    const entries = (stored ?? []).filter(({ name }) => this.isUntouched(childOf(path, name)));
    for (const [other, content] of this.written) {
      if (content && parentOf(other) === path)
        entries.push({ name: baseName(other), kind: isBytes(content) ? 'file' : 'directory' });
    }
    return entries;
  }

  async write(
    given: string,
    added: Bytes,
    { append, movedFrom }: { append?: boolean; movedFrom?: string },
  ): Promise<void> {
    const path = await this.spell(given);
    this.assertWritable(path);
    if ((await this.stat(path))?.kind === 'directory') throw new Error(`${path} is a directory.`);
    await this.makeDirectory(parentOf(path));
    const start = (append && (await this.read(path))) || new Uint8Array();
    assertFileSize(path, start.length + added.length);
    const bytes = new Uint8Array(start.length + added.length);
    bytes.set(start);
    bytes.set(added, start.length);
    this.set(path, bytes);
    const source = movedFrom && (await this.spell(movedFrom));
    if (source) this.origins.set(path, this.origins.get(source) ?? source);
  }

  async makeDirectory(given: string): Promise<void> {
    const path = await this.spell(given);
    const kind = (await this.stat(path))?.kind;
    if (kind === 'directory') return;
    if (kind) throw new Error(`${path} is a file.`);
    this.assertWritable(path);
    await this.makeDirectory(parentOf(path));
    this.set(path, DIRECTORY);
  }

  async remove(given: string): Promise<void> {
    const path = await this.spell(given);
    this.assertWritable(path);
    const stat = await this.stat(path);
    if (!stat) return;
    // Its bytes go into the journal.
    if (stat.kind === 'file' && !this.written.has(path)) this.size += stat.size;
    if (stat.kind === 'directory' && (await this.list(path))?.length)
      throw new Error(`${path} is not empty.`);
    this.set(path, null);
  }

  /** Writes to the workspace what was not written there yet. */
  async flush(): Promise<void> {
    if (this.overLimit) throw this.overLimit;
    const effects = [...this.unflushed]
      .filter((path) => this.isMounted(path))
      .map((path) => {
        const origin = this.origins.get(path);
        const isRename = origin && this.isMounted(origin) && !isBytes(this.written.get(origin) ?? null);
        return {
          path,
          entry: this.written.get(path) ?? null,
          renamedFrom: isRename ? origin : undefined,
          informed: !this.byModel || this.looked.has(path),
        };
      });
    this.unflushed.clear();
    for (const leaf of await storeEffects(this.workspace, effects)) this.leaves.add(leaf);
  }

  private spell(path: string): Promise<string> | string {
    return this.isMounted(path) ? this.workspace.spell(path) : path;
  }

  private isMounted(path: string): boolean {
    return this.workspace.mounts.some(({ folder }) => folder.name === mountOf(path));
  }

  /** Whether the workspace has the last word on this path. */
  private isUntouched(path: string): boolean {
    return path === '/' || (this.isMounted(path) && !this.written.has(path));
  }

  private assertWritable(path: string): void {
    if (isInside(path, this.scratch)) return;
    // Whether the rest of a nested repository goes with its `.git` is known only at the end.
    if (this.isMounted(path) && segmentsOf(path).length > 1)
      return this.workspace.assertWritable(nestedRepositoryOf(path) ?? path);
    throw new Error(`${path} cannot be changed. Write inside a granted folder, or in ${this.scratch}.`);
  }

  private set(path: string, entry: Entry): void {
    this.size += sizeOf(entry) - sizeOf(this.written.get(path));
    this.written.set(path, entry);
    this.unflushed.add(path);
    if (this.written.size <= 2 * MAX_FILES && this.size <= MAX_MEGABYTES * 1024 * 1024) {
      if (this.written.size <= MAX_FILES) return;
      if ([...this.written.values()].filter((one) => one !== DIRECTORY).length <= MAX_FILES) return;
    }
    throw (this.overLimit = new DeskhandError(
      'change_too_large',
      `One command can write ${MAX_FILES} files and ${MAX_MEGABYTES} MB, ${this.scratch} included. It was ended, and nothing was changed. Work in smaller parts.`,
      { files: MAX_FILES, megabytes: MAX_MEGABYTES },
    ));
  }
}

function isBytes(entry?: Entry): entry is Bytes {
  return entry instanceof Uint8Array;
}

function sizeOf(entry?: Entry): number {
  return isBytes(entry) ? entry.length : 0;
}
