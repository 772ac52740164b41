import { FileDiff } from 'lucide-react';
import { statusOfChat } from '@/core/chat/chat-status';
import { taskInReview } from '@/features/work/contract';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import type { AgendaItem } from '@/kit/places';
import { linked } from '@/store/live';

/** The drafts that were left for review, unless a task in review stands for them. */
export async function readAgenda(): Promise<AgendaItem[]> {
  const items: AgendaItem[] = [];
  for (const chatId of new Set((await db.drafts.toCollection().primaryKeys()).map(([id]) => id))) {
    const chat = await linked(db.chats, chatId);
    const inReview = await taskInReview(db, chatId);
    if (
      !chat?.title ||
      chat.archived ||
      inReview?.deletedAt === null ||
      (await statusOfChat(db, chatId)) !== 'idle'
    )
      continue;
    items.push({
      to: `/chat/${chatId}`,
      icon: FileDiff,
      title: chat.title,
      why: t('home.draft'),
      waits: true,
    });
  }
  return items;
}
