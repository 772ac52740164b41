import { useLiveQuery } from 'dexie-react-hooks';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { AuditRow } from '@/core/operations/audit-records';
import { Badge, type Tone } from '@/kit/badge';
import { recordWith } from '@/kit/calls/named-records';
import { ownerRouteOf } from '@/kit/chat-owner';
import { db } from '@/kit/db';
import { describeFailure, formatDate, t } from '@/kit/i18n';
import { PlainOutput } from '@/kit/plain-output';
import { idsIn } from '@/store/ids';

export const OUTCOMES: Record<AuditRow['outcome'], Tone> = {
  ok: 'plain',
  applied: 'good',
  drafted: 'accent',
  waiting: 'warn',
  rejected: 'warn',
  stopped: 'plain',
  failed: 'bad',
};
export const COLUMNS = [
  'time',
  'operation',
  'caller',
  'arguments',
  'risk',
  'decidedBy',
  'outcome',
  'duration',
] as const;

/** A link to where the call was made, while that exists. */
function Who({ caller }: Pick<AuditRow, 'caller'>): ReactNode {
  const { chatId = '' } = caller;
  const to = useLiveQuery(
    async () => (await ownerRouteOf(chatId)) ?? ((await db.chats.get(chatId)) && `/chat/${chatId}`),
    [chatId],
  );
  const who = caller.kind === 'mcp' ? `${t('caller.mcp')}: ${caller.client}` : t(`caller.${caller.kind}`);
  return to ? (
    <Link to={to} className="text-accent hover:underline">
      {who}
    </Link>
  ) : (
    who
  );
}

const NAMED_IDS = 20;

/** The arguments, with each record's name in the place of its id. */
async function withNames({ input, subject }: AuditRow): Promise<string> {
  let text = input;
  for (const id of [...new Set(idsIn(input))].slice(0, NAMED_IDS)) {
    const name =
      subject ?? (await recordWith(db, id))?.name ?? ((await db.erasures.get(id)) && t('audit.erased'));
    if (name) text = text.replaceAll(`"${id}"`, () => `“${name}”`);
  }
  return text;
}

export function Row({ row }: { row: AuditRow }): ReactElement {
  const { operation, caller, input, risk, decidedBy, outcome, failure, startedAt, durationMs } = row;
  const [open, setOpen] = useState(false);
  const named = useLiveQuery(() => withNames(row), [input], input);
  return (
    <>
      <tr className="border-t whitespace-nowrap hover:bg-sunken">
        <td className="text-muted tabular-nums">
          {formatDate(startedAt, { hour: 'numeric', minute: '2-digit', second: '2-digit' })}
        </td>
        <td className="max-w-56 truncate font-mono text-xs">{operation}</td>
        <td>
          <Who caller={caller} />
        </td>
        <td className="w-full max-w-0 min-w-48">
          <button
            aria-expanded={open}
            className="block w-full truncate text-left font-mono text-xs text-muted"
            onClick={() => setOpen(!open)}
          >
            {named}
          </button>
        </td>
        <td>{risk && t(`riskName.${risk}`)}</td>
        <td>{t(`decider.${decidedBy}`)}</td>
        <td>
          <Badge tone={OUTCOMES[outcome]}>{t(`outcome.${outcome}`)}</Badge>
        </td>
        <td className="text-right text-muted tabular-nums">{t('audit.ms', { ms: durationMs })}</td>
      </tr>
      {open && (
        <tr>
          <td colSpan={COLUMNS.length} className="space-y-2">
            {named !== input && <p className="font-mono text-xs wrap-anywhere">{named}</p>}
            <PlainOutput text={JSON.stringify(JSON.parse(input), null, 2)} />
            {failure && <p className="text-bad wrap-anywhere">{describeFailure(failure)}</p>}
          </td>
        </tr>
      )}
    </>
  );
}
