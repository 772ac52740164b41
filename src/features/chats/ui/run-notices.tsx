import { useLiveQuery } from 'dexie-react-hooks';
import { useEffect, type ReactElement } from 'react';
import { Link } from 'react-router';
import { hasRemedy } from '@/base/error-codes';
import type { Run } from '@/core/chat/records';
import { openCalls } from '@/core/chat/transcript';
import { act, attempt } from '@/kit/attempt';
import { Button, buttonClass } from '@/kit/button';
import { decide, isUndecided } from '@/kit/calls/decide';
import { db, useSettings } from '@/kit/db';
import { reconnect } from '@/kit/folders/access';
import { WhichFolderNotice } from '@/kit/folders/which-folder';
import { t } from '@/kit/i18n';
import { formatCap } from '@/kit/models/figures';
import { describeModelFailure } from '@/kit/models/model-failure';
import { Notice } from '@/kit/notice';
import { Slot } from '@/kit/slots';
import { noteMissingPart, useUpdate } from '@/kit/versions';
import { DeadlineNotice, RetryNotice } from './countdowns';
import { Queue } from './queue';

function CapNotice({ chatId, reason }: { chatId: string; reason: 'chat_cap' | 'day_cap' }): ReactElement {
  const cap = formatCap(useSettings()?.[reason === 'chat_cap' ? 'chatCap' : 'dayCap'] ?? 0);
  return (
    <Notice tone="warn" text={t(`run.paused.${reason}`, { cap })}>
      <Link to="/settings/models" className={buttonClass()}>
        {t('nav.settings')}
      </Link>
      <Button variant="primary" onClick={() => act('extend_cap', { chat_id: chatId })}>
        {t('run.spendMore', { cap })}
      </Button>
    </Notice>
  );
}

/** While this tab needs the update, going on would only pause again. */
function MissingPartNotice({ resume }: { resume: ReactElement }): ReactElement {
  const needed = useUpdate((update) => update.needed);
  useEffect(noteMissingPart, []);
  return (
    <Notice tone="warn" text={t(needed ? 'update.toContinue' : 'run.paused.part_missing')}>
      {!needed && resume}
    </Notice>
  );
}

function RestNotice({
  run: { chatId, state, turn, retry, deviceWork },
  hasQueue,
}: {
  run: Run;
  hasQueue: boolean;
}): ReactElement | null {
  const resume = (label: string, variant: 'primary' | 'plain' = 'primary'): ReactElement => (
    <Button variant={variant} onClick={() => act('resume_run', { chat_id: chatId })}>
      {label}
    </Button>
  );
  if (state.status === 'failed') {
    return (
      <Notice tone="bad" text={describeModelFailure(state.failure)}>
        {hasRemedy(state.failure.code, 'settings') && (
          <Link to="/settings/providers" className={buttonClass()}>
            {t('settings.providers')}
          </Link>
        )}
        {(turn || hasQueue) && resume(t('run.retry'))}
      </Notice>
    );
  }
  if (state.status === 'running' && retry) return <RetryNotice chatId={chatId} retry={retry} />;
  if (state.status === 'running' && deviceWork) return <Slot of="chat.deviceWork" work={deviceWork} />;
  if (state.status === 'waiting' && state.until) return <DeadlineNotice until={state.until} />;
  if (state.status !== 'paused') return null;
  if (state.reason === 'keys_locked') return <Slot of="chat.keysLocked" />;
  if (state.reason === 'price_unknown') return <Slot of="chat.priceUnknown" model={state.model} />;
  if (state.reason === 'part_missing') return <MissingPartNotice resume={resume(t('run.continue'))} />;
  if (state.reason === 'chat_cap' || state.reason === 'day_cap')
    return <CapNotice chatId={chatId} reason={state.reason} />;
  if (state.reason === 'which_folder') {
    return (
      <WhichFolderNotice chatId={chatId} failure={state.failure}>
        {/* It may be back where it was, as when a drive is plugged in again. */}
        {state.failure.code === 'folder_missing' && resume(t('common.tryAgain'), 'plain')}
      </WhichFolderNotice>
    );
  }
  if (state.reason === 'reconnect') {
    return (
      <Notice tone="warn" text={t('errors.lapsed_grant', { folder: state.folder })}>
        <Button variant="primary" onClick={() => attempt(() => reconnect(state.folder))}>
          {t('folders.reconnect')}
        </Button>
      </Notice>
    );
  }
  return (
    <Notice tone="warn" text={t(`run.paused.${state.reason}`, { steps: turn?.steps ?? 0 })}>
      {resume(t(state.reason === 'interrupted' ? 'run.resume' : 'run.continue'))}
    </Notice>
  );
}

/** What stands between the chat and its next step. It stays in view, above the composer. */
export function RunNotices({ chatId }: { chatId: string }): ReactElement | null {
  const view = useLiveQuery(
    () =>
      db.transaction('r', [db.runs, db.inbox, db.chats, db.calls], async () => ({
        run: await db.runs.get(chatId),
        queued: await db.inbox.where({ chatId, kind: 'user' }).sortBy('id'),
        asking: (await openCalls(db, chatId)).filter(
          (call) => isUndecided(call) && call.state.status !== 'needs-folder',
        ),
      })),
    [chatId],
  );
  if (!view) return null;
  // A chat from a backup or a mirror has no run here, but may have a queue.
  const idle: Run = { chatId, state: { status: 'idle' }, turn: null, interrupt: null, wakes: 0, aliveAt: 0 };
  const { run = idle, queued, asking } = view;
  return (
    <>
      <RestNotice run={run} hasQueue={queued.length > 0} />
      {run.state.status === 'waiting' && asking.length > 1 && (
        <Notice tone="accent" text={t('approval.batch', { count: asking.length })}>
          <Button variant="primary" onClick={() => attempt(() => decide(asking, 'approve'))}>
            {t('approval.approveAll')}
          </Button>
        </Notice>
      )}
      <Queue run={run} items={queued} />
    </>
  );
}
