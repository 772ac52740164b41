import { found } from '@/base/errors';
import type { Db } from '@/store/db';
import type { SentRequest } from './records';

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
