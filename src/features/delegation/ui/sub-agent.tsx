import { useLiveQuery } from 'dexie-react-hooks';
import { useMemo, type ReactElement } from 'react';
import { Link } from 'react-router';
import { openCalls, subjectOf } from '@/core/chat/transcript';
import { requestOf } from '@/core/operations/call-request';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import type { Slots } from '@/kit/slots';
import { StatusDot } from '@/kit/status-dot';

type Props = Slots['call.below'];

function OwnChat({ call: { id, state }, Question }: Props): ReactElement | null {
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
        <Question key={question.id} call={question} />
      ))}
    </div>
  );
}

/** Under a `delegate` call: the way to its chat, and whatever that chat asks the user. */
export function SubAgent(props: Props): ReactElement | null {
  const { call } = props;
  const name = useMemo(() => requestOf(call).name, [call]);
  return name === 'delegate' ? <OwnChat {...props} /> : null;
}
