import type { Call, CallState } from '@/core/chat/records';
import { openCalls } from '@/core/chat/transcript';
import type { Risk } from '@/core/operations/audit-records';
import { requestOf } from '@/core/operations/call-request';
import type { Runtime } from '@/core/operations/operation';
import { atomically } from '@/store/db';
import { decisionOn, OUTCOME_UNKNOWN, rejected, setState, STOPPED } from './call-state';
import { executeCall } from './execute';
import { stop } from './runs';
import { applyCall, isStaged, settleStaged, withdraw } from './staging';

const SUB_AGENT_STOPPED = 'The user stopped the run, and the sub-agent with it. What it had changed stays.';

/** Where a call that is neither pending nor staged goes next, if anywhere. */
function nextState(call: Call): CallState | null {
  // Only this runner runs calls, and it is not running one now. So a crash left this one.
  if (call.state.status === 'running') return OUTCOME_UNKNOWN;
  const decision = decisionOn(call);
  if (!decision) return null;
  if (decision.verdict === 'approve') return { status: 'pending' };
  return rejected(
    decision,
    call.state.status === 'needs-folder' ? 'That folder stays out of reach.' : 'It did not run.',
  );
}

/** The pending calls that may start now. Reads go together, and so do sub-agents. Edits go one by one, and pile up for one approval. */
function readyCalls({ catalogue }: Runtime, open: Call[]): Call[] {
  const riskOf = (call: Call): Risk => catalogue.get(requestOf(call).name)?.risk ?? 'read';
  const first = open.findIndex(({ state }) => state.status === 'pending');
  const next = open[first];
  if (!next) return [];
  if (first > 0) return riskOf(next) === 'edit' && open.slice(0, first).every(isStaged) ? [next] : [];
  const isParallel = (call: Call): boolean => catalogue.get(requestOf(call).name)?.parallel === true;
  const joins = isParallel(next) ? isParallel : (call: Call): boolean => riskOf(call) === 'read';
  if (!joins(next)) return [next];
  const end = open.findIndex((call) => call.state.status !== 'pending' || !joins(call));
  return end < 0 ? open : open.slice(0, end);
}

/** Takes one step towards a result for every open call. False if only the user can take the next. */
export async function advanceCalls(runtime: Runtime, open: Call[], signal: AbortSignal): Promise<boolean> {
  for (const [index, call] of open.entries()) {
    if (isStaged(call)) {
      if (await settleStaged(runtime, call, open.slice(0, index))) return true;
      continue;
    }
    const next = nextState(call);
    if (!next) continue;
    await atomically(runtime.db, () => setState(runtime, call, next));
    return true;
  }
  const ready = readyCalls(runtime, open);
  // All of them end before an error goes up, or one could still be writing when the lock is released.
  for (const outcome of await Promise.allSettled(ready.map((call) => executeCall(runtime, call, signal)))) {
    if (outcome.status === 'rejected') throw outcome.reason;
  }
  return ready.length > 0;
}

/** Gives every open call its result after a Stop. */
export async function closeCalls(runtime: Runtime, chatId: string): Promise<void> {
  const { db } = runtime;
  // A write that has begun is finished, never left half-way.
  for (const call of (await openCalls(db, chatId)).filter(isStaged)) {
    if (await db.changeSets.get(call.id)) await applyCall(runtime, call);
  }
  for (const call of (await openCalls(db, chatId)).reverse()) {
    if (isStaged(call)) {
      await withdraw(runtime, call, { ...STOPPED, changes: call.state.proposal });
      continue;
    }
    // A sub-agent's chat has the id of the call that started it.
    if (await db.chats.get(call.id)) {
      await atomically(db, async () => {
        await stop(runtime, call.id);
        await setState(runtime, call, { ...STOPPED, result: { text: SUB_AGENT_STOPPED } });
      });
      continue;
    }
    const unknown = call.state.status === 'running';
    await atomically(db, () => setState(runtime, call, unknown ? OUTCOME_UNKNOWN : STOPPED));
  }
}
