import { createHash } from 'node:crypto';

/** Random-looking letters and digits. Tokens are built at run time, so that no scanner finds one in the source. */
export function noise(seed: string, length: number) {
  const digest = createHash('shake256', { outputLength: length * 2 })
    .update(seed)
    .digest('base64');
  return digest.replace(/[^A-Za-z\d]/g, '').slice(0, length);
}

export const githubToken = (seed = '') => ['ghp', noise(seed, 36)].join('_');

export const PLACEHOLDER = /HIDDEN_SECRET_[\da-f]{12}/;
