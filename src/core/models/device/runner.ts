import type { ChatCompletionParams, Wllama } from '@wllama/wllama';
import { DeskhandError, toFailure } from '@/base/errors';
import type { DeviceWork } from '@/core/chat/records';
import { chatCompletionBody } from '@/core/models/chat-completions-request';
import { ChatAssembler } from '@/core/models/chat-completions-stream';
import { factsOf, infoOf } from '@/core/models/facts';
import { isEmpty, type ModelRequest, type Reply } from '@/core/models/model';
import type { Provider } from '@/core/models/records';
import { serialise, type Sending } from '@/core/models/stream';
import type { Db } from '@/store/db';
import { readDevice } from '@/store/device-records';
import { hasGraphicsCard } from './abilities';
import { readModelFiles } from './files';
import { loadLlama, UNLOAD_CHANNEL, withLlamaLock } from './llama';
import { weightsOf } from './storage';

const IDLE_MS = 10 * 60_000;
/** A small model can repeat itself for ever, at a few tokens a second. */
const MAX_OUTPUT = 2048;

interface Chunk {
  prompt_progress?: { total: number; cache: number; processed: number };
}

export type DeviceRunner = (
  provider: Provider,
  request: ModelRequest,
  sending: Sending & { chatId?: string },
) => Promise<Reply>;

function bodyOf({ effort, ...request }: ModelRequest, provider: Provider): object {
  if (request.messages.some((message) => message.role === 'user' && message.images?.length))
    throw new DeskhandError('model_no_images', 'This model cannot see images.', { cause: '' });
  return {
    temperature: 0.2,
    return_progress: true,
    chat_template_kwargs: { enable_thinking: Boolean(effort) && effort !== 'none' },
    ...chatCompletionBody(request, provider),
    max_tokens: infoOf(provider, request.model.model).own?.maxOutput ?? MAX_OUTPUT,
  };
}

function explain(error: unknown): DeskhandError {
  if (error instanceof DeskhandError) return error;
  const cause = error instanceof Error ? error.message : String(error);
  const window = /exceeds the available context size \((\d+)/.exec(cause)?.[1];
  return window
    ? new DeskhandError('model_overflow', cause, { cause, window: Number(window) })
    : new DeskhandError('device_failed', `The model on this device failed: ${cause}`, { cause });
}

/** Keeps one model in this worker's memory between calls, so that it need not read the chat again at each step. */
export function createDeviceRunner(db: Db): DeviceRunner {
  const others = new BroadcastChannel(UNLOAD_CHANNEL);
  let loaded: { key: string; llama: Wllama } | undefined;
  let working = false;
  let idle: ReturnType<typeof setTimeout> | undefined;

  function unload(): void {
    void loaded?.llama.exit();
    loaded = undefined;
  }
  others.onmessage = () => working || unload();

  async function llamaFor(provider: Provider, name: string, onLoad: () => void): Promise<Wllama> {
    const file = (await readModelFiles(db)).find((one) => one.name === name && one.status === 'ready');
    const weights = file && (await weightsOf(file.id).catch(() => null));
    const window = factsOf(infoOf(provider, name)).contextWindow;
    if (!weights || !window)
      throw new DeskhandError('device_missing', `${name} is not on this device. Add it in Settings.`, {
        name,
      });
    const gpu = !(await readDevice(db, 'modelOptions'))?.processorOnly && (await hasGraphicsCard());
    const key = JSON.stringify([file.id, window, gpu]);
    if (loaded?.key === key) return loaded.llama;
    unload();
    others.postMessage(null);
    onLoad();
    loaded = { key, llama: await loadLlama(weights, { window, gpu }) };
    return loaded.llama;
  }

  /** Runs under the lock. After a Stop it goes on to the end of llama.cpp's batch, with nobody waiting. */
  async function generate(
    load: () => Promise<Wllama>,
    body: string,
    { signal, stallSeconds: seconds }: Sending,
    onChunk: (chunk: Chunk) => void,
  ): Promise<void> {
    let stall: ReturnType<typeof setTimeout> | undefined;
    let stalled = false;
    function watch(): void {
      clearTimeout(stall);
      stall = setTimeout(() => {
        stalled = true;
        unload();
      }, seconds * 1000);
    }
    working = true;
    clearTimeout(idle);
    try {
      const llama = await load();
      watch();
      await llama.createChatCompletion({
        ...(JSON.parse(body) as ChatCompletionParams),
        stream: true,
        abortSignal: signal,
        onData(chunk) {
          watch();
          if (!signal.aborted) onChunk(chunk as Chunk);
        },
      });
    } catch (error) {
      if (error instanceof Error && error.name === 'AbortError') return;
      const fault = stalled
        ? new DeskhandError('model_stalled', `The model sent nothing for ${seconds} s.`, { seconds })
        : explain(error);
      // After any other fault the program's memory cannot be trusted.
      if (fault.code !== 'model_overflow') unload();
      throw fault;
    } finally {
      clearTimeout(stall);
      working = false;
      idle = setTimeout(unload, IDLE_MS);
    }
  }

  return async (provider, request, sending) => {
    const { signal, chatId } = sending;
    const body = serialise(bodyOf(request, provider), sending.hideKeys);
    await sending.onSend(provider.baseUrl, body);

    let shown = 'null';
    function show(deviceWork?: DeviceWork): void {
      const next = JSON.stringify(deviceWork ?? null);
      if (!chatId || next === shown || (deviceWork && signal.aborted)) return;
      shown = next;
      void db.runs.update(chatId, { deviceWork });
    }
    const assembler = new ChatAssembler();
    function onChunk({ prompt_progress: progress, ...chunk }: Chunk): void {
      const left = progress && progress.total - progress.cache;
      show(left ? { step: 'reading', share: (progress.processed - progress.cache) / left } : undefined);
      assembler.add(chunk);
      sending.onProgress(assembler.streamed());
    }

    const stopped = Promise.withResolvers<void>();
    const stop = (): void => stopped.resolve();
    signal.addEventListener('abort', stop);
    let fault: DeskhandError | undefined;
    try {
      show({ step: 'queued' });
      const load = (): Promise<Wllama> => {
        show();
        return llamaFor(provider, request.model.model, () => show({ step: 'loading' }));
      };
      await Promise.race([
        stopped.promise,
        withLlamaLock(signal, () => generate(load, body, sending, onChunk)),
      ]);
    } catch (error) {
      fault = explain(error);
    } finally {
      signal.removeEventListener('abort', stop);
      show();
    }

    const reply = assembler.finish(false);
    if (signal.aborted) return { ...reply, ending: 'stopped' };
    if (fault && isEmpty(reply)) throw fault;
    return fault ? { ...reply, ending: 'cut', failure: toFailure(fault) } : reply;
  };
}
