import { v5 as idFrom } from 'uuid';
import { joinEdits, type Edits } from '@/store/edits';
import { toJson } from '@/store/json';
import type { KeepBoth, StoredRecord } from '@/store/table';

export function editsOf(row: StoredRecord): Edits {
  return row.edits as Edits;
}

/** Joins two versions of a row. A spare row's id follows from them, so that two devices never make it twice. */
export function keepBoth(
  rule: KeepBoth<StoredRecord>,
  later: StoredRecord,
  earlier: StoredRecord,
): [StoredRecord, ...StoredRecord[]] {
  const [joined, ...spares] = rule(later, earlier, idFrom(toJson([earlier.id, earlier.edits]), idFrom.URL));
  return [{ ...joined, edits: joinEdits(editsOf(later), editsOf(earlier)) }, ...spares];
}
