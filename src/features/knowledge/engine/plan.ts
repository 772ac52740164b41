import { modelFor } from '@/core/models/ask';
import { readFacts } from '@/core/models/facts';
import type { JobState, KnowledgeJob, Segment, Source, Span } from '@/features/knowledge/contract';
import type { Store } from '@/store/store';
import { cut, passagesOf } from './spans';

/** In characters, for a model whose window is unknown or large. A character can take a token. */
const SEGMENT = { most: 5000, share: 0.25 };
const ANALYSIS = { most: 40_000, share: 0.5 };
const UNKNOWN_WINDOW = 32_000;
const ACTIVE: JobState[] = ['queued', 'running'];

export const MAX_TRIES = 3;

/** Two tries for each segment on average, so that a model which keeps failing cannot spend three on all. */
function callsFor({ unread, segments }: Pick<KnowledgeJob, 'unread' | 'segments'>): number {
  return unread.length + 2 * segments.filter(({ state }) => state === 'open').length + 1;
}

async function spansFor(
  store: Store,
  kind: KnowledgeJob['kind'],
  text: string,
): Promise<[unread: Span[], segments: Span[]]> {
  if (kind === 'index') return [[], passagesOf(text)];
  const { contextWindow = UNKNOWN_WINDOW } = await readFacts(
    store.db,
    await modelFor(store, { purpose: 'feature' }),
  );
  const by = ({ most, share }: typeof SEGMENT): Span[] =>
    cut(text, Math.max(500, Math.min(most, Math.floor(contextWindow * share))));
  return [by(ANALYSIS), by(SEGMENT)];
}

/** What is finished stays so. Failed segments start afresh only once the job has nothing else to do. */
function resumed(job: KnowledgeJob): KnowledgeJob {
  const spent = job.state === 'done' || job.calls >= job.budget;
  if (!spent) return job;
  const segments = job.segments.map((segment): Segment =>
    segment.state === 'verified' ? segment : { ...segment, state: 'open', tries: 0 },
  );
  return { ...job, segments, budget: job.calls + callsFor({ ...job, segments }) };
}

/** Queues a job, or the rest of one. Call it in a transaction. */
export async function queueJob(
  store: Store,
  kind: KnowledgeJob['kind'],
  source: Source,
  { again = false } = {},
): Promise<void> {
  const { db, now, newId } = store;
  const id = `${kind}:${source.id}`;
  const queued = { state: 'queued', failure: undefined, queuedAt: now() } as const;
  const stored = await db.knowledgeJobs.get(id);
  const earlier = stored?.sourceRef === source.ref && stored;
  if (earlier && ACTIVE.includes(earlier.state)) return;
  if (earlier && !again) {
    await db.knowledgeJobs.put({ ...resumed(earlier), ...queued });
    return;
  }
  const [unread, spans] = await spansFor(store, kind, source.text);
  const segments = spans.map((span): Segment => ({ ...span, state: 'open', tries: 0 }));
  const plan = { unread, segments, analysis: '', calls: 0, budget: callsFor({ unread, segments }) };
  await db.knowledgeJobs.put({
    id,
    kind,
    sourceId: source.id,
    baseId: source.baseId,
    sourceRef: source.ref,
    planId: newId(),
    ...plan,
    ...queued,
  });
}

export async function cancelJob({ db }: Store, id: string): Promise<void> {
  await db.knowledgeJobs.update(id, (job) => {
    if (ACTIVE.includes(job.state)) job.state = 'cancelled';
  });
}
