import { AppWindow, Ellipsis, Eraser, FoldVertical, GitFork } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { act, attempt } from '@/kit/attempt';
import { IconButton } from '@/kit/button';
import { t } from '@/kit/i18n';
import { Menu, MenuItem } from '@/kit/menu';
import { Slot } from '@/kit/slots';
import { forkChat } from './branches';

/** Narrow enough for the list to fold away. The name brings back the same window, if it is still open. */
function openWindow(chatId: string): void {
  open(
    `${location.pathname}#/chat/${chatId}`,
    `deskhand-chat-${chatId}`,
    'popup,width=720,height=860',
  )?.focus();
}

export function ChatMenu({ chatId }: { chatId: string }): ReactElement {
  const navigate = useNavigate();
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label={t('chat.more')} />}>
      <MenuItem icon={AppWindow} label={t('chat.ownWindow')} onClick={() => openWindow(chatId)} />
      <MenuItem
        icon={GitFork}
        label={t('command.fork')}
        onClick={() => attempt(async () => navigate(`/chat/${await forkChat(chatId)}`))}
      />
      <MenuItem
        icon={FoldVertical}
        label={t('chat.compact')}
        onClick={() => act('compact_context', { chat_id: chatId })}
      />
      <MenuItem
        icon={Eraser}
        label={t('chat.clear')}
        onClick={() => act('clear_context', { chat_id: chatId })}
      />
      <Slot of="chat.menu" chatId={chatId} />
    </Menu>
  );
}
