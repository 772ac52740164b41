import { Dexie } from 'dexie';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { budgetOf, inTurns } from '@/base/search-memory';
import { TextCache } from '@/features/search/engine/text-cache';

const id = fc.nat(99).map((number) => String(number).padStart(2, '0'));
const step = fc.oneof(
  fc.record({ put: fc.array(fc.record({ id, text: fc.constantFrom('a', 'b', '中') }), { size: 'large' }) }),
  fc.record({ remove: fc.array(id) }),
  fc.record({ shrink: fc.nat(5000) }),
);

test('whatever is written or let go, the cached text is that of the table', async () => {
  const db = new Dexie('texts');
  db.version(1).stores({ rows: 'id' });
  const table = db.table('rows');
  const searchable = { textOf: (row) => row.text, timeOf: () => 0 };
  const property = fc.asyncProperty(fc.nat(15_000), fc.array(step), async (budget, steps) => {
    await table.clear();
    const cache = new TextCache(table, searchable, budget);
    for (const { put = [], remove = [], shrink = Infinity } of steps as Record<string, never>[]) {
      await Promise.all([table.bulkPut(put), table.bulkDelete(remove)]);
      for (const key of [...put.map((row) => row.id), ...remove]) cache.invalidate(key, key);
      cache.shrink(shrink);
      const read = [];
      for await (const page of cache.pages()) read.push(...page);
      expect(read).toMatchObject(await table.reverse().toArray());
    }
  });
  await fc.assert(property, { seed: 9, numRuns: 40 });
});

test.each([
  [undefined, 10],
  [0.5, 10],
  [4, 40],
  [32, 80],
])('a device of %s GB lets a search keep %i MB', (deviceMemory, megabytes) => {
  vi.stubGlobal('navigator', { deviceMemory });
  onTestFinished(() => void vi.unstubAllGlobals());
  expect(budgetOf(10)).toEqual({ inUse: megabytes * 1e6, idle: 1e7 });
});

test('a search is idle ten minutes after its last work, and never during one', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const wait = (minutes: number) => vi.advanceTimersByTimeAsync(minutes * 60_000);
  const onIdle = vi.fn();
  const inTurn = inTurns(onIdle);
  await expect(inTurn(() => Promise.reject(new Error('Unreadable')))).rejects.toThrow('Unreadable');
  await wait(9);
  void inTurn(() => new Promise((resolve) => setTimeout(resolve, 20 * 60_000)));
  await wait(29);
  expect(onIdle).not.toHaveBeenCalled();
  await wait(2);
  expect(onIdle).toHaveBeenCalledOnce();
});
