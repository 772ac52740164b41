import { useLiveQuery } from 'dexie-react-hooks';
import { useState, type ReactElement } from 'react';
import { readPath } from '@/core/chat/transcript';
import { readFacts } from '@/core/models/facts';
import type { ModelRef } from '@/core/models/records';
import { totalsShownIn, totalsOf } from '@/core/models/spending';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { contextLine, costOf, formatTokens } from '@/kit/models/figures';
import { deferred } from '@/kit/slots';

const UsageDialog = deferred(async () => (await import('@/features/chats/ui/usage-dialog')).UsageDialog);

/** A figure is nearly always in the newest steps, and at most a few notes and messages back. */
const LOOK_BACK = [2, 16];

async function contextInUse(chatId: string): Promise<number> {
  const leafId = (await db.chats.get(chatId))?.leafId ?? null;
  for (const count of LOOK_BACK) {
    const steps = await readPath(db, leafId, count);
    const figure = steps
      .map(({ entry }) => 'contextTokens' in entry && entry.contextTokens)
      .findLast(Boolean);
    if (figure) return figure;
  }
  return 0;
}

/** Context use and cost, always in view. It opens the details. */
export function UsageMeter({ chatId, model }: { chatId: string; model: ModelRef | null }): ReactElement {
  const [open, setOpen] = useState(false);
  const used = useLiveQuery(() => contextInUse(chatId), [chatId]) ?? 0;
  const window = useLiveQuery(
    async () => (await readFacts(db, model)).contextWindow,
    [model?.providerId, model?.model],
  );
  const totals = useLiveQuery(() => totalsShownIn(db, chatId), [chatId]);
  const percent = window ? Math.min(100, Math.round((100 * used) / window)) : null;
  const context = contextLine(used, window);
  return (
    <>
      <Button
        variant="ghost"
        title={`${t('usage.title')}: ${context}`}
        className="mr-auto text-xs font-normal! tabular-nums"
        onClick={() => setOpen(true)}
      >
        {percent !== null && (
          <svg viewBox="0 0 16 16" className="size-3.5 -rotate-90 fill-none stroke-3" aria-hidden>
            <circle cx={8} cy={8} r={6} className="stroke-line" />
            <circle
              cx={8}
              cy={8}
              r={6}
              pathLength={100}
              strokeDasharray={`${percent} 100`}
              className={percent > 75 ? 'stroke-warn' : 'stroke-accent'}
            />
          </svg>
        )}
        {`${percent === null ? t('usage.count', { used: formatTokens(used) }) : `${percent}%`} · ${costOf(totals ?? totalsOf([]))}`}
      </Button>
      {open && <UsageDialog chatId={chatId} context={context} onClose={() => setOpen(false)} />}
    </>
  );
}
