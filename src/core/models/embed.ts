import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { readSettings } from '@/core/operations/settings';
import type { ModelAccess } from './ask';
import { endpointOf } from './connect';
import { explainModelError } from './errors';
import { DEVICE_PROVIDER, type ModelRef } from './records';
import { assertWithinCaps } from './spending';
import { tokensIn } from './tokens';
import { bodyOf, request } from './transport';
import { recordUsage } from './usage';

const answer = z.object({
  data: z.array(z.object({ index: z.number().default(0), embedding: z.array(z.number()).min(1) })),
  usage: z.object({ prompt_tokens: z.number() }).optional().catch(undefined),
});

interface Embedding {
  model: ModelRef;
  texts: string[];
  signal: AbortSignal;
  seconds: number;
}

function noEmbeddings({ model }: ModelRef): DeskhandError {
  return new DeskhandError('no_embeddings', `${model} returned no embeddings. Pick an embedding model.`, {
    model,
  });
}

/** A vector of length 1 for each text, from the provider's `/embeddings`. It counts towards the day's cap. */
export async function embed(
  access: ModelAccess,
  { model, texts, signal, seconds }: Embedding,
): Promise<Float32Array[]> {
  const { db, keyring } = access;
  if (model.providerId === DEVICE_PROVIDER) throw noEmbeddings(model);
  await assertWithinCaps(access, await readSettings(db), undefined);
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
  const counted = { inputTokens: usage?.prompt_tokens ?? tokensIn(texts.join('')), outputTokens: 0 };
  await recordUsage(
    access,
    { id: access.newId(), purpose: 'feature' },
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
