import { MessagesSquare, SquareSlash } from 'lucide-react';
import { matchPath } from 'react-router';
import { db } from '@/kit/db';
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
