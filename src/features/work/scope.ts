import { rootChatId } from '@/core/chat/family';
import type { Db } from '@/store/db';
import { linked } from './links';

/** The project that a chat, or the chat that delegated to it, belongs to. */
export async function projectIdOf(db: Db, chatId: string | undefined): Promise<string | null> {
  const chat = chatId ? await db.chats.get(await rootChatId(db, chatId)) : undefined;
  return (await linked(db.projects, chat?.projectId))?.id ?? null;
}

/** The rows that hold for a chat: those of all projects first, then those of its own. */
export async function inScope<Row extends { projectId: string | null }>(
  db: Db,
  chatId: string | undefined,
  rows: Row[],
): Promise<Row[]> {
  const own = await projectIdOf(db, chatId);
  return [
    ...rows.filter(({ projectId }) => projectId === null),
    ...rows.filter(({ projectId }) => own && projectId === own),
  ];
}
