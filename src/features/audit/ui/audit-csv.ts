import type { AuditRow } from '@/core/operations/audit-records';

const COLUMNS: Record<string, (row: AuditRow) => string | number> = {
  time: ({ startedAt }) => new Date(startedAt).toISOString(),
  operation: ({ operation }) => operation,
  caller: ({ caller }) => caller.kind,
  chat: ({ caller }) => caller.chatId ?? '',
  arguments: ({ input }) => input,
  risk: ({ risk }) => risk ?? '',
  decided_by: ({ decidedBy }) => decidedBy,
  outcome: ({ outcome }) => outcome,
  error: ({ failure }) => failure?.message ?? '',
  duration_ms: ({ durationMs }) => durationMs,
};

/** A spreadsheet's limit is 32,767. */
const MAX_CELL_LENGTH = 32_000;

/**
 * A model chooses operation names and arguments, and a spreadsheet runs a cell that starts like a formula.
 * Where the list separator is a semicolon, the quotes are not honoured and a cell can start after any of those too.
 */
function cell(value: string | number): string {
  if (typeof value === 'number') return String(value);
  const text = value.slice(0, MAX_CELL_LENGTH).replace(/(?<=^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g, "'");
  return `"${text.replaceAll('"', '""')}"`;
}

/** The byte-order mark makes Excel read it as UTF-8. */
export function auditCsv(rows: AuditRow[]): string {
  const lines = rows.map((row) => Object.values(COLUMNS).map((column) => cell(column(row))));
  return `\uFEFF${[Object.keys(COLUMNS), ...lines].map((cells) => `${cells.join(',')}\r\n`).join('')}`;
}
