import { liveQuery, type Subscription } from 'dexie';
import type { Runtime } from '@/core/operations/operation';

/** Every tab stays in line for the lock while there is work, so that one of them notices when the runner goes. */
export function watchJobs(runtime: Runtime, onError: (error: unknown) => void): Subscription {
  let inLine = false;
  return liveQuery(() =>
    runtime.db.knowledgeJobs.where('state').anyOf('queued', 'running').count(),
  ).subscribe({
    next(count) {
      if (count === 0 || inLine) return;
      inLine = true;
      runtime
        .withLock('knowledge-jobs', async () => {
          inLine = false;
          return (await import('./jobs')).runJobs(runtime);
        })
        .catch(onError);
    },
    error: onError,
  });
}
