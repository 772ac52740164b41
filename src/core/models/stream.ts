import { APIError } from 'openai/core/error';
import { Stream } from 'openai/core/streaming';
import { DeskhandError, toFailure } from '@/base/errors';
import { explainModelError, ProviderFault } from './errors';
import {
  isEmpty,
  type Adapter,
  type Endpoint,
  type ModelRequest,
  type Reply,
  type StreamOptions,
} from './model';
import type { WireFormat } from './records';
import { request, watchStream } from './transport';

const ADAPTERS: Record<WireFormat, () => Promise<{ adapter: Adapter }>> = {
  'chat-completions': () => import('./chat-completions'),
  responses: () => import('./responses'),
  anthropic: () => import('./anthropic'),
};

export interface Sending extends StreamOptions {
  stallSeconds: number;
  /** For the prompt, into which a message or a file can have brought one. */
  hideKeys: (text: string) => string;
  onSend: (url: string, body: string) => Promise<void>;
}

export function serialise(body: object, hideKeys: Sending['hideKeys']): string {
  return JSON.stringify(body, (field, value: unknown) => {
    if (typeof value !== 'string') return value;
    // Half a surrogate pair anywhere makes a provider refuse the whole request. So does a change to signed thinking.
    return field === 'thinking' ? value.toWellFormed() : hideKeys(value.toWellFormed());
  });
}

function faultOf(error: unknown): unknown {
  if (error instanceof APIError) return new ProviderFault({ error: error.error ?? error.message });
  return error instanceof SyntaxError ? new DeskhandError('model_cut', 'The answer broke off.') : error;
}

/** One attempt at a reply, in any format. */
export async function streamReply(endpoint: Endpoint, asked: ModelRequest, sending: Sending): Promise<Reply> {
  const { provider } = endpoint;
  const { signal } = sending;
  const { adapter } = await ADAPTERS[provider.format]();
  const url = provider.baseUrl + adapter.path;
  const body = serialise(adapter.body(asked, provider), sending.hideKeys);
  await sending.onSend(url, body);

  const assembler = adapter.assembler();
  const watch = watchStream(sending.stallSeconds);
  const reading = new AbortController();
  let fault: DeskhandError | undefined;
  try {
    const response = await request(
      endpoint,
      url,
      AbortSignal.any([signal, watch.signal, reading.signal]),
      body,
    );
    for await (const event of Stream.fromSSEResponse<object | null>(await watch.follow(response), reading)) {
      if (event) assembler.add(event);
      sending.onProgress(assembler.streamed());
    }
    watch.signal.throwIfAborted();
  } catch (error) {
    fault = explainModelError(watch.signal.aborted ? watch.signal.reason : faultOf(error), endpoint);
  } finally {
    watch.close();
    reading.abort();
  }

  const reply = assembler.finish(!fault && watch.sawDone());
  if (signal.aborted) return { ...reply, ending: 'stopped' };
  // A fault after the finish reason costs only the usage figures.
  if (!fault || reply.ending !== 'cut') return reply;
  if (isEmpty(reply)) throw fault;
  return fault.code === 'model_unreachable' ? reply : { ...reply, failure: toFailure(fault) };
}
