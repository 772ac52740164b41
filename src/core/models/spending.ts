import { DeskhandError } from '@/base/errors';
import { rootChatId } from '@/core/chat/family';
import type { Settings } from '@/core/operations/settings';
import type { Db } from '@/store/db';
import type { Store } from '@/store/store';
import { CHAT_TALLY, DAY_TALLY, type UsageRow } from './records';

export interface Totals {
  calls: number;
  inputTokens: number;
  outputTokens: number;
  cachedTokens: number;
  /** Of the calls whose price is known. */
  cost: number;
  unpriced: number;
  estimated: boolean;
}

const NOTHING: Totals = {
  calls: 0,
  inputTokens: 0,
  outputTokens: 0,
  cachedTokens: 0,
  cost: 0,
  unpriced: 0,
  estimated: false,
};

export function totalsOf(rows: UsageRow[], earlier = NOTHING): Totals {
  const sum = (read: (row: UsageRow) => number): number => rows.reduce((total, row) => total + read(row), 0);
  return {
    calls: earlier.calls + rows.length,
    inputTokens: earlier.inputTokens + sum((row) => row.inputTokens),
    outputTokens: earlier.outputTokens + sum((row) => row.outputTokens),
    cachedTokens: earlier.cachedTokens + sum((row) => row.cachedTokens),
    cost: earlier.cost + sum((row) => row.cost ?? 0),
    unpriced: earlier.unpriced + sum((row) => Number(row.cost === null)),
    estimated: earlier.estimated || rows.some((row) => row.estimated),
  };
}

/** Local midnight. */
export function dayOf(time: number): number {
  return new Date(time).setHours(0, 0, 0, 0);
}

export async function spentOnDay(db: Db, time: number): Promise<number> {
  const tally = (await db.tallies.get(DAY_TALLY))?.value as { day: number; cost: number } | undefined;
  if (tally?.day === dayOf(time)) return tally.cost;
  return totalsOf(await db.usage.where('at').aboveOrEqual(dayOf(time)).toArray()).cost;
}

export async function totalsInChat(db: Db, rootChatId: string): Promise<Totals> {
  const tally = (await db.tallies.get(`${CHAT_TALLY}:${rootChatId}`))?.value as Totals | undefined;
  return tally ?? totalsOf(await db.usage.where({ rootChatId }).toArray());
}

/** A sub-agent's chat shows its own part of what its parent pays. */
export async function totalsShownIn(db: Db, chatId: string): Promise<Totals> {
  const root = await rootChatId(db, chatId);
  if (root === chatId) return totalsInChat(db, chatId);
  return totalsOf(
    await db.usage
      .where({ rootChatId: root })
      .filter((row) => row.chatId === chatId)
      .toArray(),
  );
}

export async function spentInChat(db: Db, chatId: string): Promise<number> {
  return (await totalsInChat(db, chatId)).cost;
}

export function addUsage(db: Db, row: UsageRow): Promise<void> {
  return db.transaction('rw', db.usage, db.tallies, async () => {
    const day = { day: dayOf(row.at), cost: (await spentOnDay(db, row.at)) + (row.cost ?? 0) };
    const chat = row.rootChatId
      ? [
          {
            key: `${CHAT_TALLY}:${row.rootChatId}`,
            value: totalsOf([row], await totalsInChat(db, row.rootChatId)),
          },
        ]
      : [];
    await db.usage.add(row);
    await db.tallies.bulkPut([{ key: DAY_TALLY, value: day }, ...chat]);
  });
}

export function isCapped({ chatCap, dayCap }: Settings, chatId: string | undefined): boolean {
  return dayCap > 0 || (chatCap > 0 && chatId !== undefined);
}

/** Checked before each call, so the call that crosses a cap is the last. */
export async function assertWithinCaps(
  { db, now }: Store,
  settings: Settings,
  chatId?: string,
): Promise<void> {
  const { chatCap, dayCap, dayCapStart } = settings;
  if (chatCap > 0 && chatId) {
    const root = await rootChatId(db, chatId);
    const start = (await db.chats.get(root))?.capStart ?? 0;
    if ((await spentInChat(db, root)) - start >= chatCap)
      throw new DeskhandError('chat_cap', 'This chat has reached its spending cap.');
  }
  if (dayCap > 0) {
    const start = dayCapStart?.day === dayOf(now()) ? dayCapStart.spent : 0;
    if ((await spentOnDay(db, now())) - start >= dayCap)
      throw new DeskhandError('day_cap', 'Today’s spending cap has been reached.');
  }
}
