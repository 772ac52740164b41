import { History, Pencil } from 'lucide-react';
import type { ReactElement } from 'react';
import { hasCode } from '@/base/errors';
import type { EntryOf } from '@/core/chat/records';
import { attempt } from '@/kit/attempt';
import { IconButton } from '@/kit/button';
import { withEncodings } from '@/kit/encodings';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { Menu, MenuItem } from '@/kit/menu';
import { actionOf } from '@/kit/slots';
import { showToast } from '@/kit/toasts';
import { useReopened } from '@/kit/typed/use-typed';
import { handBack } from './composer/hand-back';
import { UserMessage } from './messages';
import { Reword } from './reword';

const REWINDS = ['chat', 'files', 'both'] as const;

async function rewind(
  { id, chatId, text, createdAt }: EntryOf<'user'>,
  what: (typeof REWINDS)[number],
): Promise<void> {
  const [messages, files] = [what !== 'files', what !== 'chat'];
  const rewindChat = (parts: { messages: boolean; draft: boolean }): Promise<void> =>
    invoke('rewind_chat', { chat_id: chatId, entry_id: id, ...parts });
  // The files first: if the disk cannot be reached, the chat stays where this can be tried again.
  if (files) {
    await rewindChat({ messages: false, draft: true });
    await actionOf('changes.undo')({ chat_id: chatId, since: createdAt }).catch((error: unknown) => {
      if (!hasCode(error, 'nothing_to_undo')) throw error;
      if (!messages) showToast({ text: t('rewind.nothingOnDisk') });
    });
  }
  if (!messages) return;
  await rewindChat({ messages, draft: false });
  handBack(chatId, text);
}

/** The user's message, with the ways back to it. */
export function UserTurn({ entry }: { entry: EntryOf<'user'> }): ReactElement {
  const key = `${entry.chatId}:wording:${entry.id}`;
  const [editing, setEditing] = useReopened(key);
  if (editing) {
    const resend = (text: string): Promise<unknown> =>
      withEncodings((encodings) =>
        invoke('send_message', {
          chat_id: entry.chatId,
          text,
          replaces: entry.id,
          attachment_ids: entry.mentions?.flatMap(({ attachmentId }) => attachmentId ?? []),
          image_ids: entry.images?.map(({ id }) => id),
          encodings,
        }),
      );
    return (
      <Reword
        keep={key}
        text={entry.text}
        action={t('branch.askAgain')}
        onSubmit={resend}
        onClose={() => setEditing(false)}
      />
    );
  }
  return (
    <div className="group mt-3 flex items-end justify-end gap-1">
      <div className="flex opacity-0 group-hover:opacity-100 focus-within:opacity-100 has-data-popup-open:opacity-100 pointer-coarse:opacity-100">
        <IconButton icon={Pencil} label={t('common.edit')} onClick={() => setEditing(true)} />
        <Menu trigger={<IconButton icon={History} label={t('rewind.title')} />}>
          {REWINDS.map((what) => (
            <MenuItem
              key={what}
              label={t(`rewind.${what}`)}
              hint={t(`rewind.${what}.hint`)}
              onClick={() => attempt(() => rewind(entry, what))}
            />
          ))}
        </Menu>
      </div>
      <UserMessage entry={entry} />
    </div>
  );
}
