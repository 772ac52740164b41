import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import type { Endpoint } from '@/core/models/model';
import { FORMATS } from '@/core/models/records';
import type { Context } from '@/core/operations/operation';
import { readSecret } from '@/core/secrets/vault';

export const providerInput = z.object({
  id: z.string().optional(),
  name: z.string().trim().max(100).default(''),
  preset: z.string().max(50).optional(),
  format: z.enum(FORMATS).optional(),
  base_url: z.string().trim().max(2000),
  api_key: z.string().max(8000).optional().describe('Leave it out to keep the stored one'),
});

export type ProviderInput = z.output<typeof providerInput>;

/** Takes an address as people paste it: with a final slash, or with the endpoint's own path. */
function cleanBaseUrl(written: string): URL {
  if (/[{}]/.test(written))
    throw new DeskhandError('unfilled_url', 'Replace the part in braces with your own.');
  const url = URL.canParse(written) ? new URL(written) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new DeskhandError(
      'bad_url',
      'The base URL must start with http:// or https://, and hold no login or query.',
    );
  }
  url.pathname = url.pathname.replace(/(\/chat\/completions|\/responses|\/messages)?\/*$/, '');
  url.hash = '';
  return url;
}

/** Keys are copied from web pages, often with invisible characters that no header may hold. */
function cleanKey(written: string): string {
  const key = written
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/^Bearer\s+/i, '');
  if (/^[\x21-\x7e]*$/.test(key)) return key;
  throw new DeskhandError(
    'bad_key',
    'The API key has a space or a character that no key has. Copy it again.',
  );
}

/** The provider that a form describes, over what is stored of it. `key` is absent if the stored one stays. */
export async function providerFrom(
  input: ProviderInput,
  { db, now, newId }: Context,
): Promise<Pick<Endpoint, 'provider'> & { key?: string }> {
  const { presetOf } = await import('@/core/models/presets');
  const id = input.id ?? newId();
  const url = cleanBaseUrl(input.base_url);
  const earlier = await db.providers.get(id);
  const presetId = input.preset ?? earlier?.preset;
  const preset = presetOf({ preset: presetId, baseUrl: url.href });
  const format = input.format ?? earlier?.format ?? preset?.format ?? 'chat-completions';
  // This format's base URL is commonly given without the version.
  if (format === 'anthropic' && !/\/v\d+$/.test(url.pathname))
    url.pathname = `${url.pathname.replace(/\/$/, '')}/v1`;
  const baseUrl = url.href.replace(/\/$/, '');
  const provider = {
    id,
    name: input.name || (preset?.name ?? url.host),
    preset: presetId,
    format,
    baseUrl,
    models: earlier?.models ?? [],
    list: earlier?.baseUrl === baseUrl ? earlier.list : undefined,
    updatedAt: now(),
  };
  if (input.api_key !== undefined) return { provider, key: cleanKey(input.api_key) };
  // A stored key is never sent to a host other than the one that it was entered for.
  return earlier && new URL(earlier.baseUrl).origin === url.origin ? { provider } : { provider, key: '' };
}

export async function endpointFrom(input: ProviderInput, context: Context<'keys'>): Promise<Endpoint> {
  const { provider, key } = await providerFrom(input, context);
  return { provider, apiKey: key ?? (await readSecret(context.db, context.keyring, provider.id)) };
}
