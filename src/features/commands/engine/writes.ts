import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { parentOf } from '@/base/paths';
import { DIRECTORY } from '@/core/workspace/records';
import type { Cache } from './caches';
import type { Entry } from './command-effects';
import { SCRATCH_LIMITS } from './scratch';

const MB = 1024 * 1024;
const CHANGE_LIMITS = { entries: 2000, bytes: 128 * MB };

/** What a command has made of one path so far. */
export interface Write {
  path: string;
  kind: 'file' | 'directory' | 'absent';
  /** A file's bytes. They are joined when they are read, so that an append copies nothing. */
  pieces: Bytes[];
  /** For a removed file, the size that it had, since those bytes go into the journal. */
  size: number;
  /** Nothing was there when the command began. */
  isNew: boolean;
  isMounted: boolean;
  cache?: Cache;
  /** Where the file was before the command moved it. */
  origin?: string;
}

export function entryOf(write: Write): Entry {
  if (write.kind !== 'file') return write.kind === 'directory' ? DIRECTORY : null;
  if (write.pieces.length > 1) {
    const joined = new Uint8Array(write.size);
    let at = 0;
    for (const piece of write.pieces.splice(0)) {
      joined.set(piece, at);
      at += piece.length;
    }
    write.pieces.push(joined);
  }
  return write.pieces[0] ?? new Uint8Array();
}

class Load {
  files = 0;
  directories = 0;
  bytes = 0;

  add({ kind, size, isNew }: Write, sign = 1): void {
    if (kind === 'absent' && isNew) return;
    this[kind === 'directory' ? 'directories' : 'files'] += sign;
    this.bytes += sign * size;
  }

  assertWithin({ entries: files, bytes }: typeof CHANGE_LIMITS, where = ''): void {
    if (this.files <= files && this.files + this.directories <= 2 * files && this.bytes <= bytes) return;
    const megabytes = bytes / MB;
    throw new DeskhandError(
      'change_too_large',
      `One command can write ${files} files and ${megabytes} MB${where}. It was ended, and nothing was changed. Work in smaller parts.`,
      { files, megabytes },
    );
  }
}

export function assertFitsOneChange(writes: Write[]): void {
  const load = new Load();
  for (const write of writes) load.add(write);
  load.assertWithin(CHANGE_LIMITS);
}

/** One command's writes, by path. */
export class Writes {
  /** Set once a write was refused for the size of the whole, after which nothing may be kept. */
  overLimit?: unknown;
  /** Every path that was removed at some time, whatever is there now. */
  readonly removed = new Set<string>();
  /** The caches that the command has written to, with each path that it wrote there. */
  readonly filled = new Map<string, Set<string>>();
  private readonly byParent = new Map<string, Map<string, Write>>();
  private readonly loads = { change: new Load(), scratch: new Load() };

  get all(): Write[] {
    return [...this.byParent.values()].flatMap((siblings) => [...siblings.values()]);
  }

  get(path: string): Write | undefined {
    return this.byParent.get(parentOf(path))?.get(path);
  }

  in(directory: string): Write[] {
    return [...(this.byParent.get(directory)?.values() ?? [])];
  }

  set(write: Write): void {
    const { path, kind, cache } = write;
    const earlier = this.get(path);
    if (earlier) this.loadOf(earlier).add(earlier, -1);
    this.loadOf(write).add(write);
    this.byParent.set(parentOf(path), (this.byParent.get(parentOf(path)) ?? new Map()).set(path, write));
    if (kind === 'absent') this.removed.add(path);
    else if (cache) this.filled.set(cache.root, (this.filled.get(cache.root) ?? new Set<string>()).add(path));
    try {
      this.loads.change.assertWithin(CHANGE_LIMITS);
      this.loads.scratch.assertWithin(SCRATCH_LIMITS, ' to /tmp and tool caches');
    } catch (error) {
      throw (this.overLimit = error);
    }
  }

  delete(write: Write): void {
    this.loadOf(write).add(write, -1);
    this.byParent.get(parentOf(write.path))?.delete(write.path);
  }

  private loadOf({ isMounted, cache }: Write): Load {
    return isMounted && !cache ? this.loads.change : this.loads.scratch;
  }
}
