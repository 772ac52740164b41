import type { Failure } from '@/base/errors';
import type { Call, CallState, Decision } from '@/core/chat/records';
import { subjectOf } from '@/core/chat/transcript';
import { describeEffects } from '@/core/operations/effects';
import type { Store } from '@/store/store';

export type Done = Extract<CallState, { status: 'done' }>;

const STOP = 'The user stopped the run.';

/** A call that did not go through may have done things on its way. They are read back, whoever ends it. */
async function withEffects({ db }: Store, call: Call, state: CallState): Promise<CallState> {
  if (state.status !== 'done' || !['stopped', 'failed', 'rejected'].includes(state.outcome)) return state;
  const effects = describeEffects((await db.calls.get(call.id))?.effects);
  if (!effects) return state;
  const { text } = state.result;
  const lead = text === STOPPED.result.text ? `${STOP} This call's changes to files were dropped.` : text;
  return { ...state, result: { ...state.result, text: lead + effects } };
}

/** Writes the state alone, so that a decision made meanwhile stays. Call it in a transaction. */
export async function setState(store: Store, call: Call, next: CallState): Promise<void> {
  const { db, now } = store;
  const state = await withEffects(store, call, next);
  await db.calls.update(call.id, { state, updatedAt: now() });
  if (state.status === 'done') {
    const { outcome, failure } = state;
    await db.audit.update(call.id, { outcome, failure, ...(call.decision && { decidedBy: 'user' }) });
  } else if (state.status === 'staged') await db.audit.update(call.id, { outcome: 'waiting' });
}

/** The user's decision, if it was about exactly what the call asks now. */
export function decisionOn(call: Call): Decision | undefined {
  return call.decision?.subject === subjectOf(call) ? call.decision : undefined;
}

export function failed(failure: Failure): Done {
  return { status: 'done', outcome: 'failed', failure, result: { text: `Error: ${failure.message}` } };
}

export function rejected({ reason }: Decision, what: string): Done {
  const text = `The user rejected this. ${what}${reason ? ` Their reason: ${reason}` : ''}`;
  return { status: 'done', outcome: 'rejected', result: { text } };
}

export const STOPPED: Done = {
  status: 'done',
  outcome: 'stopped',
  result: { text: `${STOP} This call had no effect.` },
};

export const OUTCOME_UNKNOWN = failed({
  code: 'outcome_unknown',
  message:
    'Outcome unknown: this call was interrupted, and may or may not have had its effect. Check before repeating it.',
});
