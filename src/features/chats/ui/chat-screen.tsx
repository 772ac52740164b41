import { useLiveQuery } from 'dexie-react-hooks';
import { MessageSquareOff } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { Link, Navigate, useLocation, useNavigate, useParams, useSearchParams } from 'react-router';
import { act } from '@/kit/attempt';
import { Button, buttonClass } from '@/kit/button';
import { ownerRouteOf } from '@/kit/chat-owner';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { DockedList, ScreenHeader } from '@/kit/layout';
import { Slot, withLaterAdditions } from '@/kit/slots';
import { EmptyState, Loading, Pane } from '@/kit/states';
import { useModule } from '@/kit/use-module';
import { ChatMenu } from './chat-menu';
import { Composer } from './composer/composer';
import { DropZone } from './drop-zone';
import { ChatList } from './list/chat-list';
import { renewChatId, useNewChat } from './new-chat';
import { RunNotices } from './run-notices';
import { PanelButton, SidePanel, usePanelCover } from './side-panel';
import { Welcome } from './welcome/welcome';

/** An empty chat needs no Markdown and no diffs. They load while the first message is typed. */
const loadTranscript = (): Promise<typeof import('./transcript')> =>
  withLaterAdditions(import('./transcript'));

function ChatView({ chatId, isNew }: { chatId: string; isNew: boolean }): ReactElement {
  const navigate = useNavigate();
  const at = useSearchParams()[0].get('at');
  const visit = useLocation().key;
  const chat = useLiveQuery(async () => (await db.chats.get(chatId)) ?? null, [chatId]);
  const [typing, setTyping] = useState(false);
  const Transcript = useModule(loadTranscript, typing || Boolean(chat?.title))?.Transcript;

  const owner = useLiveQuery(
    async () => (chat && !chat.title ? ownerRouteOf(chatId) : undefined),
    [chat, chatId],
  );
  if (owner) return <Navigate to={owner} replace />;

  function onSent(): void {
    // The message goes to the end of the branch in use, which may not be in view.
    if (at && location.hash.endsWith(at)) void navigate(`/chat/${chatId}`, { replace: true });
    if (!isNew) return;
    // The address must change first. The next chat's field would otherwise show for a moment, and take what is typed.
    if (location.hash === '#/chat/new') flushSync(() => void navigate(`/chat/${chatId}`, { replace: true }));
    renewChatId();
  }

  if (!isNew && (chat === null || chat?.deletedAt)) {
    return (
      <main className="flex flex-1 flex-col">
        <ScreenHeader hasList title={chat?.title ?? t('nav.chats')} />
        <EmptyState
          icon={MessageSquareOff}
          title={t(chat ? 'chat.isDeleted' : 'chat.missing')}
          text={t('chat.missingHint')}
        >
          {!chat && (
            <Link to="/chat/new" className={buttonClass()}>
              {t('chat.startNew')}
            </Link>
          )}
          {chat && (
            <Button onClick={() => act('restore_chat', { chat_id: chatId })}>{t('chats.restore')}</Button>
          )}
        </EmptyState>
      </main>
    );
  }
  return (
    <>
      <DropZone chatId={chatId}>
        <ScreenHeader hasList title={chat?.title || t('chats.new')}>
          <Slot of="chat.links" chatId={chatId} />
          <PanelButton chatId={chatId} />
          {chat?.title && <Slot of="chat.buttons" chatId={chatId} />}
          {chat?.title && <ChatMenu chatId={chatId} />}
        </ScreenHeader>
        <Pane>
          {chat?.title && Transcript ? (
            <Transcript key={at && visit} chatId={chatId} at={at} />
          ) : chat === undefined || chat?.title ? (
            <Loading />
          ) : (
            <Welcome chatId={chatId} />
          )}
        </Pane>
        <div
          className="mx-auto w-full max-w-3xl space-y-2 px-3 pb-3 md:px-5 md:pb-4"
          onInput={() => setTyping(true)}
        >
          <Pane>
            <Slot of="chat.aboveComposer" chatId={chatId} />
            <RunNotices chatId={chatId} />
            <Composer chatId={chatId} chat={chat ?? null} onSent={onSent} />
          </Pane>
        </div>
      </DropZone>
      <SidePanel chatId={chatId} />
    </>
  );
}

export function ChatScreen(): ReactElement {
  const { id = 'new' } = useParams();
  const newId = useNewChat((chat) => chat.id);
  const isNew = id === 'new';
  useEffect(() => {
    // A duplicated tab starts with the same id, and the other tab may have used it.
    if (isNew) void db.chats.get(newId).then((chat) => chat?.title && renewChatId());
  }, [isNew, newId]);
  const chatId = isNew ? newId : id;
  const { cover } = usePanelCover();
  return (
    // What the side panel covers must be out of the keyboard's reach too.
    <div className={`contents ${cover ? { always: 'invisible', narrow: 'max-lg:invisible' }[cover] : ''}`}>
      <DockedList label={t('nav.chats')}>
        <ChatList />
      </DockedList>
      <Pane resetKey={chatId}>
        <ChatView key={chatId} chatId={chatId} isNew={isNew} />
      </Pane>
    </div>
  );
}
