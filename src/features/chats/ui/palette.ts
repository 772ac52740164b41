import { MessagesSquare, SquareSlash } from 'lucide-react';
import { matchPath } from 'react-router';
import { readSince } from '@/core/chat/transcript';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import type { Choice } from '@/kit/picker';
import type { PaletteGroup, PalettePlace } from '@/kit/places';
import { listOf } from '@/kit/slots';
import { isLive } from '@/store/live';
import { runInComposer } from './composer/command-bridge';

export const CHATS: PaletteGroup = {
  heading: 'nav.chats',
  choices: async ({ navigate }) =>
    (await db.chats.orderBy('activeAt').reverse().toArray())
      .filter((chat) => chat.title && !chat.parentId && isLive(chat))
      .map(({ id, title }) => ({
        key: id,
        icon: MessagesSquare,
        label: title,
        run: () => navigate(`/chat/${id}`),
      })),
};

/** They need the composer, so they are offered only while a chat is on screen. */
export function slashCommands({ pathname }: PalettePlace): Choice[] {
  if (!matchPath('/chat/:id', pathname)) return [];
  return listOf('chat.commands').flatMap(({ name, description, choices = [] }) =>
    [`/${name}`, ...choices.map((choice) => `/${name} ${choice}`)].map((line) => ({
      key: `command:${line}`,
      icon: SquareSlash,
      label: line,
      detail: t(description),
      run: () => runInComposer(line),
    })),
  );
}

/** A message on another branch cannot be shown until the chat is on that branch. */
export async function bringIntoView(id: string): Promise<void> {
  const entry = await db.entries.get(id);
  const chat = entry && (await db.chats.get(entry.chatId));
  if (!entry || !chat?.branchPoints?.length) return;
  const [first] = await readSince(db, chat.leafId, ({ depth }) => depth <= entry.depth);
  if (first?.entry.id !== id) await invoke('switch_branch', { chat_id: chat.id, entry_id: id });
}
