import { found } from '@/base/errors';
import type { Entry, EntryBody } from '@/core/chat/records';
import type { Store } from '@/store/store';

export interface Placement {
  chatId: string;
  turnId: string;
  id?: string;
}

/** Adds an entry below the chat's leaf. Call it in a transaction. */
export async function appendEntry(
  store: Store,
  { chatId, turnId, id }: Placement,
  body: EntryBody,
): Promise<Entry> {
  const { db, now } = store;
  const { leafId } = found(await db.chats.get(chatId), 'chat');
  const parent = leafId === null ? undefined : await db.entries.get(leafId);
  const entry: Entry = {
    ...body,
    id: id ?? store.newId(),
    chatId,
    // The leaf can be missing while a mirror is still arriving. This then starts a branch of its own.
    parentId: parent?.id ?? null,
    depth: parent ? parent.depth + 1 : 0,
    turnId,
    createdAt: now(),
  };
  await db.entries.add(entry);
  await db.chats.update(chatId, {
    leafId: entry.id,
    updatedAt: now(),
    ...(body.kind === 'user' && { askedAt: entry.createdAt }),
  });
  return entry;
}
