import { liveQuery } from 'dexie';
import { db } from '@/kit/db';

/** Unsent and unsaved text is kept under its record's id. It goes when the record is erased, on whichever device. */
export function forgetTypedText(): void {
  liveQuery(() => db.erasures.toArray()).subscribe(async (erasures) => {
    for (const storage of [localStorage, sessionStorage]) {
      for (const key of Object.keys(storage)) {
        const erasure = erasures.find(({ id }) => key.includes(id));
        // A chat comes back if another device had added messages to it.
        if (erasure && !(await db.table(erasure.table).get(erasure.id))) storage.removeItem(key);
      }
    }
  });
}
