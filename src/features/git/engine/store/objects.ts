import { Buffer } from 'buffer';
import { unzlibSync } from 'fflate';
import type { ObjectStore, ObjectType, RawObject } from 'just-git';
import { LRUCache } from 'lru-cache';
import type { Bytes } from '@/base/entries';
import type { Disk } from '@/core/workspace/disk/disk';
import { gitError } from '@/features/git/engine/errors';
import { formatTree, parseTree } from './formats';
import { decode, encode, once } from './git-files';
import { Pack, PackIndex } from './pack';

const BUSY_MS = 200;

/** Objects that `.git` does not have yet. */
export type Made = Map<string, RawObject>;

/** A pack is named after its content, so its index cannot go stale. */
const indexes = new LRUCache<string, PackIndex>({ max: 64 });

export function joined(pieces: Uint8Array[]): Bytes {
  const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return whole;
}

export function withHeader({ type, content }: RawObject): Bytes {
  return joined([encode(`${type} ${content.length}\0`), content]);
}

export async function sha1(bytes: Bytes): Promise<Buffer> {
  return Buffer.from(await crypto.subtle.digest('SHA-1', bytes));
}

export async function oidOf(type: ObjectType, content: Uint8Array): Promise<string> {
  return (await sha1(withHeader({ type, content }))).toString('hex');
}

/** A repository's objects. What is written goes into `made`, and reaches the disk only when it is published. */
export class Objects implements ObjectStore {
  private packs: Promise<Pack[]> | undefined;
  private restedAt = Date.now();
  private looseIn = this.listLoose();

  constructor(
    private readonly disk: Disk,
    private readonly gitdir: string,
    readonly made: Made,
    private readonly signal: AbortSignal,
  ) {}

  async read(oid: string): Promise<RawObject> {
    // A long walk over what is in memory would keep the worker from everything else, also from Stop.
    if (Date.now() - this.restedAt > BUSY_MS) {
      this.restedAt = Date.now();
      await new Promise((resolve) => setTimeout(resolve));
      this.signal.throwIfAborted();
    }
    const object = this.made.get(oid) ?? (await this.stored(oid));
    if (object) return object;
    throw gitError(`The object ${oid} is missing. This may be a shallow clone.`);
  }

  async write(type: ObjectType, given: Uint8Array): Promise<string> {
    // just-git sorts names by UTF-16, and git by their bytes.
    const content = type === 'tree' ? formatTree(parseTree(given)) : given;
    const oid = await oidOf(type, content);
    if (!(await this.exists(oid))) this.made.set(oid, { type, content });
    return oid;
  }

  async exists(oid: string): Promise<boolean> {
    return this.made.has(oid) || this.isStored(oid);
  }

  async isStored(oid: string): Promise<boolean> {
    if (!/^[\da-f]{40}$/.test(oid)) return false;
    if ((await this.allPacks()).some(({ index }) => index.find(oid).length > 0)) return true;
    return (await this.looseIn(oid.slice(0, 2))).has(oid);
  }

  async findByPrefix(prefix: string): Promise<string[]> {
    const packed = (await this.allPacks()).flatMap(({ index }) => index.find(prefix).map(({ oid }) => oid));
    const others = [...this.made.keys(), ...(await this.looseIn(prefix.slice(0, 2)))];
    return [...new Set([...packed, ...others.filter((oid) => oid.startsWith(prefix))])];
  }

  /** Looks at the disk again, after something was added there. */
  invalidatePacks(): void {
    [this.packs, this.looseIn] = [undefined, this.listLoose()];
  }

  ingestPack(): Promise<never> {
    return Promise.reject(gitError('just-git does not fetch here.'));
  }

  ingestPackStream(): Promise<never> {
    return this.ingestPack();
  }

  private listLoose(): (start: string) => Promise<Set<string>> {
    return once(async (start) => {
      const entries = await this.disk.list(`${this.gitdir}/objects/${start}`);
      return new Set(entries?.map(({ name }) => start + name).filter(({ length }) => length === 40));
    });
  }

  private async stored(oid: string): Promise<RawObject | null> {
    if (!/^[\da-f]{40}$/.test(oid)) return null;
    for (const pack of await this.allPacks()) {
      const [found] = pack.index.find(oid);
      if (found) return pack.objectAt(found.offset);
    }
    const loose = await this.disk.read(`${this.gitdir}/objects/${oid.slice(0, 2)}/${oid.slice(2)}`);
    if (!loose) return null;
    const data = unzlibSync(loose);
    const type = decode(data.subarray(0, data.indexOf(32))) as ObjectType;
    return { type, content: data.subarray(data.indexOf(0) + 1) };
  }

  private allPacks(): Promise<Pack[]> {
    return (this.packs ??= this.openPacks());
  }

  private async openPacks(): Promise<Pack[]> {
    const entries = (await this.disk.open(`${this.gitdir}/objects/pack`)) ?? [];
    const files = new Map(
      entries.flatMap((entry) =>
        entry.kind === 'file'
          ? [[entry.name, entry.content instanceof Blob ? entry.content : new Blob([entry.content])] as const]
          : [],
      ),
    );
    const packs = [...files].map(async ([name, file]) => {
      const listing = name.endsWith('.pack') ? files.get(name.replace(/pack$/, 'idx')) : undefined;
      if (!listing) return [];
      const key = `${name} ${file.size}`;
      const index = indexes.get(key) ?? new PackIndex(Buffer.from(await listing.arrayBuffer()));
      indexes.set(key, index);
      return [new Pack(key, index, file)];
    });
    return (await Promise.all(packs)).flat();
  }
}
