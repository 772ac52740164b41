import { DeskhandError, found } from '@/base/errors';
import { clip } from '@/base/text';
import { askModel } from '@/core/models/ask';
import { embed } from '@/core/models/embed';
import type { Runtime } from '@/core/operations/operation';
import type { KnowledgeJob, Segment, Source, Span, Wording } from '@/features/knowledge/contract';
import { atomically } from '@/store/db';
import { addDraft, evidenceFor } from './drafts';
import { MAX_TRIES } from './plan';
import {
  analysisRequest,
  ANALYST,
  MAX_ANALYSIS_LENGTH,
  parseProposals,
  segmentRequest,
  WRITER,
  type Proposal,
} from './prompts';

const PASSAGES_AT_ONCE = 10;
const EMBED_SECONDS = 120;

export interface Work {
  runtime: Runtime;
  job: KnowledgeJob;
  source: Source;
  signal: AbortSignal;
}

/** Changes the job in one transaction with what else a step stores. Also after Cancel: the call is paid for. */
export function saveStep(
  { runtime: { db }, job }: Pick<Work, 'runtime' | 'job'>,
  change: (job: KnowledgeJob) => unknown,
): Promise<void> {
  return atomically(db, async () => {
    const current = await db.knowledgeJobs.get(job.id);
    if (current?.planId !== job.planId) return;
    await change(current);
    await db.knowledgeJobs.put(current);
  });
}

function textAt({ source }: Work, { start, end }: Span): string {
  return source.text.slice(start, end);
}

/** Counted before it is made, so that no crash gets around the budget. */
async function ask(work: Work, system: string, text: string): Promise<string> {
  const { runtime, job, signal } = work;
  if (job.calls >= job.budget) {
    throw new DeskhandError('knowledge_budget', `The job has used its ${job.budget} calls.`, {
      calls: job.budget,
    });
  }
  await saveStep(work, (saved) => saved.calls++);
  const reply = await askModel(runtime, {
    purpose: 'feature',
    system,
    messages: [{ role: 'user', text }],
    signal,
  });
  if (reply.ending === 'stopped') signal.throwIfAborted();
  if (reply.ending === 'cut') throw new DeskhandError('model_cut', 'The answer broke off.');
  return reply.text;
}

async function analyse(work: Work, part: Span): Promise<void> {
  const notes = await ask(
    work,
    ANALYST,
    analysisRequest(work.source.name, work.job.analysis, textAt(work, part)),
  );
  await saveStep(work, (job) =>
    Object.assign(job, { analysis: clip(notes.trim(), MAX_ANALYSIS_LENGTH), unread: job.unread.slice(1) }),
  );
}

const wordingOf = ({ title, body, category, tags }: Proposal): Wording => ({ title, body, category, tags });

async function write(work: Work, segment: Segment): Promise<void> {
  const { job, source } = work;
  const proposals = parseProposals(
    await ask(work, WRITER, segmentRequest(source.name, job.analysis, textAt(work, segment), segment)),
  );
  const checked = (proposals ?? []).map((proposal) => {
    const evidence = proposal.quotes.map((quote) => evidenceFor(source, quote)).filter((one) => one !== null);
    return { proposal, evidence, sound: evidence.length > 0 && evidence.length === proposal.quotes.length };
  });
  const dropped = checked
    .filter(({ sound }) => !sound)
    .map(({ proposal: { title, quotes } }) => ({ title, quotes }));
  const fault = !proposals
    ? 'Your last answer was not the JSON that was asked for, or was too long.'
    : dropped.length > 0
      ? `These entries were dropped, because a quote is missing, too short or not in the segment. Write only these again, with exact quotes, or leave them out:\n${clip(JSON.stringify(dropped), 1500)}`
      : undefined;
  const tries = segment.tries + 1;
  const state = !fault ? 'verified' : tries < MAX_TRIES ? 'open' : 'failed';
  await saveStep(work, async (saved) => {
    for (const { proposal, evidence, sound } of checked)
      if (sound) await addDraft(work.runtime, source, wordingOf(proposal), evidence);
    saved.segments[job.segments.indexOf(segment)] = { ...segment, tries, state, fault };
  });
}

async function index(work: Work, passages: Segment[]): Promise<void> {
  const { runtime, job, signal } = work;
  const { sourceId, baseId } = job;
  const model = found((await runtime.db.bases.get(baseId))?.embeddingModel ?? undefined, 'embedding model');
  const vectors = await embed(runtime, {
    model,
    texts: passages.map((span) => textAt(work, span)),
    signal,
    seconds: EMBED_SECONDS,
  });
  await saveStep(work, async (saved) => {
    await runtime.db.vectors.bulkPut(
      passages.map(({ start, end }, at) => ({
        sourceId,
        baseId,
        sourceRef: job.sourceRef,
        model: model.model,
        start,
        end,
        vector: vectors[at] as Float32Array,
      })),
    );
    for (const passage of passages)
      saved.segments[job.segments.indexOf(passage)] = { ...passage, state: 'verified' };
  });
}

/** Works out the next call from the stored job alone, and makes it. False when there is none left. */
export async function takeStep(work: Work): Promise<boolean> {
  const { kind, unread, segments } = work.job;
  // First tries come first, so that one stubborn segment cannot use up the budget of the others.
  const open = segments.filter(({ state }) => state === 'open').sort((a, b) => a.tries - b.tries);
  if (!open[0]) return false;
  if (kind === 'index') await index(work, open.slice(0, PASSAGES_AT_ONCE));
  else await (unread[0] ? analyse(work, unread[0]) : write(work, open[0]));
  return true;
}
