import { clsx } from 'clsx';
import { useLiveQuery } from 'dexie-react-hooks';
import { CircleCheck, CircleDashed, CircleX, History, LoaderCircle, RefreshCw, Wrench } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { rootChatId } from '@/core/chat/family';
import { draftOf } from '@/core/workspace/draft/drafts';
import { ciStateOf, draftKeyOf, type CiCheck, type PushedBranch } from '@/features/git/contract';
import { act } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { describeFailure, t } from '@/kit/i18n';
import { MendButton } from '@/kit/load-failure';
import { useFromDisk } from '@/kit/use-files';
import { useTask } from '@/kit/use-task';
import { PullRequestDialog } from './commit-draft';

const POLL_MS = 15_000;
/** A branch for which no check has reported by then has none. */
const STARTS_WITHIN_MS = 5 * 60_000;

const LOOKS = {
  passed: { icon: CircleCheck, colour: 'text-good' },
  failed: { icon: CircleX, colour: 'text-bad' },
  running: { icon: LoaderCircle, colour: 'text-muted *:[svg]:animate-spin' },
  outdated: { icon: History, colour: 'text-warn' },
  skipped: { icon: CircleDashed, colour: 'text-muted' },
  none: { icon: CircleDashed, colour: 'text-muted' },
};

function Linked({ url, children }: { url?: string; children: string }): ReactElement {
  if (!url || !/^https?:/.test(url)) return <span>{children}</span>;
  return (
    <a href={url} target="_blank" rel="noreferrer" className="underline">
      {children}
    </a>
  );
}

function CheckRow({ check: { name, state, summary, url } }: { check: CiCheck }): ReactElement {
  return (
    <li className="flex min-h-6 flex-wrap items-center gap-x-2 text-xs wrap-anywhere">
      <Linked url={url}>{name}</Linked>
      <span className={LOOKS[state].colour}>{t(`git.check.${state}`)}</span>
      <span className="text-muted">{summary}</span>
    </li>
  );
}

interface Shown {
  pushed: PushedBranch;
  /** The draft is no longer the one that was pushed. */
  isOutdated: boolean;
  /** It has an agent that a message reaches. */
  isChat: boolean;
}

function Status({ pushed, isOutdated, isChat }: Shown): ReactElement {
  const { chatId, branch, oid, pullRequest, ci, pushedAt } = pushed;
  const [busy, start] = useTask();
  const [isPushing, setPushing] = useState(false);
  const isOpen = (pullRequest?.state ?? 'open') === 'open';
  const { failure, reload } = useFromDisk(isOpen ? `${oid} ${pullRequest?.number}` : undefined, () =>
    invoke('refresh_ci', {}, chatId),
  );
  const checks = ci?.checks ?? [];
  const poll = useEffectEvent(() => {
    const isDue =
      checks.length > 0
        ? checks.some((check) => check.state === 'running')
        : Date.now() - pushedAt < STARTS_WITHIN_MS;
    if (isOpen && isDue && !failure && !document.hidden) void reload();
  });
  useEffect(() => {
    const timer = setInterval(poll, POLL_MS);
    return () => clearInterval(timer);
  }, []);
  const state = isOutdated && isOpen ? 'outdated' : ciStateOf(checks);
  const { icon: Icon, colour } = LOOKS[state];
  return (
    <section aria-label={t('git.ci')} className="shrink-0 px-3 py-2 not-last:border-b">
      <div className="flex items-center gap-1.5">
        <p role="status" className={clsx('flex min-w-0 flex-1 items-center gap-1.5 font-medium', colour)}>
          <Icon />
          {t(`git.ci.${state}`)}
        </p>
        <IconButton
          icon={RefreshCw}
          label={t('git.ci.refresh')}
          disabled={busy}
          onClick={() => start(reload)}
        />
        {state === 'outdated' && isChat && (
          <Button onClick={() => setPushing(true)}>{t('git.pushDraft')}</Button>
        )}
        {state === 'failed' && isOpen && isChat && (
          <Button
            icon={Wrench}
            onClick={() => act('send_message', { chat_id: chatId, text: t('git.ci.fixMessage') })}
          >
            {t('git.ci.fix')}
          </Button>
        )}
      </div>
      <div className="max-h-[25dvh] overflow-y-auto pl-5.5">
        <p className="flex flex-wrap gap-x-2 text-xs leading-6 text-muted wrap-anywhere">
          {pullRequest && (
            <Linked url={pullRequest.url}>
              {t(`git.pullRequest.${pullRequest.state}`, { number: pullRequest.number })}
            </Linked>
          )}
          <code>{`${branch} ${oid.slice(0, 7)}`}</code>
        </p>
        <ul>
          {checks.map((check, at) => (
            <CheckRow key={at} check={check} />
          ))}
        </ul>
        {failure && (
          <p className="text-xs text-bad">
            {t('git.ci.unknown', { cause: describeFailure(failure) })}{' '}
            <MendButton failure={failure} again={reload} />
          </p>
        )}
      </div>
      {isPushing && <PullRequestDialog chatId={chatId} onClose={() => setPushing(false)} />}
    </section>
  );
}

/** The branch that the chat has pushed, with its pull request and what its CI says. */
export function Pushed({ chatId }: { chatId: string }): ReactElement | null {
  const shown = useLiveQuery(async (): Promise<Shown | undefined> => {
    const root = await rootChatId(db, chatId);
    const pushed = await db.pushedBranches.get(root);
    const [draft, chat] = pushed ? [await draftOf(db, root), await db.chats.get(root)] : [[]];
    return (
      pushed && {
        pushed,
        isOutdated: draft.length > 0 && draftKeyOf(draft) !== pushed.draft,
        isChat: Boolean(chat?.leafId),
      }
    );
  }, [chatId]);
  return shown ? <Status {...shown} /> : null;
}
