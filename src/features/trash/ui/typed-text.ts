import { liveQuery, type Subscription } from 'dexie';
import { db } from '@/kit/db';
import { keep, rowOfKey, useKept } from '@/kit/typed/store';
import { idsIn } from '@/store/ids';

async function isGone(key: string): Promise<boolean> {
  const erasures = await db.erasures.bulkGet(idsIn(key));
  // A chat that was erased comes back if another device had added messages to it.
  for (const row of [rowOfKey(key), ...erasures])
    if (row && !(await db.table(row.table).get(row.id))) return true;
  return false;
}

/** Kept typing goes when its record is erased, on whichever device. */
export function forgetTypedText(): void {
  let watched = '';
  let watch: Subscription | undefined;
  function follow(): void {
    const keys = Object.keys(useKept.getState());
    if (keys.join() === watched) return;
    watched = keys.join();
    watch?.unsubscribe();
    watch = liveQuery(() => Promise.all(keys.map(isGone))).subscribe((gone) => {
      for (const key of keys.filter((_key, index) => gone[index])) keep(key, undefined);
    });
  }
  follow();
  useKept.subscribe(follow);
}
