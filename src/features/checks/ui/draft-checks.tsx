import { clsx } from 'clsx';
import { useLiveQuery } from 'dexie-react-hooks';
import { CircleCheck, CircleDashed, CircleX, History, LoaderCircle, Play, Square } from 'lucide-react';
import type { ReactElement } from 'react';
import { rootChatId } from '@/core/chat/family';
import type { Check, ChecksReport, RunningCheck } from '@/features/checks/contract';
import type { Task } from '@/features/work/contract';
import { act } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Fold } from '@/kit/fold';
import { describeFailure, t } from '@/kit/i18n';
import { MendButton } from '@/kit/load-failure';
import { PlainOutput } from '@/kit/plain-output';
import { Slot } from '@/kit/slots';
import { useFromDisk, useRevision } from '@/kit/use-files';
import { useTask } from '@/kit/use-task';
import { EditChecks, Unrunnable } from './edit-checks';
import { describeOutcome, Problems } from './outcome';

const LOOKS = {
  passed: { icon: CircleCheck, colour: 'text-good' },
  failed: { icon: CircleX, colour: 'text-bad' },
  outdated: { icon: History, colour: 'text-warn' },
  never: { icon: CircleDashed, colour: 'text-muted' },
  none: { icon: CircleDashed, colour: 'text-muted' },
  running: { icon: LoaderCircle, colour: 'text-muted *:[svg]:animate-spin' },
  looking: { icon: CircleDashed, colour: 'text-muted' },
};

function CheckRow({ chatId, check }: { chatId: string; check: Check }): ReactElement {
  const { command, state, run, changed = '' } = check;
  const line = (
    <>
      <code className="truncate text-xs text-ink">{command}</code>
      <span className={clsx('text-xs wrap-anywhere', LOOKS[state].colour)}>
        {!run
          ? t('checks.notRun')
          : state === 'outdated'
            ? t('checks.changed', { path: changed })
            : describeOutcome(run.outcome)}
      </span>
    </>
  );
  if (!run) return <li className="flex min-h-7 items-center gap-2">{line}</li>;
  return (
    <li>
      <Fold summary={line}>
        <PlainOutput text={run.output.trim() || t('checks.noOutput')} />
      </Fold>
      {state !== 'outdated' && run.discarded > 0 && (
        <p className="text-xs text-warn">{t('checks.discarded', { count: run.discarded })}</p>
      )}
      {state === 'failed' &&
        (run.outcome.problems.length > 0 ? (
          <Problems chatId={chatId} outcome={run.outcome} />
        ) : (
          <p className="line-clamp-2 text-xs text-muted wrap-anywhere">
            {run.output.trim().split('\n').at(-1)}
          </p>
        ))}
    </li>
  );
}

function headline(state: keyof typeof LOOKS, { checks, unrunnable }: ChecksReport, isDraft: boolean): string {
  if (state === 'none' && unrunnable.length > 0) return t('checks.state.impossible');
  if (state === 'never' && checks.some(({ run }) => run)) return t('checks.state.partly');
  if (state === 'passed' && unrunnable.length > 0) return t('checks.state.passedSome');
  if (isDraft && (state === 'passed' || state === 'failed')) return t(`checks.state.${state}OnDraft`);
  return t(`checks.state.${state}`);
}

/** All that a report rests on, apart from the files. */
async function readStored(given: string): Promise<{ key: string; running?: RunningCheck; isDraft: boolean }> {
  const chatId = await rootChatId(db, given);
  const { workingFolderId, projectId } = (await db.chats.get(chatId)) ?? {};
  const runs = await db.checkRuns.where('[chatId+endedAt]').between([chatId, 0], [chatId, Infinity]).keys();
  return {
    key: JSON.stringify([chatId, workingFolderId, projectId, runs, await db.checkLists.toArray()]),
    running: await db.runningChecks.get(chatId),
    isDraft: (await db.drafts.where({ chatId }).count()) > 0,
  };
}

/** Whether the checks have passed on the files as this chat has them. */
export function DraftChecks({ chatId }: { chatId: string }): ReactElement | null {
  const [busy, start] = useTask();
  const stored = useLiveQuery(() => readStored(chatId), [chatId]);
  const files = useRevision(chatId);
  const revision = stored && files && stored.key + files;
  const { value, failure, reload } = useFromDisk(revision, async () => ({
    revision,
    report: await invoke('read_checks', {}, chatId),
  }));
  if (failure && stored?.isDraft)
    return (
      <p className="border-b px-3 py-2 text-muted">
        {t('checks.unknown', { cause: describeFailure(failure) })}{' '}
        <MendButton failure={failure} again={reload} />
      </p>
    );
  if (!value && stored?.isDraft)
    return <p className="min-h-18 px-3 py-3 text-muted not-last:border-b">{t('checks.state.looking')}</p>;
  const report = value?.report;
  if (!report || !stored || (!stored.isDraft && report.checks.length + report.unrunnable.length === 0))
    return null;
  const { running, isDraft } = stored;
  // An answer about an earlier draft must not stand beside a later one, not even for a moment.
  const isCurrent = value.revision === revision;
  const state = running ? 'running' : isCurrent ? report.state : 'looking';
  const { icon: Icon, colour } = LOOKS[state];
  return (
    <section aria-label={t('checks.title')} className="shrink-0 px-3 py-2 not-last:border-b">
      <div className="flex items-center gap-1.5">
        <p role="status" className={clsx('flex min-w-0 flex-1 items-center gap-1.5 font-medium', colour)}>
          <Icon />
          {headline(state, report, isDraft)}
        </p>
        <EditChecks setup={report} />
        {running ? (
          <Button
            icon={Square}
            disabled={running.isStopped}
            onClick={() => act('stop_checks', { chat_id: chatId })}
          >
            {t('checks.stop')}
          </Button>
        ) : (
          report.checks.length > 0 && (
            <Button icon={Play} disabled={busy} onClick={() => start(() => invoke('run_checks', {}, chatId))}>
              {t('checks.run')}
            </Button>
          )
        )}
      </div>
      <div className="max-h-[30dvh] overflow-y-auto pl-5.5">
        <ul>
          {report.checks.map((check) =>
            check.command === running?.command ? (
              <li key={check.command} className="space-y-1">
                <code className="text-xs leading-7">{check.command}</code>
                <Slot of="commands.progress" callId={running.callId} />
              </li>
            ) : isCurrent ? (
              <CheckRow key={check.command} chatId={chatId} check={check} />
            ) : (
              <li key={check.command} className="truncate font-mono text-xs leading-7">
                {check.command}
              </li>
            ),
          )}
        </ul>
        <Unrunnable setup={report} />
      </div>
    </section>
  );
}

/** For a task whose work is on the disk already. A draft shows its checks by itself. */
export function TaskChecks({ task: { chatId } }: { task: Task }): ReactElement | null {
  const drafted = useLiveQuery(() => db.drafts.where({ chatId: chatId ?? '' }).count(), [chatId]);
  if (!chatId || drafted !== 0) return null;
  return (
    <div className="rounded-lg border empty:hidden">
      <DraftChecks chatId={chatId} />
    </div>
  );
}
