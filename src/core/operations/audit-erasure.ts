import { idsIn, timeOfId } from '@/store/ids';
import type { Store } from '@/store/store';
import { erasureRules, type Erased, type StoredRecord } from '@/store/table';
import { ERASED, type AuditRow } from './audit-records';
import { parseArguments } from './call-request';

function birthOf({ id, createdAt }: StoredRecord): number {
  return typeof createdAt === 'number' ? createdAt : timeOfId(String(id));
}

/** The rows stay, to say who ran what and when. The arguments of those that touched an erased record go. */
export async function blankAudit({ db, now, onErasure }: Store, erased: Erased): Promise<void> {
  if (erased.ids.size === 0) return;
  const records = [...erased.tables.values()].flatMap((table) => {
    const { final, isWrittenBy } = erasureRules(table);
    const rows = (final && erased.rows.get(table.name)) || [];
    return rows.map((row) => ({ row, isWrittenBy, birth: birthOf(row) }));
  });
  const nameless = records.filter(({ isWrittenBy }) => isWrittenBy);

  const names = ({ id, caller, input }: AuditRow): boolean =>
    [id, caller.chatId ?? '', ...idsIn(input)].some((named) => erased.ids.has(named));
  // The call that made a record could not name its id, and is known by its time.
  const made = ({ startedAt, durationMs }: AuditRow): boolean =>
    records.some(({ birth }) => birth >= startedAt && birth <= startedAt + durationMs);
  const isWriter = (operation: string, input: unknown): boolean =>
    nameless.some(({ row, isWrittenBy }) => isWrittenBy?.(row, operation, Object(input) as StoredRecord));
  const wrote = ({ operation, input }: AuditRow): boolean =>
    nameless.length > 0 && isWriter(operation, parseArguments(input));
  onErasure?.(isWriter);

  const rows = await db.audit
    .filter(
      (row) => row.input !== ERASED && (names(row) || (row.risk === 'record' && made(row)) || wrote(row)),
    )
    .toArray();
  erased.rows.set('audit', rows as unknown as StoredRecord[]);
  await db.audit.bulkPut(
    rows.map((row) => ({ ...row, failure: undefined, input: ERASED, updatedAt: now() })),
  );
}
