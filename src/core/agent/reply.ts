import { DeskhandError, fromFailure } from '@/base/errors';
import type { Call, PartialReply, Turn } from '@/core/chat/records';
import type { Step } from '@/core/chat/transcript';
import { askModel, type Answer } from '@/core/models/ask';
import { sameModel } from '@/core/models/facts';
import type { ModelRequest, Reply } from '@/core/models/model';
import { tokensOfRequest } from '@/core/models/tokens';
import { tokensOfReply } from '@/core/models/usage';
import type { Runtime } from '@/core/operations/operation';
import { atomically } from '@/store/db';
import type { Store } from '@/store/store';
import { appendEntry, type Placement } from './entries';
import { remember } from './repeats';
import { looksCut } from './window';

const BROADCAST_MS = 40;
const SAVE_MS = 500;

/** Streams the reply to every tab, and saves it as it grows so that a crash keeps it. */
async function stream(
  runtime: Runtime,
  start: PartialReply,
  request: ModelRequest & { turnId: string },
  signal: AbortSignal,
): Promise<Answer> {
  let latest = start;
  let shown = start;
  let saved = start;
  let saving: Promise<unknown> = Promise.resolve();
  const saveFailed = new AbortController();
  const timers = [
    setInterval(() => {
      if (shown !== latest) runtime.broadcast((shown = latest));
    }, BROADCAST_MS),
    setInterval(() => {
      if (saved === latest) return;
      saving = runtime.db.partials.put((saved = latest)).catch((error: unknown) => saveFailed.abort(error));
    }, SAVE_MS),
  ];
  try {
    const reply = await askModel(runtime, {
      ...request,
      purpose: 'chat',
      chatId: start.chatId,
      signal: AbortSignal.any([signal, saveFailed.signal]),
      onProgress: (streamed) => (latest = { ...start, ...streamed }),
    });
    saveFailed.signal.throwIfAborted();
    return reply;
  } finally {
    timers.forEach(clearInterval);
    await saving;
  }
}

function faultOf({ ending, failure, calls, text }: Reply): DeskhandError | null {
  if (calls.length > 0 || ending === 'stopped') return null;
  if (ending === 'cut')
    return failure ? fromFailure(failure) : new DeskhandError('model_cut', 'The answer broke off.');
  if (text.trim() || ending === 'filtered') return null;
  return ending === 'length'
    ? new DeskhandError('model_length', 'The model used its whole output limit before it gave an answer.')
    : new DeskhandError('model_empty', 'The model sent an empty answer.');
}

/** Asks the model for its next step, and stores the reply with its calls before any of them runs. */
export async function takeReply(
  runtime: Runtime,
  { chatId, turn, request }: { chatId: string; turn: Turn; request: ModelRequest },
  signal: AbortSignal,
): Promise<void> {
  const { db } = runtime;
  const entryId = runtime.newId();
  const start = { chatId, entryId, model: request.model, text: '', reasoning: '' };
  const reply = await stream(runtime, start, { ...request, turnId: turn.id }, signal);
  const { text, reasoning, ending, usage, replay, model } = reply;
  const sent = tokensOfRequest(request);
  const counted = usage && !looksCut(usage.inputTokens, sent);
  // The user may have switched models since a fallback took over.
  const standing = sameModel(turn.fallback?.model, request.model) ? turn.fallback?.insteadOf : undefined;
  const insteadOf = standing ?? (sameModel(model, request.model) ? undefined : request.model);
  const measures = {
    contextTokens: counted ? usage.inputTokens + usage.outputTokens : sent + tokensOfReply(reply),
    // A tiny count is a server that counts nothing, or only what it had not cached.
    inputCut: usage && !counted && usage.inputTokens >= 1000,
    insteadOf: sameModel(model, turn.fallback?.model) ? undefined : insteadOf,
  };
  const asked = ending === 'stopped' ? [] : reply.calls;
  const calls = asked.map((call, index): Call => ({
    ...call,
    id: runtime.newId(),
    chatId,
    entryId,
    index,
    cutOff: call.cutOff || ending === 'cut' || (ending !== 'complete' && index === asked.length - 1),
    state: { status: 'pending' },
    updatedAt: runtime.now(),
  }));
  const fault = faultOf(reply);
  const recent = calls.length > 0 ? await remember(turn.recent, calls) : turn.recent;
  const goesOn = calls.length > 0 || fault !== null || ending === 'stopped';

  await atomically(db, async () => {
    if (text || reasoning || calls.length > 0 || ending === 'filtered') {
      const body = { kind: 'assistant', text, reasoning, ending, model, usage, replay, ...measures } as const;
      await appendEntry(runtime, { chatId, turnId: turn.id, id: entryId }, body);
    }
    await db.calls.bulkAdd(calls);
    await db.partials.delete(chatId);
    const next = { id: turn.id, steps: turn.steps + 1, recent, fallback: insteadOf && { model, insteadOf } };
    await db.runs.update(chatId, { turn: goesOn ? next : null });
  });
  if (fault) throw fault;
}

/** A Stop before the model's first word leaves an empty answer, which shows it and can be asked for again. */
export async function markStop(store: Store, placement: Placement, steps: Step[]): Promise<void> {
  const { db } = store;
  const isUnanswered = steps.findLast(({ entry }) => entry.kind !== 'note')?.entry.kind === 'user';
  const model = (await db.chats.get(placement.chatId))?.model;
  if (!isUnanswered || !model) return;
  const body = { kind: 'assistant', text: '', reasoning: '', ending: 'stopped', model } as const;
  await atomically(db, () => appendEntry(store, placement, body));
}

/** Turns the text that a dead runner had saved into an entry. */
export async function keepPartial(store: Store, chatId: string): Promise<void> {
  const { db } = store;
  await atomically(db, async () => {
    const partial = await db.partials.get(chatId);
    if (!partial) return;
    const { entryId: id, model, text, reasoning } = partial;
    const run = await db.runs.get(chatId);
    const ending = run?.interrupt ? 'stopped' : 'cut';
    if (text || reasoning) {
      const placement = { chatId, turnId: run?.turn?.id ?? id, id };
      await appendEntry(store, placement, { kind: 'assistant', text, reasoning, ending, model });
    }
    await db.partials.delete(chatId);
  });
}
