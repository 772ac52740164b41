import { clsx } from 'clsx';
import type { ReactElement } from 'react';
import type { VisitState } from '@/features/previews/visit';
import { Button } from '@/kit/button';
import { t } from '@/kit/i18n';
import { useTask } from '@/kit/use-task';

type Noted = VisitState['problems'][number];

const isFault = ({ kind }: Noted): boolean => kind === 'build' || kind === 'error' || kind === 'request';

interface ProblemsProps {
  problems: Noted[];
  onSend?: (problem: Noted) => Promise<void>;
}

export function Problems({ problems, onSend }: ProblemsProps): ReactElement | null {
  const [busy, start] = useTask();
  if (problems.length === 0) return null;
  return (
    <ul
      aria-label={t('preview.problems')}
      tabIndex={0}
      className="max-h-44 shrink-0 divide-y overflow-y-auto border-t"
    >
      {problems
        .toSorted((a, b) => Number(isFault(b)) - Number(isFault(a)))
        .map((problem) => (
          <li
            key={problem.kind + problem.text}
            className={clsx(
              'flex flex-wrap items-start gap-2 px-3 py-1.5',
              isFault(problem) ? 'bg-bad-soft' : 'bg-warn-soft',
            )}
          >
            <div className="min-w-40 flex-1 text-xs">
              <span className="font-medium">{t(`preview.problem.${problem.kind}`)}</span>
              <pre className="whitespace-pre-wrap wrap-anywhere">{problem.text}</pre>
            </div>
            {onSend && isFault(problem) && (
              <Button disabled={busy} onClick={() => start(() => onSend(problem))}>
                {t('preview.send')}
              </Button>
            )}
          </li>
        ))}
    </ul>
  );
}
