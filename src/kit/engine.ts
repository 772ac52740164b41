import { proxy, wrap, type Remote } from 'comlink';
import { liveQuery } from 'dexie';
import { DeskhandError, fromFailure, toFailure } from '@/base/errors';
import type { AskForWorker } from '@/base/side-workers';
import type { DrawPicture } from '@/core/documents/making/figures';
import type { InputOf, OperationName, ValueOf } from '@/core/operations/names';
import type { Engine, Result } from '@/core/operations/operation';
import type { Frames } from '@/sandbox/kernel/protocol';
import { db } from './db';
import { describeFailure } from './i18n';
import { showToast } from './toasts';
import { noteMissingPart } from './versions';

const frames: Frames = {
  forKernel: async (...args) => (await import('./frames/runner-frame')).openFrame(...args),
  forPage: async (...args) => proxy(await (await import('./frames/page-frame')).openUnseenPage(...args)),
};
const drawPicture: DrawPicture = async (source) => (await import('./draw-picture')).drawPicture(source);

const startWorker: AskForWorker = (name, port, control) => {
  const worker =
    name === 'search'
      ? new Worker(new URL('../../workers/search.ts', import.meta.url), { type: 'module' })
      : new Worker(new URL('../../workers/documents.ts', import.meta.url), { type: 'module' });
  worker.onerror = (event) => control.postMessage(event.message);
  control.onmessage = () => worker.terminate();
  worker.postMessage(null, [port]);
};

type EngineWorker = Remote<
  Engine & { lendWindow: (frames: Frames, drawPicture: DrawPicture, startWorker: AskForWorker) => void }
>;

let engine: EngineWorker | undefined;

/** A worker that never loaded answers nothing, and a caller must not wait for it for ever. */
const waiting = new Set<(error: Error) => void>();

/** Starts this tab's engine, unless it has been started. One that did not load is tried again by the next call. */
function startEngine(): EngineWorker {
  if (engine) return engine;
  const worker = new Worker(new URL('../../workers/agent.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', (event) => {
    if (event.message)
      return showToast({ tone: 'bad', text: describeFailure(toFailure(new Error(event.message))) });
    noteMissingPart();
    engine = undefined;
    for (const reject of waiting)
      reject(new DeskhandError('engine_down', 'The engine did not start. Reload the page.'));
  });
  engine = wrap(worker);
  void engine.lendWindow(proxy(frames), proxy(drawPicture), proxy(startWorker));
  return engine;
}

async function isAnythingStored(): Promise<boolean> {
  const firstKeys = await Promise.all(db.tables.map((table) => table.limit(1).primaryKeys()));
  return firstKeys.flat().length > 0;
}

/**
 * All that the engine does without being asked follows from stored rows. So a first visit needs it only once the
 * user begins to act, or another tab stores something.
 */
export function startEngineWhenNeeded(): void {
  const start = (): void => {
    stored.unsubscribe();
    startEngine();
  };
  const stored = liveQuery(isAnythingStored).subscribe({ next: (isSo) => isSo && start(), error: start });
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, start, { once: true, capture: true });
}

/** Runs an operation as the user. `chatId` names the chat whose files it works on. */
export async function invoke<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  chatId?: string,
): Promise<ValueOf<Name>> {
  return (await invokeByName(name, input, chatId)).value as ValueOf<Name>;
}

/** `invoke` for a name that is known only at run time. It returns the whole result. */
export async function invokeByName(name: string, input: unknown, chatId?: string): Promise<Result<unknown>> {
  const { promise: down, reject } = Promise.withResolvers<never>();
  waiting.add(reject);
  const answer = await Promise.race([startEngine().invoke(name, input, chatId), down]).finally(() =>
    waiting.delete(reject),
  );
  if ('failure' in answer) throw fromFailure(answer.failure);
  return answer.result;
}
