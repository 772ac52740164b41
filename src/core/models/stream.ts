import { APIError } from 'openai/core/error';
import { Stream } from 'openai/core/streaming';
import { DeskhandError, toFailure } from '@/base/errors';
import { effortsOf, nearestEffort } from './efforts';
import { explainFurther, explainModelError, ProviderFault } from './errors';
import { infoOf } from './facts';
import {
  isEmpty,
  type Adapter,
  type Endpoint,
  type ModelRequest,
  type Reply,
  type StreamOptions,
} from './model';
import { withoutFields } from './optional-fields';
import type { ModelInfo, WireFormat } from './records';
import { affordedCap, endedAtHostsLimit, lessonOf } from './refusals';
import { assertFitsServer } from './served-window';
import { request, watchStream } from './transport';

const ADAPTERS: Record<WireFormat, () => Promise<{ adapter: Adapter }>> = {
  'chat-completions': () => import('./chat-completions'),
  responses: () => import('./responses'),
  anthropic: () => import('./anthropic'),
};

/** Each mends another field, so a host that refuses many is served too. */
const MAX_MENDINGS = 8;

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

async function send(endpoint: Endpoint, adapter: Adapter, fields: object, sending: Sending): Promise<Reply> {
  const { signal } = sending;
  const url = endpoint.provider.baseUrl + adapter.path;
  const body = serialise(fields, sending.hideKeys);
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

/**
 * One attempt at a reply, in any format. A request that the host refuses for a field, a level of effort or an
 * output limit is sent again in a way that it may take. Only if that works does the reply say what was `learned`.
 */
export async function streamReply(endpoint: Endpoint, asked: ModelRequest, sending: Sending): Promise<Reply> {
  const { adapter } = await ADAPTERS[endpoint.provider.format]();
  const known = infoOf(endpoint.provider, asked.model.model);
  assertFitsServer(asked, known);
  let learned: Partial<ModelInfo> | undefined;
  let { own } = known;
  for (let mended = 0; ; mended++) {
    const info = { ...known, ...learned, own };
    const provider = { ...endpoint.provider, models: [info] };
    const effort = nearestEffort(asked.effort, effortsOf(provider, info.id));
    const body = withoutFields(adapter.body({ ...asked, effort }, provider), info.refused);
    try {
      const reply = await send(endpoint, adapter, body, sending);
      if (reply.ending === 'length' && endedAtHostsLimit(body, reply.usage?.outputTokens))
        learned = { ...learned, needsOutputCap: true };
      return learned && reply.ending !== 'stopped' ? { ...reply, learned } : reply;
    } catch (error) {
      if (!(error instanceof DeskhandError) || mended === MAX_MENDINGS) throw error;
      const refusal = { error, request: { ...asked, effort }, body, provider };
      const [maxOutput, lesson] = [affordedCap(refusal), lessonOf(refusal)];
      if (maxOutput) own = { ...own, maxOutput };
      else if (lesson) learned = { ...learned, ...lesson };
      else throw await explainFurther(error, asked, provider);
    }
  }
}
