import type { Cause } from '@/core/workspace/records';
import type { Db } from '@/store/db';
import type { Call, Chat } from './records';
import { openCalls } from './transcript';

/** The chat and each one above it, by id. A damaged backup can link chats in a ring, which ends where it closes. */
async function lineOf(db: Db, chatId: string): Promise<Map<string, Chat | undefined>> {
  const line = new Map<string, Chat | undefined>();
  for (let id: string | undefined = chatId; id && !line.has(id); id = line.get(id)?.parentId)
    line.set(id, await db.chats.get(id));
  return line;
}

/** The chat that owns the draft, grants, working folder, mode and history which a sub-agent's chat shares. */
export async function rootChatId(db: Db, chatId: string): Promise<string> {
  return [...(await lineOf(db, chatId)).keys()].at(-1) ?? chatId;
}

/** The open calls of every chat that works on the same draft as this one. */
export async function openCallsOnDraft(db: Db, chatId: string): Promise<Call[]> {
  const calls: Call[] = [];
  // Grows as it is walked.
  const family = new Set([await rootChatId(db, chatId)]);
  for (const id of family) {
    calls.push(...(await openCalls(db, id)));
    for (const child of await db.chats.where({ parentId: id }).primaryKeys()) family.add(child);
  }
  return calls;
}

/** The message that a change made now is for. The change is listed, undone and rewound with it. */
export async function currentCause(db: Db, chatId: string, now: number): Promise<Cause> {
  const chat = await db.chats.get(await rootChatId(db, chatId));
  const leaf = chat?.leafId ? await db.entries.get(chat.leafId) : undefined;
  return { turnId: leaf?.turnId ?? null, askedAt: chat?.askedAt ?? leaf?.createdAt ?? now };
}

/** The chat, unless it is gone or in the trash, by itself or with any chat above it. */
export async function liveChat(db: Db, chatId: string): Promise<Chat | undefined> {
  const line = [...(await lineOf(db, chatId)).values()];
  return line.every((chat) => chat?.deletedAt === null) ? line[0] : undefined;
}
