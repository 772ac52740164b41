import type { Change, Stamp } from '@/store/device-records';
import { editsOfFormat1, hasSeen, joinEdits, type Edits } from '@/store/edits';
import { toJson } from '@/store/json';
import type { RecordKey } from '@/store/record-id';
import type { KeepBoth, StoredRecord } from '@/store/table';
import type { CopiedTable } from './copied';
import { editsOf, keepBoth } from './keep-both';
import { idOf, type Line } from './record-file';

/** A line with its stamp. */
export type Version = Line & { at: number };

export interface Outcome {
  /** `own` or `theirs` itself, where one of them is the whole answer. */
  version: Version;
  /** New rows that keep what the version has no room for. */
  spares?: StoredRecord[];
}

function fieldNames(...records: (object | undefined)[]): string[] {
  return [...new Set(records.flatMap((record) => Object.keys(record ?? {})))];
}

/** A deletion, and a row that is made again after one, have seen what the stamp has. */
function editsSeen(value: StoredRecord | undefined, stamp: Stamp | undefined): Edits {
  const stamped = stamp && (stamp.edits ?? editsOfFormat1(stamp.at));
  return joinEdits(value ? editsOf(value) : {}, stamped ?? {});
}

/** The version of a record as it is stored here. A `change` puts it, or the fields that changed, after `stamp`. */
export function ownVersion(
  { name: table, copies }: CopiedTable,
  key: RecordKey,
  value: StoredRecord | undefined,
  stamp?: Stamp,
  change?: Change,
): Version {
  const edits = typeof copies.merge === 'function' ? editsSeen(value, stamp) : undefined;
  if (!change) return { table, key, value, at: stamp?.at ?? 0, fields: stamp?.fields, edits };
  const isDated = typeof value?.updatedAt === 'number' && (stamp || !copies.isBlank?.(value));
  const time = value ? (isDated ? Number(value.updatedAt) : 0) : change.at;
  const at = Math.max(time, (stamp?.at ?? 0) + 1);
  if (!value || copies.merge !== 'fields') return { table, key, value, at, edits };

  const fields = Object.fromEntries(
    fieldNames(value, stamp?.fields).map((name) => {
      const same = stamp?.base && toJson(stamp.base[name]) === toJson(value[name]);
      return [name, (same ? stamp.fields?.[name] : undefined) ?? at];
    }),
  );
  return { table, key, value, at: Math.max(...Object.values(fields)), fields };
}

export function theirVersion({ copies }: CopiedTable, line: Line): Version {
  const { at = 1, value } = line;
  if (typeof copies.merge !== 'function') return { ...line, at };
  return { ...line, at, edits: line.edits ?? (value ? editsOf(value) : editsOfFormat1(at)) };
}

export function stampOf(version: Version): Stamp {
  const { at, value, fields, edits } = version;
  return {
    id: idOf(version),
    at,
    ...(!value && { deleted: true }),
    ...(value && fields && { fields, base: value }),
    ...(edits && { edits }),
  };
}

/** Equal stamps are settled by the values themselves, so that every device decides alike. */
function beats(at: number, value: unknown, otherAt: number, other: unknown): boolean {
  return at === otherAt ? toJson(value) > toJson(other) : at > otherAt;
}

function laterOf(own: Version, theirs: Version): Version {
  return beats(own.at, own.value, theirs.at, theirs.value) ? own : theirs;
}

function mergeFields(own: Version, theirs: Version): Version {
  if (!own.value || !theirs.value || !own.fields || !theirs.fields) return laterOf(own, theirs);
  const merged = {
    ...own,
    at: Math.max(own.at, theirs.at),
    value: {} as StoredRecord,
    fields: {} as Record<string, number>,
  };
  for (const name of fieldNames(own.fields, theirs.fields)) {
    const winner = beats(own.fields[name] ?? 0, own.value[name], theirs.fields[name] ?? 0, theirs.value[name])
      ? own
      : theirs;
    merged.fields[name] = winner.fields?.[name] ?? 0;
    if (winner.value?.[name] !== undefined) merged.value[name] = winner.value[name];
  }
  return [theirs, own].find((version) => toJson(version) === toJson(merged)) ?? merged;
}

/** A version replaces only one that it has seen. What wins has the highest stamp, so no compaction drops it. */
function mergeEdits(rule: KeepBoth<StoredRecord>, own: Version, theirs: Version): Outcome {
  const [ours, others] = [own.edits ?? {}, theirs.edits ?? {}];
  const [isKnown, isSuccessor] = [hasSeen(ours, others), hasSeen(others, ours)];
  if (isKnown && isSuccessor) return { version: laterOf(own, theirs) };
  const next = { at: Math.max(own.at, theirs.at) + 1, edits: joinEdits(ours, others) };
  if (isKnown || isSuccessor) {
    const [winner, loser] = isKnown ? [own, theirs] : [theirs, own];
    return { version: winner.at > loser.at ? winner : { ...winner, ...next } };
  }
  if (!own.value || !theirs.value) return { version: { ...own, ...next, value: own.value ?? theirs.value } };
  // Not by their stamps, which can differ from device to device.
  const isLater = beats(Number(own.value.updatedAt), own.value, Number(theirs.value.updatedAt), theirs.value);
  const [value, ...spares] = isLater
    ? keepBoth(rule, own.value, theirs.value)
    : keepBoth(rule, theirs.value, own.value);
  return { version: { ...own, ...next, value }, spares };
}

export function mergeVersions({ copies }: CopiedTable, own: Version, theirs: Version): Outcome {
  if (own.at === 0 && !own.value) return { version: theirs };
  return typeof copies.merge === 'function'
    ? mergeEdits(copies.merge, own, theirs)
    : { version: mergeFields(own, theirs) };
}
