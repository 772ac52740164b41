import type { Db } from '@/store/db';
import { idsIn } from '@/store/ids';
import { idOf, type Line } from './record-file';

/** The records whose key holds the id of something that was erased for good, and has not come back. */
export async function erasedAmong(db: Db, lines: Line[]): Promise<Set<string>> {
  const named = [...new Set(lines.flatMap((line) => idsIn(idOf(line))))];
  const gone = new Set<string>();
  for (const erasure of await db.erasures.bulkGet(named))
    if (erasure && !(await db.table(erasure.table).get(erasure.id))) gone.add(erasure.id);
  return new Set(lines.map(idOf).filter((id) => idsIn(id).some((part) => gone.has(part))));
}

/**
 * The records that went with their owner and left no deletion of their own, since their keys are made from its id.
 * The owner's deletion stands for theirs.
 */
export async function orphansAmong(db: Db, lines: Line[]): Promise<Set<string>> {
  return erasedAmong(
    db,
    lines.filter(({ key }) => idsIn(String(key))[0] !== key),
  );
}

/** The lines that a later version or an erasure has replaced. */
export async function outdatedAmong(db: Db, lines: Line[]): Promise<Set<Line>> {
  const [stamps, orphans] = await Promise.all([db.stamps.bulkGet(lines.map(idOf)), orphansAmong(db, lines)]);
  return new Set(
    lines.filter((line, index) => (line.at ?? 0) < (stamps[index]?.at ?? 0) || orphans.has(idOf(line))),
  );
}
