import { liveQuery } from 'dexie';
import { hasRemedy } from '@/base/error-codes';
import { found, hasCode, isStorageFull, toFailure } from '@/base/errors';
import type { Call, Run, RunState, Turn } from '@/core/chat/records';
import { openCalls, readSince, type Step } from '@/core/chat/transcript';
import { modelFor } from '@/core/models/ask';
import { readFacts, sameModel } from '@/core/models/facts';
import type { ModelRef } from '@/core/models/records';
import type { Runtime } from '@/core/operations/operation';
import { readSettings } from '@/core/operations/settings';
import { brief, startTurn } from './briefing';
import { advanceCalls, closeCalls } from './calls';
import { buildRequest } from './context';
import { isRepeating } from './repeats';
import { keepPartial, markStop, takeReply } from './reply';
import { rest } from './runs';
import { isNearlyFull } from './window';

/** A run that has been dead for longer waits for Resume, since going on spends the user's money. */
export const AUTO_RESUME_MS = 60_000;
const HEARTBEAT_MS = 5_000;
const MAX_OVERFLOWS = 3;

/** Most chats never compact, so the code for it loads on first use. */
const segments = (): Promise<typeof import('./segments')> => import('./segments');

interface Session {
  runtime: Runtime;
  chatId: string;
  /** Aborted by Stop, from any tab. */
  signal: AbortSignal;
  /** The steps of the current segment. Only new ones are read from the database. */
  segment: () => Promise<Step[]>;
}

async function measureWindow({ runtime, signal }: Session, model: ModelRef): Promise<void> {
  await (await import('@/core/models/served-window')).measureWindow(runtime, model, signal);
}

async function endTurn({ runtime, chatId, segment }: Session, { interrupt, turn }: Run): Promise<void> {
  if (interrupt === 'stop' && turn) await markStop(runtime, { chatId, turnId: turn.id }, await segment());
  await closeCalls(runtime, chatId);
  await runtime.db.runs.update(chatId, (run) => {
    if (run.interrupt === 'stop') run.state = { status: 'idle' };
    run.turn = null;
    run.interrupt = null;
  });
}

async function nextReply(session: Session, turn: Turn): Promise<RunState | null> {
  const { runtime, chatId, signal, segment } = session;
  const { db } = runtime;
  if (isRepeating(turn.recent)) return { status: 'paused', reason: 'repeats' };
  if (turn.steps >= (await readSettings(db)).stepLimit) return { status: 'paused', reason: 'steps' };
  const chosen = await modelFor(runtime, { purpose: 'chat', chatId });
  const model = turn.fallback && sameModel(turn.fallback.insteadOf, chosen) ? turn.fallback.model : chosen;
  if (turn.steps === 0) await measureWindow(session, model);
  await brief(runtime, chatId, turn.id, await segment());

  const steps = await segment();
  const place = { chatId, turnId: turn.id, steps, model, signal };
  const { vision, contextWindow } = await readFacts(db, model);
  if (vision === false && (await (await import('./image-reading')).readImages(runtime, place))) return null;
  const effort = model === chosen ? (await db.chats.get(chatId))?.effort : null;
  const request = { ...buildRequest(steps, model), effort };
  if (isNearlyFull(steps, request, contextWindow)) {
    await (await segments()).compact(runtime, place);
    return null;
  }
  try {
    await takeReply(runtime, { chatId, turn, request }, signal);
  } catch (error) {
    // The error has marked the model as blind, so the next step has the images read.
    if (
      hasCode(error, 'model_no_images') &&
      vision !== false &&
      (await readFacts(db, model)).vision === false
    )
      return null;
    const overflows = (turn.overflows ?? 0) + 1;
    // A new segment also leaves out the signed reasoning that a provider no longer accepts.
    if (!hasCode(error, 'model_overflow', 'model_signature') || overflows > MAX_OVERFLOWS) throw error;
    await db.runs.update(chatId, { turn: { ...turn, overflows } });
    await (await segments()).compact(runtime, { ...place, overflowed: error.code === 'model_overflow' });
  }
  return null;
}

async function waitForUser({ db, now }: Runtime): Promise<RunState> {
  const { approvalSeconds } = await readSettings(db);
  return { status: 'waiting', ...(approvalSeconds > 0 && { until: now() + approvalSeconds * 1000 }) };
}

async function takeCalls({ runtime, signal }: Session, open: Call[]): Promise<RunState | null> {
  if (!(await advanceCalls(runtime, open, signal))) return waitForUser(runtime);
  // No other call would fare better in this tab, so the model hears of it only once the user has updated.
  const lacksPart = (await runtime.db.calls.bulkGet(open.map(({ id }) => id))).some(
    (call) => call?.state.status === 'done' && call.state.failure?.code === 'part_missing',
  );
  return lacksPart ? { status: 'paused', reason: 'part_missing' } : null;
}

/** Works out the next step from stored rows alone, and takes it. Returns the state to rest in, if any. */
async function step(session: Session, run: Run): Promise<RunState | null> {
  const { runtime, chatId, signal } = session;
  if (run.interrupt) {
    await endTurn(session, run);
    return null;
  }
  const open = await openCalls(runtime.db, chatId);
  if (open.length > 0) return takeCalls(session, open);
  if (run.turn) return nextReply(session, run.turn);
  const [next] = await runtime.db.inbox.where({ chatId, kind: 'user' }).sortBy('id');
  if (!next) return { status: 'idle' };
  const steps = await session.segment();
  // The window decides on the prompt of a new segment.
  if (steps.length === 0 || next.command) {
    const model = (await runtime.db.chats.get(chatId))?.model;
    if (model) await measureWindow(session, model);
  }
  if (next.command) await (await segments()).runCommand(runtime, next, steps, signal);
  else await startTurn(runtime, chatId, steps, signal);
  return null;
}

function stateAfter(error: unknown): RunState {
  const { code, details } = toFailure(error);
  if (code === 'price_unknown')
    return {
      status: 'paused',
      reason: code,
      model: { providerId: String(details?.providerId), model: String(details?.model) },
    };
  if (hasRemedy(code, 'lift')) return { status: 'paused', reason: code };
  if (hasCode(error, 'folder_missing', 'folder_unknown'))
    return { status: 'paused', reason: 'which_folder', failure: toFailure(error) };
  return hasCode(error, 'lapsed_grant')
    ? { status: 'paused', reason: 'reconnect', folder: String(error.details?.folder) }
    : { status: 'failed', failure: toFailure(error) };
}

/** Runs a chat until it rests. The caller holds its lock. Starting, resuming and recovering are all this. */
export async function runChat(runtime: Runtime, chatId: string): Promise<void> {
  const { db, now } = runtime;
  const taken = await db.runs.get(chatId);
  if (taken?.state.status !== 'running') return;
  await keepPartial(runtime, chatId);
  if (taken.retry || taken.activity || taken.deviceWork)
    await db.runs.update(chatId, { retry: undefined, activity: undefined, deviceWork: undefined });
  if (!taken.interrupt && now() - taken.aliveAt > AUTO_RESUME_MS) {
    await rest(runtime, taken, { status: 'paused', reason: 'interrupted' });
  }

  let steps: Step[] = [];
  const segment = async (): Promise<Step[]> => {
    const { leafId } = found(await db.chats.get(chatId), 'chat');
    return (steps = await readSince(db, leafId, ({ kind }) => kind === 'segment', steps));
  };
  let current = { stop: new AbortController(), wakes: taken.wakes };
  const watch = liveQuery(() => db.runs.get(chatId)).subscribe((run) => {
    // A late report of a Stop that was already handled must not end the next turn.
    if (run?.interrupt && run.wakes > current.wakes) current.stop.abort();
  });
  const heartbeat = setInterval(() => void db.runs.update(chatId, { aliveAt: now() }), HEARTBEAT_MS);
  try {
    for (
      let run = await db.runs.get(chatId);
      run?.state.status === 'running';
      run = await db.runs.get(chatId)
    ) {
      current = { stop: new AbortController(), wakes: run.wakes };
      const state = await step({ runtime, chatId, signal: current.stop.signal, segment }, run).catch(
        async (error: unknown) => {
          if (isStorageFull(error)) await runtime.releaseReserve();
          await keepPartial(runtime, chatId);
          return stateAfter(error);
        },
      );
      if (state) await rest(runtime, run, state);
    }
  } finally {
    clearInterval(heartbeat);
    watch.unsubscribe();
  }
}
