import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { localNetworkDenial } from '@/base/local-network';
import { explainModelError } from './errors';
import { definedOnly } from './facts';
import type { Endpoint } from './model';
import { presetOf } from './presets';
import { EFFORTS, type Effort, type ModelInfo, type Prices, type Provider } from './records';
import { bodyOf, request } from './transport';

const TIMEOUT_MS = 20_000;

/** A field of another shape counts as absent. It never spoils the list. */
const maybe = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> =>
  schema.optional().catch(undefined);
const size = maybe(z.int().positive());
const flag = maybe(z.boolean());
const supported = maybe(z.object({ supported: z.boolean() }));
const price = maybe(z.string().min(1).transform(Number).pipe(z.number().nonnegative()));

/** The fields in which providers state limits, vision and prices. */
const listed = z.object({
  id: z.string().min(1),
  context_length: size,
  context_window: size,
  max_context_length: size,
  max_input_tokens: size,
  max_model_len: size,
  // Not `n_ctx_train`: the server may serve far less than the model was trained on.
  meta: maybe(z.object({ n_ctx: size })),
  max_tokens: size,
  max_completion_tokens: size,
  top_provider: maybe(z.object({ max_completion_tokens: size })),
  supports_image_in: flag,
  architecture: maybe(z.object({ input_modalities: z.array(z.string()) })),
  capabilities: maybe(
    z.object({
      vision: flag,
      image_input: supported,
      thinking: maybe(
        z.object({ types: z.object({ adaptive: supported, enabled: supported, disabled: supported }) }),
      ),
      effort: maybe(z.record(z.string(), supported)),
    }),
  ),
  supported_parameters: maybe(z.array(z.string())),
  reasoning: maybe(z.object({ mandatory: flag, supported_efforts: maybe(z.array(z.string())) })),
  pricing: maybe(
    z.object({ prompt: price, completion: price, input_cache_read: price, input_cache_write: price }),
  ),
});

type Listed = z.output<typeof listed>;

function pricesOf({ pricing }: Listed): Prices | undefined {
  if (pricing?.prompt === undefined || pricing.completion === undefined) return undefined;
  const perMillion = (each: number): number => Number((each * 1e6).toPrecision(8));
  const { prompt, completion, input_cache_read: read, input_cache_write: write } = pricing;
  return {
    input: perMillion(prompt),
    output: perMillion(completion),
    cacheRead: read && perMillion(read),
    cacheWrite: write && perMillion(write),
  };
}

function effortsIn({
  capabilities: can,
  reasoning,
  supported_parameters: parameters,
}: Listed): Effort[] | undefined {
  const types = can?.thinking?.types;
  if (types?.adaptive?.supported && can?.effort)
    return EFFORTS.filter((effort) =>
      effort === 'none' ? types.disabled?.supported !== false : can.effort?.[effort]?.supported,
    );
  if (reasoning) {
    const { mandatory, supported_efforts: levels = ['low', 'medium', 'high'] } = reasoning;
    return EFFORTS.filter((effort) => (effort === 'none' ? !mandatory : levels.includes(effort)));
  }
  return parameters && !parameters.some((name) => name.includes('reasoning')) ? [] : undefined;
}

function infoFrom(model: Listed): ModelInfo {
  const { capabilities: can } = model;
  const thinking = can?.thinking?.types;
  const facts = definedOnly({
    contextWindow:
      model.context_length ??
      model.context_window ??
      model.max_context_length ??
      model.max_input_tokens ??
      model.max_model_len ??
      model.meta?.n_ctx,
    maxOutput: model.max_tokens ?? model.max_completion_tokens ?? model.top_provider?.max_completion_tokens,
    vision:
      model.supports_image_in ??
      can?.vision ??
      can?.image_input?.supported ??
      model.architecture?.input_modalities.includes('image'),
    prices: pricesOf(model),
    efforts: effortsIn(model),
    thinksByBudget: (thinking?.enabled?.supported && !thinking.adaptive?.supported) || undefined,
  });
  return { ...facts, id: model.id };
}

/** Adds what the price package knows. It is asked only about a preset's own models. */
export async function withPackaged(provider: Provider, models: ModelInfo[]): Promise<ModelInfo[]> {
  const priceId = presetOf(provider)?.priceId;
  if (!priceId) return models;
  const { packagedFacts } = await import('./prices');
  return models.map((model) => ({
    ...model,
    ...definedOnly({ packaged: packagedFacts(priceId, model.id) }),
  }));
}

export async function fetchModels(endpoint: Endpoint): Promise<ModelInfo[]> {
  const { provider } = endpoint;
  const preset = presetOf(provider)?.id;
  const url = `${provider.baseUrl}/models${preset === 'anthropic' ? '?limit=1000' : ''}`;
  const body = await request(endpoint, url, AbortSignal.timeout(TIMEOUT_MS))
    .then(bodyOf)
    .catch(async (error: unknown) => {
      const explained = explainModelError(error, endpoint);
      if (explained.code === 'model_unreachable')
        throw (await localNetworkDenial(provider.baseUrl)) ?? explained;
      if (explained.code !== 'model_not_found') throw explained;
    });
  const rows = Array.isArray(body) ? body : (body as { data?: unknown } | undefined)?.data;
  if (!Array.isArray(rows))
    throw new DeskhandError('no_model_list', "This server lists no models. Type the model's name.");
  const models = rows.flatMap((row) => listed.safeParse(row).data ?? []).map(infoFrom);
  // Gemini lists "models/x", and is asked for "x".
  if (preset === 'gemini') for (const model of models) model.id = model.id.replace(/^models\//, '');
  const unique = [...new Map(models.map((model) => [model.id, model])).values()];
  return withPackaged(
    provider,
    unique.sort((a, b) => a.id.localeCompare(b.id)),
  );
}
