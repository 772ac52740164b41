import { proxy, wrap } from 'comlink';
import { DeskhandError, fromFailure, toFailure } from '@/base/errors';
import type { DrawPicture } from '@/core/documents/making/figures';
import type { InputOf, OperationName, ValueOf } from '@/core/operations/names';
import type { Engine, Result } from '@/core/operations/operation';
import type { Frames } from '@/sandbox/kernel/protocol';
import { describeFailure } from './i18n';
import { showToast } from './toasts';
import { noteMissingPart } from './versions';

const worker = new Worker(new URL('../../workers/agent.ts', import.meta.url), { type: 'module' });
const engine = wrap<Engine & { lendWindow: (frames: Frames, drawPicture: DrawPicture) => void }>(worker);

const frames: Frames = {
  forKernel: async (...args) => (await import('./frames/runner-frame')).openFrame(...args),
  forPage: async (...args) => proxy(await (await import('./frames/page-frame')).openUnseenPage(...args)),
};
const drawPicture: DrawPicture = async (source) => (await import('./draw-picture')).drawPicture(source);
void engine.lendWindow(proxy(frames), proxy(drawPicture));

/** A worker that never loaded answers nothing, and a caller must not wait for it for ever. */
const waiting = new Set<(error: Error) => void>();
let loadError: Error | undefined;

worker.addEventListener('error', (event) => {
  if (event.message)
    return showToast({ tone: 'bad', text: describeFailure(toFailure(new Error(event.message))) });
  noteMissingPart();
  loadError = new DeskhandError('engine_down', 'The engine did not start. Reload the page.');
  for (const reject of waiting) reject(loadError);
});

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
  if (loadError) throw loadError;
  const { promise: down, reject } = Promise.withResolvers<never>();
  waiting.add(reject);
  const answer = await Promise.race([engine.invoke(name, input, chatId), down]).finally(() =>
    waiting.delete(reject),
  );
  if ('failure' in answer) throw fromFailure(answer.failure);
  return answer.result;
}
