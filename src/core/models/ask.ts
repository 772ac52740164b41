import { hasRemedy, retryOf } from '@/base/error-codes';
import { DeskhandError, hasCode, isPartMissing, partMissing, toFailure } from '@/base/errors';
import { readSettings, type Settings } from '@/core/operations/settings';
import type { Keyring } from '@/core/secrets/vault';
import type { Store } from '@/store/store';
import { noModel } from './connect';
import { readFacts, sameModel, updateModel } from './facts';
import {
  isEmpty,
  type CallModel,
  type Endpoint,
  type Message,
  type Reply,
  type StreamOptions,
} from './model';
import type { Effort, ImageRef, ModelRef, Purpose, ToolSpec } from './records';
import type { Role } from './settings';
import { assertWithinCaps, isCapped } from './spending';
import { assertPriced, recordUsage } from './usage';
import { inSlot, waitToRetry, type Sleep } from './waiting';

/** An operation's `context` is one. */
export interface ModelAccess extends Store {
  /** One bare attempt. Use `askModel`. */
  callModel: CallModel;
  keyring: Keyring;
  sleep: Sleep;
}

export interface Question extends Partial<StreamOptions> {
  purpose: Purpose;
  system: string;
  messages: Message[];
  tools?: ToolSpec[];
  /** Without one: the model set for this purpose, then the chat's, then the default. */
  model?: ModelRef;
  effort?: Effort | null;
  chatId?: string;
  turnId?: string;
  /** In place of the stored provider, to try one before it is saved. */
  endpoint?: Endpoint;
}

export interface Answer extends Reply {
  /** The model that answered, which may be a fallback. */
  model: ModelRef;
}

type Asking = Question & StreamOptions & { model: ModelRef; settings: Settings };

const FIRST_WAIT_MS = 1000;
const LONGEST_BACKOFF_MS = 60_000;
/** A provider that asks for more has a limit which waiting here will not outlast. */
const LONGEST_WAIT_MS = 15 * 60_000;
const RETRIES_BEFORE_FALLBACK = 2;
const STOPPED: Reply = { text: '', reasoning: '', calls: [], ending: 'stopped' };

/** Brings in the images' bytes, or for a model without vision a line in their place. */
async function withImages(
  { db }: Store,
  { messages, chatId = '', model, purpose }: Asking,
): Promise<Message[]> {
  const blind = purpose !== 'test' && (await readFacts(db, model)).vision === false;
  const load = async (image: ImageRef): Promise<ImageRef | undefined> =>
    blind ? undefined : image.data ? image : db.images.get([chatId, image.id]);
  return Promise.all(
    messages.map(async (message) => {
      if (message.role !== 'user' || !message.images) return message;
      const loaded = await Promise.all(message.images.map(load));
      const unseen = message.images.flatMap(({ name }, index) =>
        loaded[index] ? [] : `[An image that you cannot see: ${JSON.stringify(name)}]`,
      );
      return {
        ...message,
        text: [message.text, ...unseen].join('\n'),
        images: loaded.filter((image) => image !== undefined),
      };
    }),
  );
}

/** Keeps what an error says of the model, so that the next request fits. */
async function learnFrom({ db, now }: Store, error: unknown, model: ModelRef): Promise<void> {
  if (hasCode(error, 'model_no_images')) await updateModel(db, model, { vision: false }, now());
  if (hasCode(error, 'model_overflow') && error.details?.window)
    await updateModel(db, model, { contextWindow: Number(error.details.window) }, now());
}

async function attempt(access: ModelAccess, asking: Asking): Promise<Reply> {
  const {
    purpose,
    system,
    tools = [],
    model,
    effort,
    chatId,
    turnId,
    signal,
    onProgress,
    endpoint,
    settings,
  } = asking;
  const request = {
    model,
    system,
    tools,
    effort,
    cacheKey: chatId,
    messages: await withImages(access, asking),
  };
  const reply = await inSlot(access, settings.concurrentCalls, signal, async () => {
    if (purpose !== 'test' && isCapped(settings, chatId)) {
      await assertWithinCaps(access, settings, chatId);
      await assertPriced(access, model);
    }
    const id = access.newId();
    const log = chatId ? { id, chatId, purpose, at: access.now() } : undefined;
    const received = await access.callModel(request, { signal, onProgress, log, endpoint });
    if (received.usage || !isEmpty(received))
      await recordUsage(access, { id, purpose, chatId, turnId }, request, received);
    if (received.learned && !endpoint) await updateModel(access.db, model, received.learned, access.now());
    return received;
  });
  if (!reply || !isEmpty(reply)) return reply ?? STOPPED;
  if (reply.ending === 'cut') throw new DeskhandError('model_cut', 'The answer broke off.');
  if (reply.ending === 'complete') throw new DeskhandError('model_empty', 'The model sent an empty answer.');
  return reply;
}

/** The slot is taken for each attempt, so none is held during a wait. */
async function persist(access: ModelAccess, asking: Asking, retries: number): Promise<Reply> {
  for (let tried = 0; ; tried++) {
    try {
      return await attempt(access, asking);
    } catch (error) {
      if (!asking.endpoint) await learnFrom(access, error, asking.model);
      if (!(error instanceof DeskhandError) || retryOf(error.code) !== 'soon') throw error;
      const stated = Number(error.details?.waitMs);
      if (tried >= retries || stated > LONGEST_WAIT_MS)
        throw stated
          ? new DeskhandError(error.code, error.message, { ...error.details, until: access.now() + stated })
          : error;
      const backoff = Math.min(FIRST_WAIT_MS * 2 ** tried, LONGEST_BACKOFF_MS) * (1 + Math.random() / 4);
      const retry = {
        failure: toFailure(error),
        attempt: tried + 1,
        of: retries,
        until: access.now() + (stated || backoff),
      };
      await waitToRetry(access, asking.chatId, retry, asking.signal);
    }
  }
}

export async function modelFor(
  { db }: Store,
  { model, purpose, chatId }: Pick<Question, 'model' | 'purpose' | 'chatId'>,
): Promise<ModelRef> {
  const settings = await readSettings(db);
  const chat = chatId ? await db.chats.get(chatId) : undefined;
  const chosen = model ?? settings.roleModels[purpose as Role] ?? chat?.model ?? settings.defaultModel;
  if (!chosen) throw noModel();
  return chosen;
}

/**
 * The one way to call a model, for the loop and for features: with retries, fallbacks, the limit on concurrent
 * calls and the spending caps, and recorded in `usage`. Never call it in a transaction.
 */
export async function askModel(access: ModelAccess, question: Question): Promise<Answer> {
  const { purpose, signal = new AbortController().signal, onProgress = () => {} } = question;
  const settings = await readSettings(access.db);
  const first = await modelFor(access, question);
  const once = purpose === 'title' || purpose === 'test';
  const fallbacks =
    once || purpose === 'vision' ? [] : settings.fallbackModels.filter((model) => !sameModel(model, first));
  const models = [first, ...fallbacks];
  let firstError: unknown;
  for (const model of models) {
    const retries = once
      ? 0
      : Math.min(settings.retries, model === models.at(-1) ? Infinity : RETRIES_BEFORE_FALLBACK);
    // The effort was chosen for one model, and another may refuse the field.
    const effort = model === first ? question.effort : null;
    try {
      return {
        ...(await persist(access, { ...question, model, effort, signal, onProgress, settings }, retries)),
        model,
      };
    } catch (error) {
      if (isPartMissing(error)) throw partMissing();
      // Another model is no cure for these.
      if (!(error instanceof DeskhandError) || hasRemedy(error.code, 'lift', 'loop')) throw error;
      firstError ??= error;
    }
  }
  throw firstError;
}
