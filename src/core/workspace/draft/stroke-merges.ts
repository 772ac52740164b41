import { bytesOf, keep, type Contents } from '@/core/workspace/blobs';
import { isFile, type Stroke, type Trail, type Version } from '@/core/workspace/records';
import type { Db } from '@/store/db';
import { mergeThreeWay, type Winner } from './merge';
import { byMessage, effective, endOf } from './strokes';

/** Merges versions, and keeps what it makes in `contents`. It hashes, so it cannot run in a transaction. */
export class Merger {
  readonly contents: Contents = new Map();

  constructor(private readonly db: Db) {}

  async bytesOf(version: Version): Promise<Awaited<ReturnType<typeof bytesOf>>> {
    return this.contents.get(version ?? '') ?? bytesOf(this.db, version);
  }

  /** `version` with the change that leads from `from` to `to`. Undefined if they collide and nobody wins. */
  async carry(version: Version, from: Version, to: Version, winner?: Winner): Promise<Version | undefined> {
    if (version === from || version === to) return to;
    if (from === to) return version;
    if (![version, from, to].every(isFile)) return undefined;
    const [ours, base, theirs] = await Promise.all([version, from, to].map((one) => this.bytesOf(one)));
    const merged = base && ours && theirs && mergeThreeWay(base, ours, theirs, winner);
    return merged ? keep(this.contents, merged) : undefined;
  }

  /** The strokes, each with that change made to it, and the last one ending in `end`. */
  async carryStrokes(
    trail: Trail,
    { from, to, end, winner = 'theirs' }: { from: Version; to: Version; end: Version; winner?: Winner },
  ): Promise<Stroke[]> {
    const strokes = byMessage(trail);
    const carried: Stroke[] = [];
    for (const stroke of strokes) {
      const after = stroke === strokes.at(-1) ? end : await this.carry(stroke.after, from, to, winner);
      carried.push({ ...stroke, after: after === undefined ? stroke.after : after });
    }
    return carried;
  }

  /** Parts a trail at a version that has some of its hunks. Each message keeps its share of both parts. */
  async split(trail: Trail, middle: Version): Promise<[upTo: Trail, onward: Trail]> {
    const end = endOf(trail);
    const upTo = await this.carryStrokes(trail, { from: end, to: middle, end: middle });
    const onward = await this.carryStrokes(trail, { from: trail.before, to: middle, end });
    return [
      { ...trail, strokes: effective({ before: trail.before, strokes: upTo }) },
      { ...trail, before: middle, strokes: effective({ before: middle, strokes: onward }) },
    ];
  }

  /** The opposite of `split`, for a trail that may have moved on since. Undefined if the two collide. */
  async join(trail: Trail, onward: Trail): Promise<Trail | undefined> {
    const end = await this.carry(endOf(onward), onward.before, endOf(trail));
    if (end === undefined) return undefined;
    const all = [...byMessage(trail), ...byMessage(onward)].sort((a, b) => a.askedAt - b.askedAt);
    const strokes: Stroke[] = [];
    for (const stroke of all) {
      const asOf = (line: Trail): Version =>
        endOf({ ...line, strokes: line.strokes.filter(({ askedAt }) => askedAt <= stroke.askedAt) });
      const after = stroke === all.at(-1) ? end : await this.carry(asOf(onward), onward.before, asOf(trail));
      if (after !== undefined) strokes.push({ ...stroke, after });
    }
    return { ...onward, before: trail.before, strokes };
  }
}
