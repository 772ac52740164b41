import { expect, test } from 'vitest';
import { addUsage, spentInChat, spentOnDay, totalsInChat, totalsOf } from '@/core/models/spending';
import { JOURNAL_TALLY } from '@/core/workspace/records';
import { startEngine } from '../../support/engine';

const NOON = new Date(2030, 0, 2, 12).getTime();
const DAY = 86_400_000;
const used = (id: string, cost: number, at = NOON) =>
  ({
    id,
    at,
    cost,
    rootChatId: 'chat',
    purpose: 'chat',
    providerId: 'p',
    model: 'm',
    inputTokens: 3,
    outputTokens: 2,
    cachedTokens: 1,
  }) as const;

test('sums of spending follow every kind of write to the rows', async () => {
  const { db } = await startEngine();
  const spent = async () => [await spentInChat(db, 'chat'), await spentOnDay(db, NOON)];
  await addUsage(db, used('yesterday', 1, NOON - DAY));
  await addUsage(db, used('a', 2));
  expect(await spent()).toEqual([3, 2]);
  await db.usage.bulkPut([used('imported', 4)]);
  expect(await spent()).toEqual([7, 6]);
  await addUsage(db, used('b', 8));
  expect(await totalsInChat(db, 'chat')).toEqual(totalsOf(await db.usage.toArray()));
  expect(await spentOnDay(db, NOON + DAY)).toBe(0);
  await db.usage.delete('a');
  expect(await spent()).toEqual([13, 12]);
});

test('the size of the journal stays known from one change to the next', async () => {
  const { db, tool } = await startEngine({ mode: 'auto' });
  for (const path of ['a', 'b', 'c']) await tool('write_file', { path, content: 'four' });
  expect((await db.tallies.get(JOURNAL_TALLY))?.value).toBe(12);
});
