import { LogLevel, Wllama } from '@wllama/wllama';
import { DeskhandError } from '@/base/errors';
import { canRunModels, threadCount } from './abilities';
import { llamaProgram } from './storage';

/** Whoever posts here asks every idle runner to free its model's memory. */
export const UNLOAD_CHANNEL = 'deskhand-unload-model';
const MAX_LOAD_MS = 5 * 60_000;
const MAX_CAUSE_LENGTH = 300;

export interface LoadOptions {
  window: number;
  gpu: boolean;
}

/** One model works at a time, over all tabs. */
export function withLlamaLock<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  return navigator.locks.request('deskhand:device-model', { signal }, work);
}

export function askToUnload(): void {
  const channel = new BroadcastChannel(UNLOAD_CHANNEL);
  channel.postMessage(null);
  channel.close();
}

/**
 * wllama starts its worker from a Blob and compiles WebAssembly there. The page's policy allows neither,
 * and need not: this runs in the engine's worker, which does not inherit it.
 */
export async function loadLlama(weights: Blob, { window, gpu }: LoadOptions): Promise<Wllama> {
  if (!canRunModels())
    throw new DeskhandError('device_unsupported', 'This browser cannot run a model. Chrome and Edge can.');
  const program = URL.createObjectURL(await llamaProgram());
  // llama.cpp says why a load failed only in its log, and the first error is the cause.
  let cause: string | undefined;
  const ignore = (): void => {};
  const error = (line: unknown): void => void (cause ??= String(line));
  const llama = new Wllama(
    { default: program },
    { logger: { debug: ignore, log: ignore, warn: ignore, error } },
  );
  // Its default is to fetch another build from a CDN.
  llama.setCompat(null);
  // A worker that dies in loading answers nothing, and would hold the lock for ever.
  const limit = setTimeout(() => void llama.exit(), MAX_LOAD_MS);
  try {
    await llama.loadModel([weights], {
      n_ctx: window,
      n_parallel: 1,
      n_threads: threadCount(),
      n_gpu_layers: gpu ? undefined : 0,
      // Stop and progress are seen between batches, and a processor takes seconds for a large one.
      n_batch: gpu ? 512 : 64,
      jinja: true,
      reasoning_format: 'deepseek',
      warmup: false,
      log_level: LogLevel.ERROR,
    });
    const { n_vocab: words, has_chat: chats } = llama.getLoadedContextInfo();
    if (!words || !chats) throw new Error('It is not a chat model.');
    return llama;
  } catch (failure) {
    await llama.exit();
    if (gpu) return await loadLlama(weights, { window, gpu: false });
    cause = (cause ?? (failure instanceof Error ? failure.message : String(failure)))
      .trim()
      .slice(0, MAX_CAUSE_LENGTH);
    throw new DeskhandError(
      'device_load',
      `The model could not be loaded. The file may be damaged or of an unknown kind, or memory may be short. ${cause}`,
      { cause },
    );
  } finally {
    clearTimeout(limit);
    URL.revokeObjectURL(program);
  }
}

/** Loads a model once, which is the only sure test of a file, and says what it is. */
export function inspectModel(
  weights: Blob,
  signal: AbortSignal,
): Promise<{ trainedWindow: number; tools: boolean }> {
  return withLlamaLock(signal, async () => {
    askToUnload();
    const llama = await loadLlama(weights, { window: 256, gpu: false });
    const facts = {
      trainedWindow: llama.getLoadedContextInfo().n_ctx_train,
      tools: /\btools\b/.test(llama.getChatTemplate() ?? ''),
    };
    await llama.exit();
    return facts;
  });
}
