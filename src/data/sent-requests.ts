import type { Db } from './db';
import { found } from './errors';
import type { SentRequest } from './model-records';

/** The body exactly as it was sent. */
export async function readSentBody(db: Db, id: string): Promise<string> {
  const parts: string[] = [];
  for (let next: string | null = id, missing = Infinity; next !== null && missing > 0;) {
    const { baseId, shared, rest }: SentRequest = found(await db.requests.get(next), 'request');
    if (shared < missing) parts.unshift(rest.slice(0, missing - shared));
    missing = Math.min(missing, shared);
    next = baseId;
  }
  return parts.join('');
}
