import { hasRemedy } from '@/base/error-codes';
import { DeskhandError, needs, toFailure } from '@/base/errors';
import type { Carried, InboxItem } from '@/core/chat/records';
import type { Step } from '@/core/chat/transcript';
import { modelFor } from '@/core/models/ask';
import { readFacts } from '@/core/models/facts';
import type { ModelRef } from '@/core/models/records';
import { tokensOfMessages, tokensOfRequest } from '@/core/models/tokens';
import type { Runtime } from '@/core/operations/operation';
import { readSettings } from '@/core/operations/settings';
import { atomically } from '@/store/db';
import { freshSegment, type SegmentBody } from './briefing';
import { chooseWords, fitText, splitConversation, typedIn } from './carry';
import { buildRequest, carriedMessages } from './context';
import { appendEntry } from './entries';
import { busyWith } from './runs';
import { summarise } from './summary';
import { fullAt, MIN_ROOM } from './window';

/** Shares of the room that the prompt and tools leave, each with its ceiling in tokens. */
const SHARES = {
  recent: [0.25, 20_000],
  newest: [0.4, 40_000],
  words: [0.15, 20_000],
  summary: [0.15, 3000],
} as const;
const MIN_SHARE = 250;
const UNKNOWN_WINDOW = 100_000;

/** Where a chat stands between two steps. */
export interface Place {
  chatId: string;
  turnId: string;
  /** Of the current segment. */
  steps: Step[];
  model: ModelRef;
  signal: AbortSignal;
}

interface Compaction extends Place {
  /** The provider has refused the conversation as too long, whatever the window was thought to be. */
  overflowed?: boolean;
  /** The user asked for it, so the chat can go on without it. */
  byHand?: boolean;
  focus?: string;
}

/** The segment that takes over. Null if there is nothing to compact. */
async function compacted(
  runtime: Runtime,
  { steps, overflowed, byHand, focus = '', ...place }: Compaction,
): Promise<SegmentBody | null> {
  const { db } = runtime;
  const start = steps[0]?.entry;
  if (start?.kind !== 'segment') return null;
  const { contextWindow, vision } = await readFacts(db, place.model);
  const request = buildRequest(steps, place.model);
  // For a model without vision the images are in words by now, and would only be read again.
  const seen = request.messages.map((message) =>
    vision === false && message.role === 'user' ? { ...message, images: undefined } : message,
  );
  const messages = seen.slice(start.carried ? 1 : 0);
  if (messages.length === 0) return null;

  const segment = await freshSegment(runtime, place.chatId, steps);
  const fixed = tokensOfRequest({ ...segment, messages: [] });
  const used = tokensOfMessages(seen);
  const limit = Math.min(
    contextWindow ? fullAt(contextWindow) : Infinity,
    overflowed ? fixed + used * 0.9 : Infinity,
  );
  const room = Math.max(MIN_ROOM, limit - fixed);
  const share = (part: keyof typeof SHARES): number =>
    Math.floor(Math.max(MIN_SHARE, Math.min(room * SHARES[part][0], SHARES[part][1])));
  const { older, recent } = splitConversation(messages, Math.min(share('recent'), used / 3), share('newest'));
  if (overflowed && recent[0]?.role === 'user' && tokensOfMessages(recent) > room) {
    throw new DeskhandError(
      'message_too_long',
      "The message alone is too long for this model's context window.",
    );
  }

  const earlier = start.carried?.summary ?? '';
  const words = chooseWords(
    [...(start.carried?.words ?? []), ...older.map(typedIn).filter(Boolean)],
    share('words'),
  );
  const carried: Carried = {
    summary: fitText(earlier, share('summary')),
    words,
    recent,
    tokensBefore: fixed + used,
  };
  const writer = (await readSettings(db)).roleModels.summary;
  const window = writer ? (await readFacts(db, writer)).contextWindow : Math.max(4000, limit);
  try {
    carried.summary = await busyWith(runtime, place.chatId, 'compacting', () =>
      summarise(runtime, {
        ...place,
        model: writer ?? place.model,
        earlier,
        messages: older,
        focus,
        tokens: share('summary'),
        window: window && Number.isFinite(window) ? window : Math.min(limit, UNKNOWN_WINDOW),
      }),
    );
  } catch (error) {
    // Trimming loses the most, so it is only for a chat that must shrink, and a fault that the user cannot mend.
    if (byHand || !(error instanceof DeskhandError) || hasRemedy(error.code, 'lift', 'settings')) throw error;
    carried.failure = toFailure(error);
  }
  return { ...segment, carried, contextTokens: fixed + tokensOfMessages(carriedMessages(carried)) };
}

/** Starts a segment from a summary of this one. Nothing is deleted, and a Stop leaves all as it was. */
export async function compact(runtime: Runtime, compaction: Compaction): Promise<void> {
  const segment = await compacted(runtime, compaction);
  const { chatId, turnId, signal } = compaction;
  if (segment && !signal.aborted)
    await atomically(runtime.db, () => appendEntry(runtime, { chatId, turnId }, segment));
}

/** Carries out a queued `/clear` or `/compact`. */
export async function runCommand(
  runtime: Runtime,
  item: InboxItem,
  steps: Step[],
  signal: AbortSignal,
): Promise<void> {
  const { db } = runtime;
  const { chatId, command, text: focus } = item;
  const place = { chatId, turnId: item.id, steps, signal };
  const segment =
    command === 'clear'
      ? await freshSegment(runtime, chatId, steps)
      : await compacted(runtime, {
          ...place,
          focus,
          byHand: true,
          model: await modelFor(runtime, { purpose: 'chat', chatId }),
        }).catch(async (error: unknown) => {
          // It waits through a pause. After a failure it must not stand in the way of the next message.
          if (!needs(error, 'lift')) await db.inbox.delete(item.id);
          throw error;
        });
  await atomically(db, async () => {
    // The user may have taken it out of the queue meanwhile.
    if (!(await db.inbox.get(item.id))) return;
    await db.inbox.delete(item.id);
    if (!segment || signal.aborted) return;
    const contextTokens = tokensOfRequest({ ...segment, messages: [] });
    await appendEntry(runtime, { chatId, turnId: item.id }, { contextTokens, ...segment });
  });
}
