import { useLiveQuery } from 'dexie-react-hooks';
import { rootChatId } from '@/core/chat/family';
import { taskById, type Task } from '@/features/work/contract';
import { isUnderWay, type WorkflowRun } from '@/features/workflows/contract';
import { db } from '@/kit/db';
import { isLive } from '@/store/live';

/** A run, with what the screens need to know around it. */
export interface ShownRun {
  run: WorkflowRun;
  status: WorkflowRun['status'];
  /** It is going on, on this device. */
  isOpen: boolean;
  /** The chat that holds its draft. */
  chatId: string;
  task: Task | undefined;
}

export function useShownRun(runId: string | undefined): ShownRun | undefined {
  return useLiveQuery(async () => {
    const run = await db.workflowRuns.get(runId ?? '');
    if (!run) return undefined;
    const isOpen = (await db.drivenRuns.get(run.id)) !== undefined;
    const task = await taskById(db, run.taskId ?? '');
    return {
      run,
      // A run that came from a backup or another device is not going on here.
      status: isUnderWay(run) && !isOpen ? 'interrupted' : run.status,
      isOpen,
      chatId: await rootChatId(db, run.id),
      task: isLive(task) ? task : undefined,
    };
  }, [runId]);
}

export function isDelivering({ run, isOpen }: ShownRun): boolean {
  return isOpen && Object.values(run.nodes).some(({ question }) => question?.kind === 'delivery');
}
