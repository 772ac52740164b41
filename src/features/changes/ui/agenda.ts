import { FileDiff } from 'lucide-react';
import { statusOfChat } from '@/core/chat/chat-status';
import { taskOfChat } from '@/features/work/contract';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import type { AgendaItem } from '@/kit/places';
import { listOf } from '@/kit/slots';
import { linked } from '@/store/live';

/** A task in review stands for its draft, and so does whatever is at work on the task. */
async function hasOwnRow(chatId: string): Promise<boolean> {
  const task = await taskOfChat(db, chatId);
  if (task?.deletedAt !== null) return false;
  const workers = listOf('work.workers').map(({ isAtWork }) => isAtWork(task.id));
  return (await Promise.all(workers)).includes(true) || task.status === 'in_review';
}

/** The drafts that were left for review. */
export async function readAgenda(): Promise<AgendaItem[]> {
  const items: AgendaItem[] = [];
  for (const chatId of new Set((await db.drafts.toCollection().primaryKeys()).map(([id]) => id))) {
    const chat = await linked(db.chats, chatId);
    if (
      !chat?.title ||
      chat.archived ||
      (await hasOwnRow(chatId)) ||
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
