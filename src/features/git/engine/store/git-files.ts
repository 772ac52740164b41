import type { Bytes, DirectoryEntry } from '@/base/entries';
import { hasCode } from '@/base/errors';
import type { Disk } from '@/core/workspace/disk/disk';

/** By name within `.git`. Null is a deletion. */
export type Written = Map<string, Bytes | null>;

export const encode = (text: string): Bytes => new TextEncoder().encode(text);

/** A byte order mark is part of a file's content, and stays. */
export const decode = (bytes: Uint8Array): string =>
  new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);

export function once<T>(load: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const known = new Map<string, Promise<T>>();
  return (key) => known.get(key) ?? (known.set(key, load(key)).get(key) as Promise<T>);
}

/** A name that the browser blocks, such as a revision with a colon, is no file that git wrote. */
export function blockedAsNull(error: unknown): null {
  if (hasCode(error, 'blocked_name')) return null;
  throw error;
}

/**
 * `.git` as one git command sees it. Each file is read once, and writes stay in memory until they are published.
 * `rehearsed` holds what earlier commands of the same call would have written.
 */
export class GitFiles {
  readonly written: Written = new Map();
  private readonly onDisk = once((name) => this.disk.read(`${this.gitdir}/${name}`).catch(blockedAsNull));
  private readonly listed = once((name) => this.disk.list(`${this.gitdir}/${name}`).catch(blockedAsNull));

  constructor(
    private readonly disk: Disk,
    readonly gitdir: string,
    private readonly rehearsed: Written,
  ) {}

  /** The file as it was before this command. */
  async before(name: string): Promise<Bytes | null> {
    return this.rehearsed.has(name) ? (this.rehearsed.get(name) ?? null) : this.onDisk(name);
  }

  async read(name: string): Promise<Bytes | null> {
    return this.written.has(name) ? (this.written.get(name) ?? null) : this.before(name);
  }

  async text(name: string): Promise<string | null> {
    const bytes = await this.read(name);
    return bytes && decode(bytes);
  }

  write(name: string, content: string | Uint8Array | null): void {
    this.written.set(
      name,
      typeof content === 'string' ? encode(content) : content && new Uint8Array(content),
    );
  }

  async list(directory: string): Promise<DirectoryEntry[]> {
    const entries = new Map((await this.listed(directory))?.map((entry) => [entry.name, entry]));
    for (const [path, bytes] of new Map([...this.rehearsed, ...this.written])) {
      if (!path.startsWith(`${directory}/`)) continue;
      const [name = '', below] = path.slice(directory.length + 1).split('/');
      if (bytes) entries.set(name, { name, kind: below ? 'directory' : 'file' });
      else if (!below) entries.delete(name);
    }
    return [...entries.values()];
  }

  /** The names of all files below a directory. */
  async below(directory: string): Promise<string[]> {
    const found = (await this.list(directory)).map(async ({ name, kind }) =>
      kind === 'file' ? [`${directory}/${name}`] : this.below(`${directory}/${name}`),
    );
    return (await Promise.all(found)).flat();
  }
}
