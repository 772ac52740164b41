import type { Step } from '@/core/chat/transcript';
import { sameModel } from '@/core/models/facts';
import type { ModelRequest } from '@/core/models/model';
import { tokensOfMessages, tokensOfRequest } from '@/core/models/tokens';

/** With less than this for the messages, compacting again gains nothing. */
export const MIN_ROOM = 600;

/** Where compaction starts: at 80% of a small window and 90% of a large one. The rest is for the answer. */
export function fullAt(window: number): number {
  return window - Math.max(window / 10, Math.min(window / 5, 16_000));
}

/** No tokenizer is this far from the estimate, so the server did not count all that it was sent. */
export function looksCut(counted: number, estimated: number): boolean {
  return counted < estimated * 0.4;
}

/** The provider's own count after its latest answer, plus an estimate of what has been added since. */
function tokensInUse(steps: Step[], request: ModelRequest): number {
  const latest = steps.findLast(({ entry }) => entry.kind === 'assistant')?.entry;
  const at = request.messages.findLastIndex(({ role }) => role === 'assistant');
  const answer = request.messages[at];
  const usable =
    latest?.kind === 'assistant' && sameModel(latest.model, request.model) && latest.ending === 'complete';
  if (!usable || !latest.contextTokens || answer?.role !== 'assistant') return tokensOfRequest(request);
  const results = { ...answer, text: '', calls: answer.calls.map((call) => ({ ...call, arguments: '' })) };
  return latest.contextTokens + tokensOfMessages([results, ...request.messages.slice(at + 1)]);
}

/** Never for a window of unknown size: only the provider's overflow error can tell then. */
export function isNearlyFull(steps: Step[], request: ModelRequest, window: number | undefined): boolean {
  if (!window || steps.length < 2 || request.messages.length < 2) return false;
  const fixed = tokensOfRequest({ ...request, messages: [] });
  return tokensInUse(steps, request) > Math.max(fullAt(window), fixed + MIN_ROOM);
}
