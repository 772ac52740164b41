import { useLiveQuery } from 'dexie-react-hooks';
import { createElement, type ReactElement } from 'react';
import { rootChatId } from '@/core/chat/family';
import type { Ask, Call } from '@/core/chat/records';
import { requestOf } from '@/core/operations/call-request';
import { act, attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { AskView } from '@/kit/calls/ask-view';
import { iconOf, summaryOf, toolTitle } from '@/kit/calls/call-look';
import { decide, isUndecided } from '@/kit/calls/decide';
import { db } from '@/kit/db';
import { DiffList } from '@/kit/diff/file-diff';
import { Input } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Slot } from '@/kit/slots';
import { useUnsent } from '@/kit/typed/use-unsent';
import { Arguments } from './call-arguments';

function PlainAsk({ ask }: { ask: Ask }): ReactElement {
  return (
    <>
      <h3 className="font-medium">{toolTitle(ask.name)}</h3>
      <Arguments input={ask.input ?? {}} />
      {ask.changes && <DiffList changes={ask.changes} />}
    </>
  );
}

function Subject({ call }: { call: Call }): ReactElement {
  const { state } = call;
  const { input } = requestOf(call);
  if (state.status === 'staged') {
    return (
      <>
        <Slot of="call.proposal" call={call} />
        <DiffList pending changes={state.proposal} />
      </>
    );
  }
  const asks = state.status === 'needs-approval' ? state.asks : undefined;
  return asks ? <AskView ask={asks} Plain={PlainAsk} /> : <Arguments input={input ?? {}} />;
}

function Approval({ call }: { call: Call }): ReactElement {
  const { state, chatId } = call;
  const { text: reason, setText: setReason } = useUnsent(`${chatId}:reason:${call.id}`);
  const root = useLiveQuery(async () => db.chats.get(await rootChatId(db, chatId)), [chatId]);
  const reject = (): void => void attempt(() => decide([call], 'reject', reason).then(() => setReason('')));
  return (
    <>
      <Subject call={call} />
      {isUndecided(call) ? (
        <div className="flex flex-wrap items-center gap-2">
          <Button
            variant="primary"
            onClick={() => attempt(() => decide([call], 'approve').then(() => setReason('')))}
          >
            {t('approval.approve')}
          </Button>
          <Button onClick={reject}>{t('approval.reject')}</Button>
          <Input
            aria-label={t('approval.reason')}
            placeholder={t('approval.reasonHint')}
            className="h-7! flex-1 basis-52"
            value={reason}
            onChange={(event) => setReason(event.target.value)}
            onKeyDown={({ key, nativeEvent }) =>
              key === 'Enter' && !nativeEvent.isComposing && reason.trim() && reject()
            }
          />
          {state.status === 'staged' && root?.mode === 'ask' && (
            <Button
              variant="ghost"
              title={t('mode.review.hint')}
              onClick={() => act('update_chat', { chat_id: root.id, mode: 'review' })}
            >
              {t('approval.switchToReview')}
            </Button>
          )}
        </div>
      ) : (
        <p className="flex h-7 items-center text-muted">{t('approval.decided')}</p>
      )}
    </>
  );
}

/** A call that waits for the user. It is never folded. */
export function QuestionCard({ call }: { call: Call }): ReactElement {
  const { name } = requestOf(call);
  const title = summaryOf(name, [call]);
  return (
    <section
      data-question
      tabIndex={-1}
      aria-label={title}
      className="space-y-2.5 rounded-xl border border-accent/50 bg-raised p-3"
    >
      <h2 className="flex items-center gap-2 font-medium">
        {createElement(iconOf(name), { className: 'text-accent' })}
        <span className="line-clamp-2 min-w-0 wrap-anywhere">{title}</span>
      </h2>
      {call.state.status === 'needs-folder' ? (
        <Slot of="call.needsFolder" call={call} {...call.state} />
      ) : (
        <Approval call={call} />
      )}
    </section>
  );
}
