import { liveQuery } from 'dexie';
import { found, toFailure } from '@/base/errors';
import type { Runtime } from '@/core/operations/operation';
import type { KnowledgeJob } from '@/features/knowledge/contract';

async function runJob(runtime: Runtime, { id, planId, sourceId, sourceRef }: KnowledgeJob): Promise<void> {
  const { db } = runtime;
  const mine = async (): Promise<KnowledgeJob | undefined> => {
    const job = await db.knowledgeJobs.get(id);
    return job?.planId === planId && job.state === 'running' ? job : undefined;
  };
  const move = (from: KnowledgeJob['state'], changes: Partial<KnowledgeJob>): Promise<number> =>
    db.knowledgeJobs
      .where({ id })
      .and((job) => job.planId === planId && job.state === from)
      .modify(changes);

  await move('queued', { state: 'running' });
  // Cancel comes as a change of the row, from any tab.
  const stop = new AbortController();
  const watch = liveQuery(mine).subscribe((job) => job ?? stop.abort());
  try {
    const { takeStep } = await import('./compile');
    const source = found(await db.sources.get(sourceId), 'source');
    if (source.ref !== sourceRef) await move('running', { state: 'interrupted' });
    for (let job = await mine(); job; job = await mine()) {
      if (!(await takeStep({ runtime, job, source, signal: stop.signal })))
        await move('running', { state: 'done' });
    }
  } catch (error) {
    await move('running', { state: 'failed', failure: toFailure(error) });
  } finally {
    watch.unsubscribe();
  }
}

/** Runs the queue, one job at a time. The caller holds its lock, so a job that is `running` has lost its tab. */
export async function runJobs(runtime: Runtime): Promise<void> {
  const { knowledgeJobs: jobs } = runtime.db;
  await jobs.where({ state: 'running' }).modify({ state: 'interrupted' });
  for (;;) {
    const [next] = await jobs.where({ state: 'queued' }).sortBy('queuedAt');
    if (!next) return;
    await runJob(runtime, next);
  }
}
