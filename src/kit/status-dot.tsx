import { clsx } from 'clsx';
import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { statusOfChat, type ChatStatus } from '@/core/chat/chat-status';
import { db } from './db';
import { t } from './i18n';

const DOTS = {
  running: 'bg-accent motion-safe:animate-pulse',
  waiting: 'bg-warn',
  paused: 'border-2 border-warn',
  failed: 'bg-bad',
};

export function useChatStatus(chatId: string | null | undefined): ChatStatus | undefined {
  return useLiveQuery(async () => (chatId ? statusOfChat(db, chatId) : 'idle'), [chatId]);
}

/** `labelled` spells the status out beside the dot. */
export function StatusDot({ chatId, labelled }: { chatId: string; labelled?: boolean }): ReactElement | null {
  const status = useChatStatus(chatId);
  if (!status || status === 'idle') return null;
  const label = t(`chats.status.${status}`);
  const dot = clsx('size-2 shrink-0 rounded-full', DOTS[status]);
  if (!labelled) return <span role="img" aria-label={label} title={label} className={dot} />;
  return (
    <span className="inline-flex shrink-0 items-center gap-1.5 text-xs text-muted">
      <span className={dot} />
      {label}
    </span>
  );
}
