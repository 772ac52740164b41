import { Bot, MessagesSquare } from 'lucide-react';
import { statusOfChat } from '@/core/chat/chat-status';
import type { Chat } from '@/core/chat/records';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import type { AgendaItem } from '@/kit/places';
import { linked } from '@/store/live';

/** A sub-agent counts only while the call that started it, whose id its chat has, waits for it. */
async function isCurrent(chat: Chat): Promise<boolean> {
  return chat.parentId ? (await db.calls.get(chat.id))?.state.status !== 'done' : !chat.archived;
}

export async function readAgenda(): Promise<AgendaItem[]> {
  const items: AgendaItem[] = [];
  for (const { chatId, state } of await db.runs
    .where('state.status')
    .anyOf('running', 'waiting', 'paused', 'failed')
    .toArray()) {
    const chat = await linked(db.chats, chatId);
    // A parent that waits only for its sub-agent is listed as that sub-agent.
    if (!chat || state.status === 'idle' || state.status !== (await statusOfChat(db, chatId))) continue;
    if (state.status !== 'running' && state.status !== 'waiting' && !(await isCurrent(chat))) continue;
    const icon = chat.parentId ? Bot : MessagesSquare;
    items.push({
      to: `/chat/${chatId}`,
      icon,
      title: chat.title,
      why: t(`chats.status.${state.status}`),
      waits: state.status !== 'running',
    });
  }
  return items;
}
