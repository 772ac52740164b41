import type { Db } from '@/store/db';
import type { WorkflowRun } from './contract';

/** The run that is at work on a task on this device. */
export async function openRunOfTask(db: Db, taskId: string): Promise<WorkflowRun | undefined> {
  const ids = await db.workflowRuns.where({ taskId }).primaryKeys();
  const driven = (await db.drivenRuns.bulkGet(ids)).findLast(Boolean);
  return driven && db.workflowRuns.get(driven.runId);
}
