import { clsx } from 'clsx';
import { createElement, Fragment, type ReactElement } from 'react';
import type { Call } from '@/core/chat/records';
import { CallEffects } from '@/kit/calls/call-effects';
import { describeCard, iconOf } from '@/kit/calls/call-look';
import { DiffList } from '@/kit/diff/file-diff';
import { Fold } from '@/kit/fold';
import { describeFailure, t } from '@/kit/i18n';
import { PlainOutput } from '@/kit/plain-output';
import { Slot } from '@/kit/slots';
import { AllowFile } from './allow-file';
import { CallLine } from './call-arguments';
import { Thumbnail } from './composer/images';
import { QuestionCard } from './question-card';

function CallDetail({ call }: { call: Call }): ReactElement | null {
  const { state, decision } = call;
  if (state.status !== 'done') return <p className="text-muted">{t('call.pending')}</p>;
  const { changes = [], result, outcome } = state;
  if (result.card?.kind === 'command' && changes.length === 0) return null;
  if (outcome === 'failed' || changes.length === 0) {
    return (
      <>
        <PlainOutput text={result.text} />
        {result.images && (
          <div className="flex flex-wrap gap-2">
            {result.images.map(({ id }) => (
              <Thumbnail key={id} chatId={call.chatId} id={id} />
            ))}
          </div>
        )}
      </>
    );
  }
  return (
    <>
      {outcome === 'rejected' && decision?.reason && <p>{t('call.reason', { reason: decision.reason })}</p>}
      <DiffList changes={changes} />
    </>
  );
}

function Marks({ calls }: { calls: Call[] }): ReactElement {
  const done = calls.flatMap(({ state }) => (state.status === 'done' ? [state] : []));
  const outcome = done.length < calls.length ? 'pending' : done.at(-1)?.outcome;
  // A group must not hide a command that failed.
  const card =
    calls.length === 1
      ? done[0]?.result.card
      : done.map(({ result }) => result.card).findLast((one) => one?.kind === 'command' && one.exitCode);
  const figure = card && describeCard(card);
  return (
    <span className="flex shrink-0 gap-2 text-xs empty:hidden">
      {figure && <span className={clsx(card.kind === 'command' && 'text-warn')}>{figure}</span>}
      {done.some(({ result }) => result.truncated) && <span className="text-warn">{t('call.cut')}</span>}
      {outcome && outcome !== 'ok' && (
        <span className={clsx(outcome === 'failed' && 'text-bad', outcome === 'applied' && 'text-good')}>
          {t(`call.${outcome}`)}
        </span>
      )}
    </span>
  );
}

/** Neighbouring calls of one tool, as one line that opens to each of them. */
export function CallGroup({
  name,
  calls,
  nested,
}: {
  name: string;
  calls: Call[];
  nested?: boolean;
}): ReactElement {
  const [first] = calls;
  const failure = first?.state.status === 'done' ? first.state.failure : undefined;
  const summary = (
    <>
      {createElement(iconOf(name))}
      <CallLine name={name} calls={calls} />
      <Marks calls={calls} />
    </>
  );
  return (
    <>
      <Fold summary={summary} defaultOpen={first?.byHand}>
        {first && calls.length === 1 ? (
          <>
            <Slot of="call.detail" call={first} />
            <CallDetail call={first} />
          </>
        ) : (
          <div className="ml-2 border-l pl-3.5">
            {calls.map((call) => (
              <CallGroup key={call.id} name={name} calls={[call]} nested />
            ))}
          </div>
        )}
      </Fold>
      {!nested &&
        calls.map((call) => (
          <Fragment key={call.id}>
            <CallEffects
              effects={call.effects?.filter(
                ({ report }) => report !== undefined || call.state.status === 'done',
              )}
            />
            <Slot of="call.below" call={call} Question={QuestionCard} />
          </Fragment>
        ))}
      {failure && (
        <p className="line-clamp-2 pb-1 pl-6 text-xs text-muted wrap-anywhere">{describeFailure(failure)}</p>
      )}
      {first && failure?.code === 'secret_file' && (
        <AllowFile chatId={first.chatId} shown={String(failure.details?.path)} />
      )}
    </>
  );
}
