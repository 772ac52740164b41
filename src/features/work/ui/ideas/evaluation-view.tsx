import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { meanScore, type Evaluation, type Verdict } from '@/features/work/contract';
import { evaluationsOf } from '@/features/work/links';
import { act, remedyFor } from '@/kit/attempt';
import { Badge, type Tone } from '@/kit/badge';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { Fold } from '@/kit/fold';
import { formatTime, t } from '@/kit/i18n';
import { MendButton } from '@/kit/load-failure';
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

interface EvaluationProps {
  evaluation: Evaluation;
  /** Evaluates the idea anew. Only the latest evaluation has it, and offers to mend its failure. */
  again?: () => void;
}

function Outcome({
  evaluation: { state, ideaId, caseFor, caseAgainst, createdAt },
  again,
}: EvaluationProps): ReactElement {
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
          {again && remedyFor(state.failure, again) && <MendButton failure={state.failure} again={again} />}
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
  again,
  open,
}: EvaluationProps & { open?: boolean }): ReactElement {
  return (
    <>
      <Outcome evaluation={evaluation} again={again} />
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
