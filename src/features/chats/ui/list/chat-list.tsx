import { ChevronRight, SquarePen } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import { VList } from 'virtua';
import type { Chat } from '@/core/chat/records';
import { buttonClass } from '@/kit/button';
import { t } from '@/kit/i18n';
import { Slot } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { ChatItem } from './chat-item';
import { useListedChats } from './use-listed-chats';

type Row = Chat | 'pinned' | 'recent' | 'archived';

function rowsOf(chats: Chat[], showArchived: boolean): Row[] {
  const pinned = chats.filter((chat) => chat.pinned && !chat.archived);
  const recent = chats.filter((chat) => !chat.pinned && !chat.archived);
  const archived = chats.filter((chat) => chat.archived);
  const rows: Row[] = pinned.length > 0 ? ['pinned', ...pinned] : [];
  if (recent.length > 0) rows.push('recent');
  return rows.concat(recent, archived.length > 0 ? ['archived'] : [], showArchived ? archived : []);
}

export function ChatList(): ReactElement {
  const [showArchived, setShowArchived] = useState(false);
  const chats = useListedChats();
  const heading = 'flex items-center gap-1 px-2 pt-3 pb-1 text-xs font-medium text-muted';

  function renderRow(row: Row): ReactElement {
    if (typeof row !== 'string') return <ChatItem key={row.id} chat={row} />;
    if (row !== 'archived') {
      return (
        <h2 key={row} className={heading}>
          {t(`chats.${row}`)}
        </h2>
      );
    }
    return (
      <button
        key={row}
        className={heading}
        aria-expanded={showArchived}
        onClick={() => setShowArchived(!showArchived)}
      >
        {t('chats.archived')}
        <ChevronRight className={showArchived ? 'size-3 rotate-90' : 'size-3'} />
      </button>
    );
  }

  return (
    <>
      <div className="grid h-12 shrink-0 items-center px-2">
        <Link to="/chat/new" className={buttonClass()}>
          <SquarePen />
          {t('chats.new')}
        </Link>
      </div>
      {!chats && <Loading />}
      {chats?.length === 0 && <p className="p-4 text-center text-muted">{t('chats.none')}</p>}
      {chats && (
        <VList data={rowsOf(chats, showArchived)} className="min-h-0 flex-1 px-2">
          {renderRow}
        </VList>
      )}
      {Boolean(chats?.length) && <Slot of="chat.listFooter" />}
    </>
  );
}
