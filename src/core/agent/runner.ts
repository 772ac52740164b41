import type { Subscription } from 'dexie';
import { lineUp } from '@/core/operations/line-up';
import type { Runtime } from '@/core/operations/operation';
import { recoverChanges } from '@/core/workspace/journal/journal';
import { runChat } from './loop';

export function watchRuns(runtime: Runtime, onError: (error: unknown) => void): Subscription {
  // Whole rows are read, so that a wake of a run that is running already is heard too.
  const due = async (): Promise<string[]> =>
    (await runtime.db.runs.where('state.status').equals('running').toArray()).map(({ chatId }) => chatId);
  return lineUp(runtime, { kind: 'chat', due, work: (chatId) => runChat(runtime, chatId) }, onError);
}

/** Finishes an apply whose tab has gone, or whose last write to the database failed. */
export function watchJournal(runtime: Runtime, onError: (error: unknown) => void): Subscription {
  const due = (): Promise<string[]> => runtime.db.changeSets.where({ state: 'applying' }).primaryKeys();
  return lineUp(runtime, { kind: 'journal', due, work: () => recoverChanges(runtime) }, onError);
}
