import type { Cause } from '@/core/workspace/records';
import type { Db } from '@/store/db';
import type { Chat } from './records';
import type { Call } from './records';
import { openCalls } from './transcript';

/** The chat that owns the draft, grants, working folder, mode and history which a sub-agent's chat shares. */
export async function rootChatId(db: Db, chatId: string): Promise<string> {
  const parentId = (await db.chats.get(chatId))?.parentId;
  return parentId ? rootChatId(db, parentId) : chatId;
}

/** The open calls of every chat that works on the same draft as this one. */
export async function openCallsOnDraft(db: Db, chatId: string): Promise<Call[]> {
  const calls: Call[] = [];
  // Grows as it is walked.
  const family = [await rootChatId(db, chatId)];
  for (const id of family) {
    calls.push(...(await openCalls(db, id)));
    family.push(...(await db.chats.where({ parentId: id }).primaryKeys()));
  }
  return calls;
}

/** The message that a change made now is for. The change is listed, undone and rewound with it. */
export async function currentCause(db: Db, chatId: string, now: number): Promise<Cause> {
  const chat = await db.chats.get(await rootChatId(db, chatId));
  const leaf = chat?.leafId ? await db.entries.get(chat.leafId) : undefined;
  return { turnId: leaf?.turnId ?? null, askedAt: chat?.askedAt ?? leaf?.createdAt ?? now };
}

/** The chat, unless it is gone or in the trash, by itself or with the chat that delegated to it. */
export async function liveChat(db: Db, chatId: string): Promise<Chat | undefined> {
  const chat = await db.chats.get(chatId);
  const root = chat?.parentId ? await db.chats.get(chat.parentId) : chat;
  return root?.deletedAt === null ? chat : undefined;
}
