import { LRUCache } from 'lru-cache';
import type { Db } from '@/store/db';
import type { SentRequest } from './records';

const REMEMBERED_CHATS = 8;

interface Logged {
  id: string;
  body: string;
}

export type RequestLog = (
  request: Omit<SentRequest, 'baseId' | 'shared' | 'rest'>,
  body: string,
) => Promise<void>;

/** Each request of a chat extends the one before it, so storing only what differs keeps the log linear in size. */
export function createRequestLog(db: Db): RequestLog {
  const latest = new LRUCache<string, Logged & { base?: Logged }>({ max: REMEMBERED_CHATS });
  return async (request, body) => {
    const thread = `${request.chatId}:${request.purpose}`;
    const last = latest.get(thread);
    // A request that is mended and sent again replaces itself.
    const base = last?.id === request.id ? last.base : last && { id: last.id, body: last.body };
    let shared = 0;
    if (base)
      while (shared < body.length && body.charCodeAt(shared) === base.body.charCodeAt(shared)) shared++;
    await db.requests.put({
      ...request,
      baseId: base && shared > 0 ? base.id : null,
      shared,
      rest: body.slice(shared),
    });
    latest.set(thread, { id: request.id, body, base });
  };
}
