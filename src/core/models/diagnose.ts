import type { ErrorCode } from '@/base/error-codes';
import { DeskhandError, hasCode } from '@/base/errors';
import { askModel, type ModelAccess } from './ask';
import type { Endpoint } from './model';
import { fetchModels } from './model-list';
import { FORMATS, type Provider } from './records';

const TIMEOUT_MS = 120_000;
/** Errors that a wrong address and a wrong format both give. */
const AMBIGUOUS: ErrorCode[] = [
  'model_not_found',
  'not_a_stream',
  'model_unreachable',
  'model_cut',
  'model_empty',
];

/** Resolves at the model's first output, so the test costs next to nothing. */
async function greet(access: ModelAccess, endpoint: Endpoint, model: string): Promise<void> {
  const heard = new AbortController();
  const { ending } = await askModel(access, {
    purpose: 'test',
    endpoint,
    model: { providerId: endpoint.provider.id, model },
    system: 'This is a connection test.',
    messages: [{ role: 'user', text: 'Say OK.' }],
    signal: AbortSignal.any([heard.signal, AbortSignal.timeout(TIMEOUT_MS)]),
    onProgress: ({ text, reasoning }) => (text || reasoning) && heard.abort(),
  });
  if (ending !== 'stopped' || heard.signal.aborted) return;
  const seconds = TIMEOUT_MS / 1000;
  throw new DeskhandError('model_stalled', `The model sent nothing for ${seconds} s.`, { seconds });
}

/** A page may not read this answer, but can tell that there was one. */
function isUp(url: string): Promise<boolean> {
  return fetch(url, { mode: 'no-cors', credentials: 'omit', signal: AbortSignal.timeout(10_000) }).then(
    () => true,
    () => false,
  );
}

/** Makes a real call. If that fails, it tries what else the same host offers, and throws the likeliest cause. */
export async function testConnection(access: ModelAccess, endpoint: Endpoint, model: string): Promise<void> {
  const { provider } = endpoint;
  const worksWith = (changes: Partial<Provider>): Promise<boolean> =>
    greet(access, { ...endpoint, provider: { ...provider, ...changes } }, model).then(
      () => true,
      () => false,
    );
  try {
    await greet(access, endpoint, model);
  } catch (error) {
    if (!hasCode(error, ...AMBIGUOUS)) throw error;
    const fault = (code: ErrorCode, message: string, more = {}): DeskhandError =>
      new DeskhandError(code, message, { ...error.details, ...more });
    const unreachable = error.code === 'model_unreachable';
    if (unreachable && !(await isUp(`${provider.baseUrl}/models`)))
      throw fault('model_down', `Nothing answers at ${provider.baseUrl}.`);
    for (const format of FORMATS) {
      if (format !== provider.format && (await worksWith({ format })))
        throw fault('model_format', `This server speaks another format: ${format}.`, { format });
    }
    const baseUrl = `${provider.baseUrl}/v1`;
    if (!provider.baseUrl.endsWith('/v1') && (await worksWith({ baseUrl })))
      throw fault('model_url_fix', `The base URL should be ${baseUrl}.`, { baseUrl });
    if (unreachable)
      throw fault('model_blocked', 'The server is up, but the browser may not read its answer.');
    if (error.code !== 'model_not_found') throw error;
    const listed = await fetchModels(endpoint).catch(() => null);
    if (listed?.some(({ id }) => id === model)) throw error;
    throw listed
      ? fault('model_unknown', 'The provider has no such model.')
      : fault('model_url', 'There is no model API at this base URL.');
  }
}
