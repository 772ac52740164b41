import type { Bytes, OpenEntry } from '@/base/entries';
import { baseName, childOf, isInside, parentOf } from '@/base/paths';
import type { Host } from './protocol';

declare const FileReaderSync: new () => { readAsArrayBuffer: (blob: Blob) => ArrayBuffer };

export function sizeOf(content: Blob | Bytes): number {
  return content instanceof Blob ? content.size : content.length;
}

/** The one read that needs no waiting. Until then a file's bytes have not left the disk. */
export function readNow(content: Blob | Bytes): Bytes {
  if (!(content instanceof Blob)) return content;
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(content));
}

/** The directories that a program has come to so far, for code that reads files without waiting. */
export class Listings {
  private readonly listings = new Map<string, Map<string, OpenEntry>>();

  constructor(
    private readonly host: Host,
    private readonly onLoad?: (directory: string, entries: OpenEntry[]) => void,
  ) {}

  /** Null if nothing is there, and undefined if that is not known yet. */
  entry(path: string): OpenEntry | null | undefined {
    if (path === '/') return { name: '', kind: 'directory' };
    const siblings = this.entries(parentOf(path));
    return siblings && (siblings.get(baseName(path)) ?? null);
  }

  /** Null if it is no directory, and undefined if that, or what it holds, is not known yet. */
  entries(directory: string): Map<string, OpenEntry> | null | undefined {
    const known = this.listings.get(directory);
    if (known) return known;
    const entry = this.entry(directory);
    return entry === null || entry?.kind === 'file' ? null : undefined;
  }

  /** Loads a directory with those above it. */
  async load(directory: string): Promise<void> {
    if (directory !== '/') await this.load(parentOf(directory));
    if (this.entries(directory) !== undefined) return;
    const entries = (await this.host.open(directory)) ?? [];
    if (this.listings.has(directory)) return;
    this.listings.set(directory, new Map(entries.map((entry) => [entry.name, entry])));
    this.onLoad?.(directory, entries);
  }

  async loadTree(directory: string): Promise<void> {
    await this.load(directory);
    const below = [...(this.entries(directory)?.values() ?? [])].filter(({ kind }) => kind === 'directory');
    await Promise.all(below.map(({ name }) => this.loadTree(childOf(directory, name))));
  }
}

/** What a program did to the files. Null removes a file, or a directory that is empty by then. */
export type Effects = Map<string, { bytes: Bytes; movedFrom?: string } | 'directory' | null>;

/** Removals come as late as they can, so that a write which is refused cannot turn a move into a loss. */
export async function handOver(host: Host, effects: Effects, looked: Iterable<string>): Promise<void> {
  await host.looked([...looked]);
  const sorted = [...effects].sort(([a], [b]) => (a < b ? -1 : 1));
  const removals = sorted
    .filter(([, effect]) => effect === null)
    .map(([path]) => path)
    .reverse();
  for (const [path, effect] of sorted) {
    if (!effect) continue;
    const kind = (await host.stat(path))?.kind;
    if (kind && (kind === 'directory') !== (effect === 'directory'))
      for (const inTheWay of [...removals.filter((other) => isInside(other, path)), path])
        await host.remove(inTheWay);
    if (effect === 'directory') await host.makeDirectory(path);
    else await host.write(path, effect.bytes, { movedFrom: effect.movedFrom });
  }
  for (const path of removals) await host.remove(path);
}
