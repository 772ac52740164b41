import { useLiveQuery } from 'dexie-react-hooks';
import { ArrowUp, Square } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { useMatch, useNavigate } from 'react-router';
import { rootChatId } from '@/core/chat/family';
import type { Chat } from '@/core/chat/records';
import type { Popup } from '@/features/chats/contract';
import { act, attempt } from '@/kit/attempt';
import { IconButton } from '@/kit/button';
import { db, useSettings } from '@/kit/db';
import { withEncodings } from '@/kit/encodings';
import { invoke } from '@/kit/engine';
import { useArrivals } from '@/kit/folders/working-folder';
import { t } from '@/kit/i18n';
import type { OpenState } from '@/kit/menu';
import { deferred, Slot } from '@/kit/slots';
import { readUnsent, useUnsent } from '@/kit/typed/use-unsent';
import { unsentImageIds, useAttaching } from './attach';
import { unsentAttachmentIds, UnsentAttachments } from './attachments';
import { composerOnScreen, useLendCommands } from './command-bridge';
import { parseCommand, startNamedCommand } from './commands';
import { handBack, messageKey } from './hand-back';
import { AttachButton, UnsentImages } from './images';
import { MessageBox } from './message-box';
import { ModeMenu } from './mode-menu';
import { ModelMenu } from './model-menu';
import { UsageMeter } from './usage-meter';

const ModelPicker = deferred(async () => (await import('@/kit/models/model-picker')).ModelPicker);

interface ComposerProps {
  chatId: string;
  /** Null until a new chat has a row. */
  chat: Chat | null;
  onSent: () => void;
}

export function Composer({ chatId, chat, onSent }: ComposerProps): ReactElement {
  const navigate = useNavigate();
  const settings = useSettings();
  const status = useLiveQuery(async () => (await db.runs.get(chatId))?.state.status, [chatId]);
  const field = useMatch('/chat/new') ? 'new' : chatId;
  // The text moves along when a new chat gets its own address.
  const unsent = useUnsent(messageKey(field), { moves: true });
  const [popup, setPopup] = useState<Popup | null>(null);
  const queue = useRef(Promise.resolve());
  const successor = useRef<typeof handle>(undefined);
  const [modelQuery, searchModels] = useState<string | null>(null);
  const imageIds = useLiveQuery(() => unsentImageIds(chatId), [chatId]) ?? [];
  const fileIds = useLiveQuery(() => unsentAttachmentIds(chatId), [chatId]) ?? [];
  const parent = useLiveQuery(
    async () => (chat?.parentId ? db.chats.get(await rootChatId(db, chatId)) : undefined),
    [chatId, chat?.parentId],
  );
  const model = chat?.model ?? settings?.defaultModel ?? null;
  const isEmpty = !unsent.text.trim() && imageIds.length + fileIds.length === 0;
  const openChat = (id: string): void => flushSync(() => void navigate(`/chat/${id}`));
  const context = { chatId, openChat, open: setPopup, searchModels };
  useLendCommands({ ...context, handle });

  /** What was typed or sent while a command was opening another chat is meant for that chat. */
  function goOnIn(id: string): void {
    const typedSince = readUnsent(messageKey(field));
    unsent.setText('');
    handBack(id, typedSince);
    openChat(id);
    successor.current = composerOnScreen()?.handle;
  }

  async function handle(text: string, steer: boolean): Promise<void> {
    const parsed = (await startNamedCommand(chatId, text)) ? null : parseCommand(text);
    if (parsed) {
      const { command, argument } = parsed;
      if (argument && !command.usesText && !command.choices) handBack(field, argument);
      await command.run(argument, { ...context, openChat: goOnIn });
      return;
    }
    await useArrivals.getState()[chatId];
    await useAttaching.getState()[chatId];
    const images = await unsentImageIds(chatId);
    const files = await unsentAttachmentIds(chatId);
    if (!text.trim() && images.length + files.length === 0) return;
    const command = /^!(?![![])\s*(\S.*)/s.exec(text.trim())?.[1];
    if (command) {
      await invoke('run_by_hand', { chat_id: chatId, command });
      return onSent();
    }
    const takenBy = await withEncodings((encodings) =>
      invoke('send_message', {
        chat_id: chatId,
        text,
        image_ids: images,
        attachment_ids: files,
        steer,
        encodings,
      }),
    );
    onSent();
    if (takenBy && takenBy !== chatId && location.hash.includes(chatId)) goOnIn(takenBy);
  }

  function submit(steer = false): void {
    const taken = unsent.take();
    // In order: a message must not overtake the /mode typed before it.
    queue.current = queue.current.then(() =>
      attempt(() => taken.until((successor.current ?? handle)(taken.text, steer))),
    );
  }

  const stateOf = (name: Popup): OpenState => ({
    open: popup === name,
    onOpenChange: (open) => setPopup((current) => (open ? name : current === name ? null : current)),
  });

  return (
    <div className="@container rounded-xl border bg-raised shadow-xs has-[textarea:focus]:border-accent/60">
      <UnsentImages chatId={chatId} ids={imageIds} />
      <UnsentAttachments chatId={chatId} ids={fileIds} />
      <MessageBox chatId={chatId} text={unsent.text} onChange={unsent.setText} onSubmit={submit} />
      <div className="flex gap-0.5 p-1.5 @max-xl:flex-col">
        <div className="flex min-w-0 flex-1 gap-0.5">
          <Slot of="chat.composerMenus" chatId={chatId} />
          {settings && (
            <ModeMenu
              chatId={chatId}
              mode={(parent ?? chat)?.mode ?? settings.defaultMode}
              {...stateOf('mode')}
            />
          )}
          {settings && (
            <ModelMenu
              chatId={chatId}
              model={model}
              effort={chat?.effort ?? null}
              onSearch={() => searchModels('')}
              {...stateOf('model')}
            />
          )}
        </div>
        <div className="flex items-center gap-0.5">
          <UsageMeter chatId={chatId} model={model} />
          <Slot
            of="chat.composerButtons"
            chatId={chatId}
            onPick={(mentions) => unsent.setText(`${unsent.text} ${mentions} `.trimStart())}
          />
          <AttachButton chatId={chatId} />
          {(status === 'running' || status === 'waiting' || status === 'paused') && (
            <IconButton
              variant="plain"
              icon={Square}
              label={t('composer.stop')}
              className="mr-1 *:size-3 *:fill-current"
              onClick={() => act('stop_run', { chat_id: chatId })}
            />
          )}
          <IconButton
            variant="primary"
            icon={ArrowUp}
            label={t('composer.send')}
            disabled={isEmpty}
            onClick={() => submit()}
          />
        </div>
      </div>
      {modelQuery !== null && (
        <ModelPicker
          current={model}
          query={modelQuery}
          onPick={(picked) => invoke('update_chat', { chat_id: chatId, model: picked })}
          onClose={() => searchModels(null)}
        />
      )}
    </div>
  );
}
