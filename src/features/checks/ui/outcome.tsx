import { clsx } from 'clsx';
import { CircleCheck, CircleX } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { segmentsOf } from '@/base/paths';
import type { Call } from '@/core/chat/records';
import { hasPassed, type Outcome, type Problem } from '@/features/checks/contract';
import { t } from '@/kit/i18n';
import { Slot } from '@/kit/slots';

const PROBLEMS_AT_FIRST = 5;

/** Such as "2 failed, 295 passed". */
export function describeOutcome(outcome: Outcome): string {
  const { exitCode, failed, errors } = outcome;
  const parts = (['failed', 'errors', 'passed', 'skipped'] as const)
    .filter((word) => outcome[word] > 0)
    .map((word) => t(`checks.count.${word}`, { count: outcome[word] }));
  if (exitCode === null) parts.unshift(t('checks.timedOut'));
  else if (exitCode !== 0 && failed + errors === 0) parts.unshift(t('checks.exitCode', { code: exitCode }));
  return parts.join(t('checks.comma')) || t('checks.clean');
}

export function Problems({ chatId, outcome }: { chatId: string; outcome: Outcome }): ReactElement | null {
  const [showsAll, setShowsAll] = useState(false);
  const [opened, setOpened] = useState<Problem>();
  const { problems, failed, errors } = outcome;
  if (problems.length === 0) return null;
  const shown = showsAll ? problems : problems.slice(0, PROBLEMS_AT_FIRST);
  const unlisted = failed + errors - problems.length;
  return (
    <>
      <ul aria-label={t('checks.problems')} className="space-y-1 text-xs">
        {shown.map((problem, index) => (
          <li key={index} className="wrap-anywhere">
            <span className="mr-2">{problem.name}</span>
            {problem.path && (
              <button
                type="button"
                className="min-h-6 text-left font-mono text-accent hover:underline"
                onClick={() => setOpened(problem)}
              >
                {segmentsOf(problem.path).slice(1).join('/')}
                {problem.line && `:${problem.line}`}
              </button>
            )}
            <p className="line-clamp-2 text-muted">{problem.message}</p>
          </li>
        ))}
        {shown.length < problems.length ? (
          <li>
            <button
              type="button"
              className="min-h-6 text-accent hover:underline"
              onClick={() => setShowsAll(true)}
            >
              {t('common.showMore', { count: problems.length - shown.length })}
            </button>
          </li>
        ) : (
          unlisted > 0 && <li className="text-muted">{t('checks.unlisted', { count: unlisted })}</li>
        )}
      </ul>
      {opened?.path && (
        <Slot
          of="files.dialog"
          chatId={chatId}
          path={opened.path}
          line={opened.line}
          onClose={() => setOpened(undefined)}
        />
      )}
    </>
  );
}

/** Under the line of a command that ran tests or a check. */
export function CallOutcome({ call: { chatId, state } }: { call: Call }): ReactElement | null {
  const card = 'result' in state ? state.result.card : undefined;
  const outcome = card?.kind === 'command' ? card.outcome : undefined;
  if (!outcome) return null;
  const passed = hasPassed(outcome);
  return (
    <div className="pb-1 pl-6">
      <p className={clsx('flex items-center gap-1.5 font-medium', passed ? 'text-good' : 'text-bad')}>
        {passed ? <CircleCheck /> : <CircleX />}
        {describeOutcome(outcome)}
      </p>
      <Problems chatId={chatId} outcome={outcome} />
    </div>
  );
}
