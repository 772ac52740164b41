import type { AuditRow } from '@/core/operations/audit-records';
import type { TrashKind } from '@/features/work/contract';
import type { Db } from '@/store/db';

export interface Erased {
  /** By id. */
  records: Map<string, { kind: TrashKind; createdAt: number }>;
  /** The file contents that their rows named. */
  hashes: Set<string>;
}

const ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;

/** Wherever they stand in it, so that a new field which names a blob needs no change here. */
export function hashesIn(value: unknown): string[] {
  return JSON.stringify(value).match(/\b[\da-f]{64}\b/g) ?? [];
}

/** The rows stay, to say who ran what and when. Their arguments go. */
async function blankAudit(db: Db, { records, hashes }: Erased): Promise<void> {
  const births = [...records.values()].map(({ kind, createdAt }) => [`create_${kind}`, createdAt] as const);
  // The call that made a record could not name its id, and is known by its time.
  const made = ({ operation, startedAt, durationMs }: AuditRow): boolean =>
    operation.startsWith('create_') &&
    births.some(([name, at]) => at >= startedAt && at <= startedAt + durationMs && name === operation);
  const names = ({ caller, input }: AuditRow): boolean =>
    [caller.chatId ?? '', ...(input.match(ID) ?? [])].some((id) => records.has(id));
  const rows = await db.audit.filter((row) => names(row) || made(row)).toArray();
  // A version that the user's own edit of a draft replaced is named nowhere else.
  for (const hash of hashesIn(rows)) hashes.add(hash);
  await db.audit.bulkPut(rows.map((row) => ({ ...row, failure: undefined, input: '"[erased]"' })));
}

/** Contents are stored once, so another chat's draft, diff or undo can still need one. */
async function dropContents(db: Db, hashes: Set<string>): Promise<void> {
  for (const table of [db.drafts, db.trails, db.discards, db.changeSets, db.workflowRuns, db.calls]) {
    if (hashes.size === 0) return;
    await table.each((row) => hashesIn(row).forEach((hash) => hashes.delete(hash)));
  }
  await db.blobs
    .where('hash')
    .anyOf([...hashes])
    .delete();
}

/** What erased records left in other tables. Usage stays: it holds no text, and the caps count on it. */
export async function eraseTraces(db: Db, erased: Erased): Promise<void> {
  if (erased.records.size === 0) return;
  await blankAudit(db, erased);
  await dropContents(db, erased.hashes);
}
