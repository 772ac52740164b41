import type { Subscription } from 'dexie';
import { lineUp } from '@/core/operations/line-up';
import type { Runtime } from '@/core/operations/operation';

const SCHEDULE_CHECK_MS = 10_000;

/** Every tab offers to drive every run, and to fire every schedule. Locks and transactions let one of them do it. */
export function watchWorkflows(runtime: Runtime, onError: (error: unknown) => void): Subscription {
  const { db } = runtime;

  async function checkSchedules(): Promise<void> {
    if (db.hasFailed() || (await db.workflowSetups.where('dueAt').belowOrEqual(runtime.now()).count()) === 0)
      return;
    await (await import('./start')).fireSchedules(runtime);
  }

  checkSchedules().catch(onError);
  setInterval(() => void checkSchedules().catch(onError), SCHEDULE_CHECK_MS);
  const due = async (): Promise<string[]> => (await db.drivenRuns.toArray()).map(({ runId }) => runId);
  const work = async (runId: string): Promise<void> => (await import('./drive')).driveRun(runtime, runId);
  return lineUp(runtime, { kind: 'workflow', due, work }, onError);
}
