import type { Change, Stamp } from '@/store/device-records';
import type { StoredRecord } from '@/store/table';
import { parseRecordId } from '@/store/record-id';
import type { CopiedTable } from './copied';
import { toJson } from '@/store/json';
import { idOf, type Line } from './record-file';

/** A line with its stamp. */
export type Version = Line & { at: number };

function fieldNames(...records: (object | undefined)[]): string[] {
  return [...new Set(records.flatMap((record) => Object.keys(record ?? {})))];
}

/** The version of a record as it is stored here. A `change` puts it, or the fields that changed, after `stamp`. */
export function ownVersion(
  { copies }: CopiedTable,
  id: string,
  value: StoredRecord | undefined,
  stamp?: Stamp,
  change?: Change,
): Version {
  const [table, key] = parseRecordId(id);
  if (!change) return { table, key, value, at: stamp?.at ?? 0, fields: stamp?.fields };
  const time = value ? (typeof value.updatedAt === 'number' ? value.updatedAt : 0) : change.at;
  const at = Math.max(time, (stamp?.at ?? 0) + 1);
  if (!value || copies.merge !== 'fields') return { table, key, value, at };

  const fields = Object.fromEntries(
    fieldNames(value, stamp?.fields).map((name) => {
      const same = stamp?.base && toJson(stamp.base[name]) === toJson(value[name]);
      return [name, (same ? stamp.fields?.[name] : undefined) ?? at];
    }),
  );
  return { table, key, value, at: Math.max(...Object.values(fields)), fields };
}

export function stampOf(version: Version): Stamp {
  const { at, value, fields } = version;
  return {
    id: idOf(version),
    at,
    ...(!value && { deleted: true }),
    ...(value && fields && { fields, base: value }),
  };
}

/** Equal stamps are settled by the values themselves, so that every device decides alike. */
function beats(at: number, value: unknown, otherAt: number, other: unknown): boolean {
  return at === otherAt ? toJson(value) > toJson(other) : at > otherAt;
}

/** Returns `own` or `theirs` itself where one of them is the whole answer. */
export function mergeVersions(own: Version, theirs: Version): Version {
  if (!own.value || !theirs.value || !own.fields || !theirs.fields) {
    return beats(own.at, own.value, theirs.at, theirs.value) ? own : theirs;
  }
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
