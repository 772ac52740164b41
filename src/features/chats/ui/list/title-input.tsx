import type { ReactElement } from 'react';
import { flushSync } from 'react-dom';
import type { Chat } from '@/core/chat/records';
import { attempt } from '@/kit/attempt';
import { invoke } from '@/kit/engine';
import { Input } from '@/kit/field';
import { t } from '@/kit/i18n';
import { ChangedMeanwhile } from '@/kit/typed/notices';
import { useTyped } from '@/kit/typed/use-typed';

export function TitleInput({ chat, onDone }: { chat: Chat; onDone: () => void }): ReactElement {
  const typed = useTyped(`${chat.id}:title`, { title: chat.title });
  const { title } = typed.values;
  async function save(): Promise<void> {
    if (!typed.isTyped || !title.trim()) typed.discard();
    else if (!(await typed.save(() => invoke('update_chat', { chat_id: chat.id, title })))) return;
    onDone();
  }
  return (
    <div>
      <Input
        aria-label={t('chats.title')}
        autoFocus
        {...typed.bind('title')}
        onFocus={(event) => event.target.select()}
        onKeyDown={({ key, currentTarget: input, nativeEvent }) => {
          if (nativeEvent.isComposing) return;
          if (key === 'Escape') flushSync(typed.discard);
          if (key === 'Escape' || key === 'Enter') input.blur();
        }}
        onBlur={() => attempt(save)}
      />
      <ChangedMeanwhile typed={typed} onKeep={() => attempt(save)} />
    </div>
  );
}
