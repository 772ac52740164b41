import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { progressOf, type KnowledgeJob, type Source } from '@/features/knowledge/contract';
import { act } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { ProgressBar } from '@/kit/progress-bar';
import { Spinner } from '@/kit/states';
import { Mending } from './mending';

function describe(job: KnowledgeJob, percent: number, entries: number): string {
  const { kind, state, segments, unread, calls, budget } = job;
  const failed = segments.filter((segment) => segment.state === 'failed').length;
  const isCompiled = kind === 'compile' && state === 'done';
  const parts = [
    state !== 'done' &&
      t(
        state === 'running'
          ? `job.${kind === 'index' ? 'indexing' : unread.length > 0 ? 'analysing' : 'writing'}`
          : `job.${state}`,
      ),
    isCompiled && t('job.entries', { count: entries }),
    isCompiled && entries === 0 && failed === 0 ? t('job.nothing') : t(`job.progress.${kind}`, { percent }),
    kind === 'compile' && state === 'running' && t('job.calls', { calls, budget }),
    failed > 0 && t('job.failedSegments', { count: failed }),
  ];
  return parts.filter(Boolean).join(' · ');
}

interface JobLineProps {
  source: Source;
  kind: KnowledgeJob['kind'];
  /** How many entries quote this version of the source. */
  entries?: number;
}

/** How far a source is compiled or indexed, with the one thing to do about it. */
export function JobLine({ source, kind, entries = 0 }: JobLineProps): ReactElement | null {
  const id = `${kind}:${source.id}`;
  const job = useLiveQuery(async () => {
    const stored = await db.knowledgeJobs.get(id);
    return stored?.sourceRef === source.ref ? stored : null;
  }, [id, source.ref]);
  if (job === undefined) return null;
  const percent = job ? Math.floor(progressOf(job) * 100) : 0;
  const active = job?.state === 'queued' || job?.state === 'running';
  const again = kind === 'compile' && percent === 100 && entries === 0;
  const start = (): void => act('start_knowledge_job', { source_id: source.id, kind, again });
  return (
    <>
      <div className="flex min-h-7 items-center gap-2">
        <div className="w-16 shrink-0">
          <ProgressBar label={t(`job.${kind}`)} share={again ? 0 : percent / 100} />
        </div>
        {job?.state === 'running' && <Spinner />}
        <p
          role="status"
          className={`min-w-0 flex-1 wrap-anywhere ${job?.failure ? 'text-bad' : 'text-muted'}`}
        >
          {job ? describe(job, percent, entries) : t(`job.none.${kind}`)}
        </p>
        {active && <Button onClick={() => act('cancel_knowledge_job', { id })}>{t('common.cancel')}</Button>}
        {!active && (percent < 100 || again) && (
          <Button onClick={start}>{t(again ? 'job.again' : job ? 'job.retry' : `job.${kind}`)}</Button>
        )}
      </div>
      {job?.failure && (
        <Mending
          failure={job.failure}
          embeddingAt={kind === 'index' ? `/knowledge/${source.baseId}?tab=retrieval` : undefined}
          onMended={start}
        />
      )}
    </>
  );
}
