import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Dexie, liveQuery, RangeSet } from 'dexie';
import { expect, onTestFinished, test } from 'vitest';
import { gate } from '../../support/model-server';

test('a live query misses no write, idle or reading', async () => {
  const db = new Dexie('live');
  db.version(1).stores({ rows: '' });
  await db.rows.bulkPut(['a', 1, 10], ['chosen', 'a', 'b']);
  const [reading, mayEnd] = [gate(), gate()];
  const seen: number[] = [];
  const subscription = liveQuery(async () => {
    const value = await db.rows.get(await db.rows.get('chosen'));
    if (value === 10) {
      // From a timer, or the rest of the test would run as part of the query.
      setTimeout(reading.open);
      await mayEnd.opened;
    }
    return value;
  }).subscribe((value) => seen.push(value));
  onTestFinished(() => subscription.unsubscribe());
  await expect.poll(() => seen).toEqual([1]);

  await db.rows.put(0, 'other');
  await db.rows.put(2, 'a');
  await expect.poll(() => seen).toEqual([1, 2]);

  // The query has read b, and does not yet know that it depends on it.
  await db.rows.put('b', 'chosen');
  await reading.opened;
  await db.rows.put(11, 'b');
  await db.rows.put(1, 'other');
  mayEnd.open();
  await expect.poll(() => seen).toEqual([1, 2, 11]);
});

test('an idle live query lets go of the keys of writes that do not concern it', async () => {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const db = new Dexie('idle');
  db.version(1).stores({ rows: '' });
  const seen = gate();
  const subscription = liveQuery(() => db.rows.get('watched')).subscribe(seen.open);
  onTestFinished(() => subscription.unsubscribe());
  await seen.opened;

  // This is how Dexie announces a write. A key that is an array can be watched for being collected.
  function announce(key) {
    Dexie.on.storagemutated.fire({ 'idb://idle/rows/': new RangeSet(key) });
    return new WeakRef(key);
  }
  const keys = Array.from({ length: 100 }, (_, index) => announce(['other', index]));
  await new Promise((resolve) => setTimeout(resolve));
  collectGarbage();
  expect(keys.filter((key) => key.deref())).toHaveLength(0);
});

test.each([1, 2, 3, 10])(
  'a live query that is not itself async follows what it reads after %i nested calls',
  async (depth) => {
    const db = new Dexie(`nested ${depth}`);
    db.version(1).stores({ rows: '' });
    await db.rows.bulkPut(['a', 1], ['chosen', 'a']);
    const chosen = async (levels: number) => await (levels > 1 ? chosen(levels - 1) : db.rows.get('chosen'));
    const read = async () => db.rows.get(await chosen(depth));
    const seen: number[] = [];
    const subscription = liveQuery(() => read()).subscribe((value) => seen.push(value));
    onTestFinished(() => subscription.unsubscribe());
    await expect.poll(() => seen).toEqual([1]);
    await db.rows.put(2, 'a');
    await expect.poll(() => seen).toEqual([1, 2]);
  },
);
