import { liveChat } from '@/core/chat/family';
import type { Searchable } from '@/features/search/contract';
import type { RowOf } from '@/store/table';

export const commentText: Searchable<RowOf<'lineComments'>> = {
  kind: 'chat',
  table: 'lineComments',
  textOf: ({ path, line, text }) => `${path}:${line}\n${text}`,
  shownOf: () => '',
  timeOf: ({ updatedAt }) => updatedAt,
  async describe(db, { chatId, path }) {
    const chat = await liveChat(db, chatId);
    return chat ? { title: chat.title || path, route: `/chat/${chatId}` } : null;
  },
};
