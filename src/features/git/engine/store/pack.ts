import { Buffer } from 'buffer';
import { unzlibSync } from 'fflate';
import type { ObjectType, RawObject } from 'just-git';
import { LRUCache } from 'lru-cache';
import { gitError } from '@/features/git/engine/errors';

const MB = 1024 * 1024;
const WINDOW = MB / 4;
const FANOUT = 8;
const NAMES = FANOUT + 256 * 4;
export const PACKED_TYPES: (ObjectType | undefined)[] = [undefined, 'commit', 'tree', 'blob', 'tag'];
const [OFFSET_DELTA, NAMED_DELTA] = [6, 7];

/** A pack is named after its content, so nothing that is kept under its name can go stale. */
const windows = new LRUCache<string, Promise<Uint8Array>>({ max: (32 * MB) / WINDOW });
const unpacked = new LRUCache<string, RawObject>({
  maxSize: 32 * MB,
  sizeCalculation: ({ content }) => content.length + 100,
});

function applyDelta(base: Uint8Array, delta: Uint8Array): Uint8Array {
  let at = 0;
  const next = (): number => delta[at++] ?? 0;
  function size(): number {
    const byte = next();
    return (byte & 127) + (byte & 128 ? size() * 128 : 0);
  }
  size();
  const result = new Uint8Array(size());
  for (let filled = 0; at < delta.length;) {
    const code = next();
    const field = (bits: number[]): number =>
      bits.reduce((sum, bit, place) => sum + (code & bit ? next() * 256 ** place : 0), 0);
    const start = code & 128 ? field([1, 2, 4, 8]) : at;
    const piece =
      code & 128
        ? base.subarray(start, start + (field([16, 32, 64]) || 0x10000))
        : delta.subarray(start, (at += code));
    result.set(piece, filled);
    filled += piece.length;
  }
  return result;
}

/** The index of a pack, in the format of gitformat-pack(5). */
export class PackIndex {
  private readonly count: number;
  private sorted: Float64Array | undefined;

  constructor(private readonly data: Buffer) {
    if (data.length < NAMES || data.readUInt32BE(0) !== 0xff744f63 || data.readUInt32BE(4) !== 2)
      throw gitError('A pack has a damaged index, or one of version 1. `git repack -a -d` makes it anew.');
    this.count = data.readUInt32BE(NAMES - 4);
  }

  /** The objects whose names start with `prefix`, each with its place in the pack. */
  find(prefix: string): { oid: string; offset: number }[] {
    const nameAt = (at: number): string => this.data.toString('hex', NAMES + at * 20, NAMES + at * 20 + 20);
    const first = parseInt(prefix.slice(0, 2), 16);
    let low = first === 0 ? 0 : this.data.readUInt32BE(FANOUT + (first - 1) * 4);
    for (let high = this.data.readUInt32BE(FANOUT + first * 4); low < high;) {
      const middle = (low + high) >>> 1;
      if (nameAt(middle) < prefix) low = middle + 1;
      else high = middle;
    }
    const found = [];
    for (; low < this.count && nameAt(low).startsWith(prefix); low++)
      found.push({ oid: nameAt(low), offset: this.offsetAt(low) });
    return found;
  }

  /** Where the next object starts. Undefined after the last. */
  after(offset: number): number | undefined {
    this.sorted ??= Float64Array.from({ length: this.count }, (_, at) => this.offsetAt(at)).sort();
    let low = 0;
    for (let high = this.count; low < high;) {
      const middle = (low + high) >>> 1;
      if ((this.sorted[middle] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return this.sorted[low];
  }

  private offsetAt(at: number): number {
    const short = this.data.readUInt32BE(NAMES + this.count * 24 + at * 4);
    if (short < 2 ** 31) return short;
    const long = NAMES + this.count * 28 + (short - 2 ** 31) * 8;
    return this.data.readUInt32BE(long) * 2 ** 32 + this.data.readUInt32BE(long + 4);
  }
}

/** Reads only the stretches of a pack that it needs. just-git's own reader would hold all of it in memory. */
export class Pack {
  constructor(
    private readonly name: string,
    readonly index: PackIndex,
    private readonly file: Blob,
  ) {}

  async objectAt(offset: number): Promise<RawObject> {
    const key = `${this.name} ${offset}`;
    const object = unpacked.get(key) ?? (await this.unpack(offset));
    unpacked.set(key, object);
    return object;
  }

  private async unpack(offset: number): Promise<RawObject> {
    const data = await this.bytes(offset, this.index.after(offset) ?? this.file.size - 20);
    let at = 0;
    let byte = data[at++] ?? 0;
    const kind = (byte >> 4) & 7;
    let size = byte & 15;
    for (let scale = 16; byte & 128; scale *= 128) size += ((byte = data[at++] ?? 0) & 127) * scale;
    let base: number | undefined;
    if (kind === OFFSET_DELTA) {
      let distance = -1;
      do distance = (distance + 1) * 128 + ((byte = data[at++] ?? 0) & 127);
      while (byte & 128);
      base = distance > 0 ? offset - distance : undefined;
    } else if (kind === NAMED_DELTA) {
      base = this.index.find(Buffer.from(data.subarray(at, (at += 20))).toString('hex'))[0]?.offset;
    }
    const content =
      size > 0 ? unzlibSync(data.subarray(at), { out: new Uint8Array(size) }) : new Uint8Array();
    const type = PACKED_TYPES[kind];
    if (type) return { type, content };
    if (base === undefined) throw gitError(`${this.name} is damaged. \`git fsck\` in a terminal says more.`);
    const source = await this.objectAt(base);
    return { type: source.type, content: applyDelta(source.content, content) };
  }

  private async bytes(start: number, end: number): Promise<Uint8Array> {
    const read = async (from: number, to: number): Promise<Uint8Array> =>
      new Uint8Array(await this.file.slice(from, to).arrayBuffer());
    const from = start - (start % WINDOW);
    if (end > from + WINDOW) return read(start, end);
    const key = `${this.name} ${from}`;
    const window = windows.get(key) ?? read(from, from + WINDOW);
    windows.set(key, window);
    window.catch(() => windows.delete(key));
    return (await window).subarray(start - from, end - from);
  }
}
