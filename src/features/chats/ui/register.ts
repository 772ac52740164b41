import { MessagesSquare } from 'lucide-react';
import type { PageFeature } from '@/kit/slots';
import { watchAttention } from './attention';
import { ChatScreen } from './chat-screen';
import { COMMANDS } from './composer/commands';
import { handBack, prefillNewChat } from './composer/hand-back';
import { showPanel } from './side-panel';

export const chats: PageFeature = {
  lists: {
    screens: [
      {
        rank: 10,
        route: '/chat/:id',
        home: '/chat/new',
        label: 'nav.chats',
        icon: MessagesSquare,
        onPhoneBar: true,
        view: ChatScreen,
      },
    ],
    'chat.commands': COMMANDS,
  },
  actions: {
    'chat.showPanel': showPanel,
    'chat.prefill': prefillNewChat,
    'chat.addToMessage': (chatId, text) =>
      handBack(location.hash.startsWith('#/chat/new') ? 'new' : chatId, text),
  },
  start: watchAttention,
  later: () => import('./later'),
};
