import type { Call, Decision } from '@/core/chat/records';
import { subjectOf } from '@/core/chat/transcript';
import { invoke } from '@/kit/engine';

/** Whether the call asks something that the user has not answered yet. */
export function isUndecided(call: Call): boolean {
  const subject = subjectOf(call);
  return subject !== null && call.decision?.subject !== subject;
}

/** Decides on the calls as they are on screen. If one has changed since, its decision does not count. */
export function decide(shown: Call[], verdict: Decision['verdict'], reason?: string): Promise<void> {
  const calls = shown.map((call) => ({ id: call.id, subject: subjectOf(call) ?? '' }));
  return invoke('decide_calls', { calls, verdict, reason });
}
