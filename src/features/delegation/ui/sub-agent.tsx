import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import type { Call } from '@/core/chat/records';
import { openCalls, subjectOf } from '@/core/chat/transcript';
import { QuestionCard } from '@/features/chats/ui/question-card';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { StatusDot } from '@/kit/status-dot';

/** Under a `delegate` call: the way to its chat, and whatever that chat asks the user. */
export function SubAgent({ call: { id, state } }: { call: Call }): ReactElement | null {
  const card = state.status === 'done' ? state.result.card : undefined;
  const chatId = card?.kind === 'delegate' ? card.chatId : id;
  const questions = useLiveQuery(
    async () =>
      (await db.chats.get(chatId)) &&
      (await openCalls(db, chatId)).filter((call) => subjectOf(call) !== null),
    [chatId],
  );
  if (!questions) return null;
  return (
    <div className="ml-2 space-y-2 border-l pb-1 pl-4">
      <p className="flex items-center gap-3 text-xs">
        <Link to={`/chat/${chatId}`} className="text-accent hover:underline">
          {t('delegate.open')}
        </Link>
        <StatusDot chatId={chatId} labelled />
      </p>
      {questions.map((question) => (
        <QuestionCard key={question.id} call={question} />
      ))}
    </div>
  );
}
