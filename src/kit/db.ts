import { useLiveQuery } from 'dexie-react-hooks';
import schema from 'virtual:schema';
import { create } from 'zustand';
import { readSettings, type Settings } from '@/core/operations/settings';
import { openDb } from '@/store/db';

/** Whether a newer version of the app has taken over the database. */
export const useOutdated = create(() => false);

/** For reading. Every change goes through `invoke`. */
export const db = openDb(schema, { onOutdated: () => useOutdated.setState(true) });

export function useSettings(): Settings | undefined {
  return useLiveQuery(() => readSettings(db));
}
