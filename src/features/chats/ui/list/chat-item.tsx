import { clsx } from 'clsx';
import { Archive, ArchiveRestore, Ellipsis, Pencil, Pin, PinOff, Trash } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useMatch, useNavigate } from 'react-router';
import type { Chat } from '@/core/chat/records';
import { act, attempt } from '@/kit/attempt';
import { IconButton } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { Menu, MenuItem, MenuSeparator } from '@/kit/menu';
import { deferred } from '@/kit/slots';
import { StatusDot } from '@/kit/status-dot';
import { showToast } from '@/kit/toasts';
import { useReopened } from '@/kit/typed/use-typed';

const TitleInput = deferred(async () => (await import('./title-input')).TitleInput);

export function ChatItem({ chat }: { chat: Chat }): ReactElement {
  const { id, title, pinned, archived } = chat;
  const [renaming, setRenaming] = useReopened(`${id}:title`);
  const active = useMatch(`/chat/${id}`) !== null;
  const navigate = useNavigate();

  async function remove(): Promise<void> {
    await invoke('delete_chat', { chat_id: id });
    if (active) await navigate('/chat/new');
    const action = { label: t('chats.restore'), run: () => act('restore_chat', { chat_id: id }) };
    showToast({ text: t('chats.deleted', { title }), action });
  }

  if (renaming) return <TitleInput chat={chat} onDone={() => setRenaming(false)} />;
  return (
    <div
      className={clsx(
        'group flex h-8 items-center rounded-md pr-0.5 hover:bg-hover',
        active && 'bg-hover font-medium',
      )}
    >
      <Link
        to={`/chat/${id}`}
        title={title}
        aria-current={active ? 'page' : undefined}
        className="flex h-full min-w-0 flex-1 items-center gap-2 rounded-md px-2"
      >
        <span className="flex-1 truncate">{title}</span>
        <StatusDot chatId={id} />
      </Link>
      <Menu
        trigger={
          <IconButton
            icon={Ellipsis}
            label={t('chats.actions')}
            className="opacity-0 group-hover:opacity-100 focus-visible:opacity-100 data-popup-open:opacity-100 pointer-coarse:opacity-100"
          />
        }
      >
        <MenuItem icon={Pencil} label={t('common.rename')} onClick={() => setRenaming(true)} />
        <MenuItem
          icon={pinned ? PinOff : Pin}
          label={t(pinned ? 'chats.unpin' : 'chats.pin')}
          onClick={() => act('update_chat', { chat_id: id, pinned: !pinned })}
        />
        <MenuItem
          icon={archived ? ArchiveRestore : Archive}
          label={t(archived ? 'chats.unarchive' : 'chats.archive')}
          onClick={() => act('update_chat', { chat_id: id, archived: !archived })}
        />
        <MenuSeparator />
        <MenuItem icon={Trash} label={t('common.delete')} danger onClick={() => attempt(remove)} />
      </Menu>
    </div>
  );
}
