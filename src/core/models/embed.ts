import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { readSettings } from '@/core/operations/settings';
import type { ModelAccess } from './ask';
import { billedIn } from './chat-completions-stream';
import { endpointOf } from './connect';
import { explainModelError } from './errors';
import { sameModel } from './facts';
import { DEVICE_PROVIDER, type ModelRef } from './records';
import { embeddingKey } from './settings';
import { assertWithinCaps, dayOf, isCapped } from './spending';
import { tokensIn } from './tokens';
import { bodyOf, request } from './transport';
import { assertPriced, recordUsage } from './usage';

const answer = z.object({
  data: z.array(z.object({ index: z.number().default(0), embedding: z.array(z.number()).min(1) })),
  usage: z.looseObject({ prompt_tokens: z.number() }).optional().catch(undefined),
});

interface Embedding {
  model: ModelRef;
  texts: string[];
  signal: AbortSignal;
  seconds: number;
  /** The chat that it is for, whose cap it counts towards. */
  chatId?: string;
}

function noEmbeddings({ model }: ModelRef): DeskhandError {
  return new DeskhandError('no_embeddings', `${model} returned no embeddings. Pick an embedding model.`, {
    model,
  });
}

/** A host that says what a chat's request cost need not do so for an embedding. Today's last one tells. */
async function mayBill({ db, now }: ModelAccess, model: ModelRef): Promise<boolean> {
  const today = db.usage.where('at').aboveOrEqual(dayOf(now()));
  return (await today.filter((row) => sameModel(row, model)).last())?.cost !== null;
}

/** A vector of length 1 for each text, from the provider's `/embeddings`. The caps hold as for any call of a model. */
export async function embed(
  access: ModelAccess,
  { model, texts, signal, seconds, chatId }: Embedding,
): Promise<Float32Array[]> {
  const { db, keyring } = access;
  if (model.providerId === DEVICE_PROVIDER) throw noEmbeddings(model);
  const settings = await readSettings(db);
  const price = settings.embeddingPrices[embeddingKey(model)];
  if (isCapped(settings, chatId)) {
    await assertWithinCaps(access, settings, chatId);
    if (price === undefined) await assertPriced(access, model, { mayBill: await mayBill(access, model) });
  }
  const endpoint = await endpointOf(db, keyring, model.providerId);
  const limit = AbortSignal.timeout(seconds * 1000);
  const body = await request(
    endpoint,
    `${endpoint.provider.baseUrl}/embeddings`,
    AbortSignal.any([signal, limit]),
    JSON.stringify({ model: model.model, input: texts }),
  )
    .then(bodyOf)
    .catch((error: unknown) => {
      if (!limit.aborted) throw explainModelError(error, endpoint);
      throw new DeskhandError('embedding_slow', `${model.model} did not answer within ${seconds} s.`, {
        model: model.model,
        seconds,
      });
    });
  const { data, usage } = answer.safeParse(body).data ?? {};
  if (data?.length !== texts.length) throw noEmbeddings(model);
  const inputTokens = usage?.prompt_tokens ?? tokensIn(texts.join(''));
  const billed = price === undefined ? usage && billedIn(usage) : (price * inputTokens) / 1e6;
  const counted = { inputTokens, outputTokens: 0, ...(billed !== undefined && { billed }) };
  await recordUsage(
    access,
    { id: access.newId(), purpose: 'feature', chatId },
    { model, system: '', tools: [], messages: [] },
    { text: '', reasoning: '', calls: [], ending: 'complete', usage: counted },
  );
  return data
    .sort((a, b) => a.index - b.index)
    .map(({ embedding }) => {
      const length = Math.hypot(...embedding) || 1;
      return Float32Array.from(embedding, (value) => value / length);
    });
}
