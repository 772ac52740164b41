import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { explainModelError } from './errors';
import type { Provider } from './records';
import { request } from './transport';

/** The last step of OpenRouter's PKCE sign-in. What comes back is an ordinary API key. */
export async function exchangeCode(provider: Provider, code: string, verifier: string): Promise<string> {
  const endpoint = { provider, apiKey: '' };
  const body = JSON.stringify({ code, code_verifier: verifier, code_challenge_method: 'S256' });
  try {
    const response = await request(
      endpoint,
      `${provider.baseUrl}/auth/keys`,
      AbortSignal.timeout(30_000),
      body,
    );
    return z.object({ key: z.string().min(1) }).parse(await response.json()).key;
  } catch (error) {
    const { details } = explainModelError(error, endpoint);
    throw new DeskhandError('sign_in_failed', `Signing in failed: ${details?.cause}`, details);
  }
}
