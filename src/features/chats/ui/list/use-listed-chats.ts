import { useEffect, useState } from 'react';
import { useErrorBoundary } from 'react-error-boundary';
import type { Chat } from '@/core/chat/records';
import { db } from '@/kit/db';
import { watchRows, type RowSet } from '@/kit/watch-rows';

const LISTED: RowSet<Chat> = {
  table: db.chats,
  readAll: () => db.chats.toArray(),
  belongs: (chat) => chat.title !== '' && chat.deletedAt === null && !chat.parentId,
  order: (a, b) => b.activeAt - a.activeAt || (a.id < b.id ? 1 : -1),
};

/** The last active first. Each step of a run writes its chat, which must not read all the others again. */
export function useListedChats(): Chat[] | undefined {
  const [chats, setChats] = useState<Chat[]>();
  const { showBoundary } = useErrorBoundary();
  useEffect(() => watchRows(LISTED, setChats, showBoundary), [showBoundary]);
  return chats;
}
