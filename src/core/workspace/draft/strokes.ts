import type { Cause, FolderChange, Share, Stroke, Trail, Version } from '@/core/workspace/records';

type Line = Pick<Trail, 'before' | 'strokes'>;

export function endOf({ before, strokes }: Line): Version {
  const last = strokes.at(-1);
  return last ? last.after : before;
}

const sameCause = (a: Cause, b?: Cause): boolean => a.turnId === b?.turnId && a.askedAt === b.askedAt;

/** Leaves out the strokes that change nothing. */
export function effective({ before, strokes }: Line): Stroke[] {
  return strokes.filter(({ after }, index) => after !== (index > 0 ? strokes[index - 1]?.after : before));
}

/** The last stroke of each message, which holds all that the message did. */
export function byMessage({ before, strokes }: Line): Stroke[] {
  const merged: Stroke[] = [];
  for (const stroke of strokes) {
    const earlier = sameCause(stroke, merged.at(-1)) ? merged.pop() : undefined;
    merged.push({
      ...stroke,
      renamedFrom: stroke.renamedFrom ?? earlier?.renamedFrom,
      leaves: stroke.leaves ?? earlier?.leaves,
    });
  }
  return effective({ before, strokes: merged });
}

/** Where a new file first stood, through any number of renames. `lineAt` gives the strokes of another path. */
function originOf(line: Line, lineAt: (path: string) => Line | undefined): string | undefined {
  const passed: string[] = [];
  for (let at: Line | undefined = line; at?.before === null;) {
    const from = at.strokes.findLast(({ renamedFrom }) => renamedFrom)?.renamedFrom;
    if (!from || passed.includes(from)) break;
    passed.push(from);
    at = lineAt(from);
  }
  return passed.at(-1);
}

/** What a trail comes to, taken as one change. */
export function changeOf(trail: Trail, lineAt: Parameters<typeof originOf>[1]): FolderChange {
  const { path, folderId, before, encoding, prune, strokes } = trail;
  const after = endOf(trail);
  const renamedFrom = after === null ? undefined : originOf(trail, lineAt);
  return { path, folderId, before, after, encoding, prune, renamedFrom, leaves: strokes.at(-1)?.leaves };
}

/** Parts trails by the message that made each stroke, oldest first. Strokes of no turn go to `fallback`. */
export function sharesOf(trails: Trail[], fallback: Pick<Share, 'turnId' | 'askedAt'>): Share[] {
  const parts = new Map<string, Pick<Share, 'turnId' | 'askedAt'> & { trails: Map<string, Trail> }>();
  for (const trail of trails) {
    let before = trail.before;
    for (const stroke of trail.strokes) {
      const { turnId, askedAt } = stroke.turnId === null ? fallback : { ...stroke, turnId: stroke.turnId };
      const key = `${turnId}/${askedAt}`;
      const part = parts.get(key) ?? { turnId, askedAt, trails: new Map<string, Trail>() };
      const own = part.trails.get(trail.path) ?? { ...trail, before, strokes: [] };
      own.strokes.push(stroke);
      parts.set(key, part).get(key)?.trails.set(trail.path, own);
      before = stroke.after;
    }
  }
  const shares: Share[] = [];
  for (const { trails: own, ...cause } of parts.values()) {
    const files = [...own.values()].map((trail) => changeOf(trail, (path) => own.get(path)));
    shares.push({ ...cause, files: files.filter(({ before, after }) => before !== after) });
  }
  return shares.filter(({ files }) => files.length > 0).sort((a, b) => a.askedAt - b.askedAt);
}

/** Adds the trails of the names that a file had in between. They are no change, but a turn's share needs them. */
export function withWaypoints(picked: Trail[], all: Map<string, Trail>): Trail[] {
  // Grows as it is walked.
  const trails = new Map(picked.map((trail) => [trail.path, trail]));
  for (const { strokes } of trails.values()) {
    for (const { renamedFrom = '' } of strokes) {
      const source = all.get(renamedFrom);
      if (source && endOf(source) === source.before && !trails.has(source.path))
        trails.set(source.path, source);
    }
  }
  return [...trails.values()];
}
