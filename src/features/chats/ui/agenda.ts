import { Bot, MessagesSquare } from 'lucide-react';
import { statusOfChat } from '@/core/chat/chat-status';
import { liveChat } from '@/core/chat/family';
import type { Chat } from '@/core/chat/records';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import type { AgendaItem } from '@/kit/places';

/**
 * A sub-agent counts only while the call that started it, whose id its chat has, waits for it. If no call started it,
 * whatever did reports that it has broken off.
 */
async function isCurrent(chat: Chat): Promise<boolean> {
  if (!chat.parentId) return !chat.archived;
  const call = await db.calls.get(chat.id);
  return call !== undefined && call.state.status !== 'done';
}

export async function readAgenda(): Promise<AgendaItem[]> {
  const items: AgendaItem[] = [];
  for (const { chatId, state } of await db.runs
    .where('state.status')
    .anyOf('running', 'waiting', 'paused', 'failed')
    .toArray()) {
    const chat = await liveChat(db, chatId);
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
