import { readSettings } from '@/core/operations/settings';
import type { Store } from '@/store/store';
import type { Chat } from './records';

/**
 * Changes a chat, and creates it first if need be: a new chat has its id before it has a row, so that a
 * folder, a mode and a message can come in any order. Call it in a transaction.
 */
export async function saveChat({ db, now }: Store, id: string, changes: Partial<Chat> = {}): Promise<Chat> {
  const chat: Chat = {
    ...((await db.chats.get(id)) ?? {
      id,
      title: '',
      leafId: null,
      mode: (await readSettings(db)).defaultMode,
      model: null,
      workingFolderId: null,
      pinned: false,
      archived: false,
      deletedAt: null,
      createdAt: now(),
      activeAt: now(),
    }),
    ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)),
    updatedAt: now(),
  };
  await db.chats.put(chat);
  return chat;
}
