import { expect, onTestFinished, test } from 'vitest';
import { patchedDexie } from '../../../bundling/shared-dexie';
import { gate } from '../../support/model-server';

test('a live query of the bundled Dexie misses no write, idle or reading', async () => {
  const { Dexie, liveQuery } = await import(`data:text/javascript,${encodeURIComponent(patchedDexie())}`);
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
