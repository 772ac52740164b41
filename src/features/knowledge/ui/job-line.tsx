import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { progressOf, type KnowledgeJob } from '@/features/knowledge/contract';
import { act } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { describeFailure, t } from '@/kit/i18n';
import { ProgressBar } from '@/kit/progress-bar';
import { Spinner } from '@/kit/states';

function describe(job: KnowledgeJob, percent: number): string {
  const { kind, state, failure, segments, unread, calls, budget } = job;
  const failed = segments.filter((segment) => segment.state === 'failed').length;
  const parts = [
    state !== 'done' &&
      t(
        state === 'running'
          ? `job.${kind === 'index' ? 'indexing' : unread.length > 0 ? 'analysing' : 'writing'}`
          : `job.${state}`,
      ),
    t(`job.progress.${kind}`, { percent }),
    kind === 'compile' && state === 'running' && t('job.calls', { calls, budget }),
    failed > 0 && t('job.failedSegments', { count: failed }),
    failure && describeFailure(failure),
  ];
  return parts.filter(Boolean).join(' · ');
}

/** How far a source is compiled or indexed, with the one thing to do about it. */
export function JobLine({
  sourceId,
  sourceRef,
  kind,
}: Pick<KnowledgeJob, 'sourceId' | 'sourceRef' | 'kind'>): ReactElement | null {
  const id = `${kind}:${sourceId}`;
  const job = useLiveQuery(async () => {
    const stored = await db.knowledgeJobs.get(id);
    return stored?.sourceRef === sourceRef ? stored : null;
  }, [id, sourceRef]);
  if (job === undefined) return null;
  const percent = job ? Math.floor(progressOf(job) * 100) : 0;
  const active = job?.state === 'queued' || job?.state === 'running';
  return (
    <div className="flex min-h-7 items-center gap-2">
      <div className="w-16 shrink-0">
        <ProgressBar label={t(`job.${kind}`)} share={percent / 100} />
      </div>
      {job?.state === 'running' && <Spinner />}
      <p role="status" className={`min-w-0 flex-1 wrap-anywhere ${job?.failure ? 'text-bad' : 'text-muted'}`}>
        {job ? describe(job, percent) : t(`job.none.${kind}`)}
      </p>
      {active && <Button onClick={() => act('cancel_knowledge_job', { id })}>{t('common.cancel')}</Button>}
      {!active && percent < 100 && (
        <Button onClick={() => act('start_knowledge_job', { source_id: sourceId, kind })}>
          {t(job ? 'job.retry' : `job.${kind}`)}
        </Button>
      )}
    </div>
  );
}
