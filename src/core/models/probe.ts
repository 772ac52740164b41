import type { ErrorCode } from '@/base/error-codes';
import { DeskhandError, hasCode } from '@/base/errors';
import { parseArguments } from '@/core/operations/call-request';
import { askModel, type Answer, type ModelAccess, type Question } from './ask';
import { endpointOf } from './connect';
import type { ImageRef, ModelRef, Profile, ToolSpec } from './records';

const TIMEOUT_MS = 120_000;
/** How a model says that it cannot do something. Any other error says nothing about it, and ends the probe. */
const REFUSALS: ErrorCode[] = [
  'model_error',
  'model_no_images',
  'model_no_tools',
  'model_bad_call',
  'model_empty',
  'model_needs_responses',
  'model_not_found',
];

const WEATHER: ToolSpec = {
  name: 'get_weather',
  description: 'Get the weather in one city.',
  parameters: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
};

/** 64 pixels square: green on the left, and red on the right. */
const COLOURS: ImageRef = {
  id: 'probe',
  name: 'colours.png',
  mediaType: 'image/png',
  data: 'iVBORw0KGgoAAAANSUhEUgAAAEAAAABAAQMAAACQp+OdAAAABlBMVEUAqgDmAAAyn5LqAAAAFUlEQVR42mNgAIL/QMAwyhhlkM4AAPTk/wHgcfYIAAAAAElFTkSuQmCC',
};

/** Measures what a model can do, in four small calls. */
export async function probeModel(access: ModelAccess, model: ModelRef): Promise<Profile> {
  const endpoint = await endpointOf(access.db, access.keyring, model.providerId);
  async function ask(text: string, more: Partial<Question>, images?: ImageRef[]): Promise<Answer> {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const system = 'Do exactly what is asked, briefly.';
    const answer = await askModel(access, {
      purpose: 'test',
      model,
      endpoint,
      system,
      messages: [{ role: 'user', text, images }],
      signal,
      ...more,
    });
    const seconds = TIMEOUT_MS / 1000;
    if (signal.aborted)
      throw new DeskhandError('probe_slow', `The model took more than ${seconds} s.`, { seconds });
    return answer;
  }
  const refused = (error: unknown): null => {
    if (hasCode(error, ...REFUSALS)) return null;
    throw error;
  };
  async function citiesAsked(text: string): Promise<number> {
    const calls = (await ask(text, { tools: [WEATHER] }).catch(refused))?.calls ?? [];
    return calls.filter((call) => call.name === WEATHER.name && parseArguments(call.arguments)?.city).length;
  }

  const at = access.now();
  const lengths = new Set<number>();
  let firstTokenMs: number | undefined;
  await ask('Count from 1 to 20.', {
    onProgress({ text, reasoning }) {
      if (!text && !reasoning) return;
      firstTokenMs ??= access.now() - at;
      lengths.add(text.length + reasoning.length);
    },
  });
  const tools = (await citiesAsked('Get the weather in Paris with the tool.')) > 0;
  const parallelTools =
    tools && (await citiesAsked('Get the weather in Paris and in Tokyo. Make both calls at once.')) > 1;
  const seen = await ask('Name the two colours of this image in English, left one first.', {}, [
    COLOURS,
  ]).catch(refused);
  const vision = /green[^]*red/i.test(seen?.text ?? '');
  return {
    at,
    firstTokenMs: firstTokenMs ?? access.now() - at,
    streaming: lengths.size > 1,
    tools,
    parallelTools,
    vision,
  };
}
