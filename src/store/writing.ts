import type { DBCore, Middleware } from 'dexie';
import { changeLog } from './change-log';
import type { Layout } from './layout';
import { dropTallies } from './tallies';

/** What has to happen with each write. A connection that writes is opened with this. */
export function writingFor({ copied, outdates }: Layout): Middleware<DBCore>[] {
  return [changeLog(copied), dropTallies(outdates)];
}
