import { liveQuery, type Subscription } from 'dexie';
import { AUTO_RESUME_MS } from '@/core/agent/loop';
import { wake } from '@/core/agent/runs';
import type { Run } from '@/core/chat/records';
import { openCalls, subjectOf } from '@/core/chat/transcript';
import { atomically } from '@/store/db';
import type { Store } from '@/store/store';

const REASON = 'Nobody answered within the time limit for approvals.';

function deadlineOf({ state }: Run): number {
  return (state.status === 'waiting' && state.until) || Infinity;
}

/** Rejects the calls whose time is up. Every tab tries, and the transaction lets the first one do it. */
export async function rejectOverdue(store: Store): Promise<void> {
  const { db, now } = store;
  await atomically(db, async () => {
    for (const run of await db.runs.where('state.status').equals('waiting').toArray()) {
      const overdue = now() - deadlineOf(run);
      if (overdue < 0) continue;
      for (const call of await openCalls(db, run.chatId)) {
        const subject = subjectOf(call);
        if (subject === null || call.decision?.subject === subject) continue;
        await db.calls.update(call.id, {
          decision: { verdict: 'reject', subject, reason: REASON },
          updatedAt: now(),
        });
      }
      // No tab was open when it ran out, so going on waits for Resume, as after any long gap.
      if (overdue > AUTO_RESUME_MS)
        await db.runs.update(run.chatId, { state: { status: 'paused', reason: 'interrupted' } });
      else await wake(store, run.chatId);
    }
  });
}

export function watchDeadlines(store: Store, onError: (error: unknown) => void): Subscription {
  let timer: ReturnType<typeof setTimeout> | undefined;
  function arm(deadline: number): void {
    clearTimeout(timer);
    const left = deadline - store.now();
    if (left <= 0) rejectOverdue(store).catch(onError);
    // A timer can fire early, and stands still while the machine sleeps. So the clock decides.
    else if (left < Infinity) timer = setTimeout(() => arm(deadline), Math.min(left, 5000));
  }
  return liveQuery(() => store.db.runs.where('state.status').equals('waiting').toArray()).subscribe({
    next: (runs) => arm(Math.min(...runs.map(deadlineOf))),
    error: onError,
  });
}
