import { found, type Failure } from '@/base/errors';
import { stop } from '@/core/agent/runs';
import { rootChatId } from '@/core/chat/family';
import { spentInChat } from '@/core/models/spending';
import { isUnderWay, type NodeState, type WorkflowRun } from '@/features/workflows/contract';
import { atomically } from '@/store/db';
import type { Store } from '@/store/store';

/** The only way a node changes, so that its latest event always names its status. */
export function setNode(run: WorkflowRun, id: string, state: NodeState, at: number): void {
  if (run.nodes[id]?.status !== state.status) run.events.push({ at, node: id, status: state.status });
  run.nodes[id] = state;
}

/** Changes a run in one transaction. Whether this device drives it follows from its status. */
export function changeRun(
  store: Store,
  id: string,
  change: (run: WorkflowRun) => unknown,
): Promise<WorkflowRun> {
  const { db, now } = store;
  return atomically(db, async () => {
    const run = found(await db.workflowRuns.get(id), 'run');
    const before = JSON.stringify(run);
    await change(run);
    if (JSON.stringify(run) !== before) await db.workflowRuns.put({ ...run, updatedAt: now() });
    if (!isUnderWay(run)) await db.drivenRuns.delete(id);
    return run;
  });
}

/** Ends a run, with whatever is under way in it. Call it within `changeRun`. */
export async function endRun(store: Store, run: WorkflowRun, failure?: Failure): Promise<void> {
  for (const [id, state] of Object.entries(run.nodes).filter(([, node]) => isUnderWay(node))) {
    setNode(run, id, { ...state, status: 'cancelled', question: undefined }, store.now());
    if (state.chatId) await stop(store, state.chatId);
  }
  run.status = failure ? 'failed' : 'cancelled';
  run.failure = failure;
}

/** What has been spent on the run's draft, which for a task includes the work before the run. */
export async function costOf({ db }: Store, runId: string): Promise<number> {
  return spentInChat(db, await rootChatId(db, runId));
}

export function decisionOutput(choices: string[], comment: string, timedOut = false): object {
  return { choice: choices[0] ?? '', choices, comment, timedOut };
}
