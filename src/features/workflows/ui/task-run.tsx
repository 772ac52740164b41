import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { hasDraft, isClosed, type Task } from '@/features/work/contract';
import { openRunOfTask } from '@/features/workflows/task-runs';
import { db } from '@/kit/db';
import { Slot } from '@/kit/slots';
import { Questions } from './question';
import { RunMending } from './run-mending';
import { DeliveredTo, RunReport } from './run-report';
import { RunRows } from './run-rows';
import { isDelivering, useShownRun } from './use-run';

/** On a task's page: the run that works on it or did so last, with the same review that the run itself shows. */
export function TaskRun({ task }: { task: Task }): ReactElement | null {
  const runId = useLiveQuery(
    async () =>
      ((await openRunOfTask(db, task.id)) ?? (await db.workflowRuns.where({ taskId: task.id }).last()))?.id,
    [task.id],
  );
  const shown = useShownRun(runId);
  const state = useLiveQuery(
    async () => ({
      isDrafted: await hasDraft(db, shown?.chatId ?? null),
      chattedAt:
        (await db.entries.get((await db.chats.get(task.chatId ?? ''))?.leafId ?? ''))?.createdAt ?? 0,
    }),
    [shown?.chatId, task.chatId],
  );
  if (!shown || !state) return null;
  const { run, chatId, isOpen, status } = shown;
  // Once the work has gone on in the task's chat, what the run left is history.
  const isLatest = !isOpen && !isClosed(task) && state.chattedAt < run.updatedAt;
  return (
    <div className="space-y-3">
      <RunRows runs={[{ ...run, status }]} named withoutTasks />
      {isLatest && status !== 'cancelled' && <RunMending shown={shown} />}
      {isLatest && task.status === 'in_review' && <RunReport run={run} />}
      <Questions shown={shown} />
      <DeliveredTo run={run} />
      {isOpen && state.isDrafted && !isDelivering(shown) && (
        <Slot of="changes.draft" chatId={chatId} ownSending />
      )}
    </div>
  );
}
