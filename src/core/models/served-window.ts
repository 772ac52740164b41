import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import type { Keyring } from '@/core/secrets/vault';
import type { Store } from '@/store/store';
import { endpointOf } from './connect';
import { infoOf, updateModel } from './facts';
import type { Endpoint, ModelRequest } from './model';
import { presetOf } from './presets';
import type { ModelInfo, ModelRef, Provider } from './records';
import { tokensOfRequest } from './tokens';
import { bodyOf, request } from './transport';

const OLLAMA_PORT = '11434';
const LISTING_MS = 5000;
const LOADING_MS = 300_000;

const running = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.number().optional() })),
});

function isOllama(provider: Provider): boolean {
  return presetOf(provider)?.id === 'ollama' || new URL(provider.baseUrl).port === OLLAMA_PORT;
}

/** Ollama decides on a model's window as it loads it, and tells it only in the list of those that are running. */
async function askOllama(
  endpoint: Endpoint,
  model: string,
  signal: AbortSignal,
): Promise<number | undefined> {
  const call = (path: string, ms: number, body?: object): Promise<unknown> =>
    request(
      endpoint,
      `${endpoint.provider.baseUrl.replace(/\/v1$/, '')}/api/${path}`,
      AbortSignal.any([signal, AbortSignal.timeout(ms)]),
      body && JSON.stringify(body),
    ).then(bodyOf);
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
  const find = async (): Promise<{ context_length?: number } | undefined> =>
    running.parse(await call('ps', LISTING_MS)).models.find(({ name }) => names.includes(name.toLowerCase()));
  // With no prompt this only loads the model, as the request that follows would.
  const loaded = (await find()) ?? (await call('generate', LOADING_MS, { model, stream: false }).then(find));
  return loaded?.context_length;
}

/** Reads the window of a server that would cut a longer prompt without a word. Call it before a turn. */
export async function measureWindow(
  { db, keyring, now }: Store & { keyring: Keyring },
  ref: ModelRef,
  signal: AbortSignal,
): Promise<void> {
  const provider = await db.providers.get(ref.providerId);
  if (!provider || !isOllama(provider)) return;
  // If this fails, so will the request that follows, and that names the cause.
  const servedWindow = await endpointOf(db, keyring, provider.id)
    .then((endpoint) => askOllama(endpoint, ref.model, signal))
    .catch(() => undefined);
  if (servedWindow && servedWindow !== infoOf(provider, ref.model).servedWindow)
    await updateModel(db, ref, { servedWindow }, now());
}

/** Gives the error that such a server does not. */
export function assertFitsServer(asked: ModelRequest, { servedWindow }: ModelInfo): void {
  if (!servedWindow || tokensOfRequest(asked) <= servedWindow) return;
  const cause = `Ollama serves this model with ${servedWindow} tokens (OLLAMA_CONTEXT_LENGTH).`;
  throw new DeskhandError('model_overflow', `The chat does not fit in the model's context window. ${cause}`, {
    cause,
  });
}
