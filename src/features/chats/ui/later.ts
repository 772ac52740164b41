import { MessagesSquare, Paperclip, Wrench } from 'lucide-react';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import type { StringKey } from '@/kit/i18n';
import { deferred, listOf, type Additions } from '@/kit/slots';
import { readAgenda } from './agenda';
import { CHATS, slashCommands } from './palette';
import { RunNotices } from './run-notices';

export const later: Additions = {
  slots: {
    'chat.notices': RunNotices,
    'call.arguments': deferred(async () => (await import('./call-arguments')).Arguments),
  },
  lists: {
    agenda: [{ rank: 10, read: readAgenda }],
    paletteCommands: [{ choices: slashCommands }],
    paletteGroups: [{ ...CHATS, rank: 10 }],
    'search.kinds': [
      { rank: 10, kind: 'chat', label: 'search.kind.chat', icon: MessagesSquare, within: '[data-hit]' },
      { rank: 11, kind: 'attachment', label: 'attachments.label', icon: Paperclip },
      { rank: 12, kind: 'call', label: 'search.kind.call', icon: Wrench },
    ],
    recordKinds: [{ label: 'kind.chat', nameOf: async (stored, id) => (await stored.chats.get(id))?.title }],
    'trash.kinds': [
      {
        kind: 'chat',
        label: 'kind.chat',
        list: async () => (await db.chats.toArray()).filter(({ deletedAt }) => deletedAt !== null),
        restore: (id) => invoke('restore_chat', { chat_id: id }),
      },
    ],
    shortcuts: [
      {
        rank: 10,
        title: 'shortcuts.message',
        keys: () => [
          ['shortcuts.message.send', 'Enter'],
          ['shortcuts.message.newLine', 'Shift+Enter'],
          ['shortcuts.message.steer', 'Mod+Enter'],
          ['shortcuts.message.complete', 'Tab'],
          ['shortcuts.message.leave', 'Esc'],
        ],
      },
      {
        rank: 20,
        title: 'shortcuts.typed',
        keys: () => [
          ['shortcuts.typed.mention', '@'],
          ['shortcuts.typed.shell', '!'],
          ...listOf('chat.commands').map(({ name, description }): [StringKey, string] => [
            description,
            `/${name}`,
          ]),
          ['help.skill', '/…'],
        ],
      },
    ],
  },
};
