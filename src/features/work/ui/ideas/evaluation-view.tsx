import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { hasRemedy } from '@/base/error-codes';
import { meanScore, type Evaluation, type Verdict } from '@/features/work/contract';
import { evaluationsOf } from '@/features/work/links';
import { act } from '@/kit/attempt';
import { Badge, type Tone } from '@/kit/badge';
import { Button, buttonClass } from '@/kit/button';
import { db } from '@/kit/db';
import { Fold } from '@/kit/fold';
import { formatTime, t } from '@/kit/i18n';
import { Markdown } from '@/kit/markdown/markdown';
import { describeModelFailure } from '@/kit/models/model-failure';
import { Notice } from '@/kit/notice';
import { Spinner } from '@/kit/states';
import { ScoreChart } from './score-chart';

const TONES: Record<Verdict['recommendation'], Tone> = { pursue: 'good', refine: 'warn', drop: 'bad' };

export function VerdictBadge({ verdict }: { verdict: Verdict }): ReactElement {
  return (
    <Badge tone={TONES[verdict.recommendation]}>
      {t(`verdict.${verdict.recommendation}`)} · {meanScore(verdict).toFixed(1)}
    </Badge>
  );
}

function Outcome({
  evaluation: { state, ideaId, caseFor, caseAgainst, createdAt },
}: {
  evaluation: Evaluation;
}): ReactElement {
  switch (state.status) {
    case 'running':
      return (
        <Notice
          tone="accent"
          text={t(caseAgainst ? 'ideas.stage.verdict' : caseFor ? 'ideas.stage.against' : 'ideas.stage.for')}
        >
          <Spinner />
          <Button onClick={() => act('cancel_evaluation', { id: ideaId })}>{t('common.cancel')}</Button>
        </Notice>
      );
    case 'failed':
      return (
        <Notice tone="warn" text={describeModelFailure(state.failure)}>
          {hasRemedy(state.failure.code, 'settings') && (
            <Link to="/settings/providers" className={buttonClass()}>
              {t('settings.providers')}
            </Link>
          )}
        </Notice>
      );
    case 'done':
      return (
        <div className="flex flex-wrap items-center justify-center gap-4 rounded-lg border p-3">
          <ScoreChart scores={state.verdict.scores} />
          <div className="min-w-0 flex-1 basis-64 space-y-2">
            <p className="flex flex-wrap items-center gap-2">
              <VerdictBadge verdict={state.verdict} />
              {t(`winner.${state.verdict.winner}`)}
            </p>
            <Markdown text={state.verdict.summary} />
            <p className="text-xs text-muted">
              {state.model.model} · {formatTime(createdAt)}
            </p>
          </div>
        </div>
      );
  }
}

export function EvaluationView({
  evaluation,
  open,
}: {
  evaluation: Evaluation;
  open?: boolean;
}): ReactElement {
  return (
    <>
      <Outcome evaluation={evaluation} />
      <div className="grid gap-x-6 md:grid-cols-2 *:min-w-0">
        {(['caseFor', 'caseAgainst'] as const).map(
          (side) =>
            evaluation[side] && (
              <Fold key={side} summary={t(`ideas.${side}`)} defaultOpen={open}>
                <Markdown text={evaluation[side]} />
              </Fold>
            ),
        )}
      </div>
    </>
  );
}

/** The newest evaluation that has scores, if any has. */
export function LatestEvaluation({ ideaId }: { ideaId: string }): ReactElement | null {
  const latest = useLiveQuery(
    async () => (await evaluationsOf(db, ideaId)).find(({ state }) => state.status === 'done'),
    [ideaId],
  );
  return latest ? <EvaluationView evaluation={latest} /> : null;
}
