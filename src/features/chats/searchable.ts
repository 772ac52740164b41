import type { Entry } from '@/core/chat/records';
import type { Searchable } from '@/features/search/contract';

export const chatText: Searchable<Entry> = {
  kind: 'chat',
  table: 'entries',
  textOf: (entry) => (entry.kind === 'user' || entry.kind === 'assistant' ? entry.text : ''),
  timeOf: ({ createdAt }) => createdAt,
  async describe(db, { chatId, id }) {
    const owner = await db.chats.get(chatId);
    const root = owner?.parentId ? await db.chats.get(owner.parentId) : owner;
    return owner && root?.deletedAt === null
      ? { title: owner.title, route: `/chat/${chatId}?at=${id}` }
      : null;
  },
};
