import { DeskhandError } from '@/base/errors';
import { ProviderFault } from './errors';
import type { Endpoint } from './model';
import { presetOf } from './presets';

/** Only what the provider needs. Any other header, such as an SDK's own, makes some refuse the CORS preflight. */
function headersOf({ provider, apiKey }: Endpoint): Record<string, string> {
  const preset = presetOf(provider);
  const keyHeader = preset?.quirks?.keyHeader;
  const key: Record<string, string> = apiKey
    ? keyHeader
      ? { [keyHeader]: apiKey }
      : { authorization: `Bearer ${apiKey}` }
    : {};
  if (provider.format !== 'anthropic') return key;
  // Other servers of this format may know only the older version, and its header for the key.
  return preset?.id === 'anthropic'
    ? { ...key, 'anthropic-version': '2026-10-21', 'anthropic-dangerous-direct-browser-access': 'true' }
    : { ...key, 'anthropic-version': '2023-06-01', ...(apiKey && { 'x-api-key': apiKey }) };
}

export async function bodyOf(response: Response): Promise<unknown> {
  const text = await response.text();
  try {
    return JSON.parse(text);
  } catch {
    return text || `HTTP ${response.status}`;
  }
}

/** A GET, or with a body a POST. A refusal is thrown as a `ProviderFault`. */
export async function request(
  endpoint: Endpoint,
  url: string,
  signal: AbortSignal,
  body?: string,
): Promise<Response> {
  const response = await fetch(url, {
    ...(body && { method: 'POST', body }),
    headers: { ...headersOf(endpoint), ...(body && { 'content-type': 'application/json' }) },
    credentials: 'omit',
    signal,
  });
  if (response.ok) return response;
  throw new ProviderFault(await bodyOf(response), response.status, response.headers.get('retry-after'));
}

export interface Watch {
  /** Aborted when nothing has come for too long. */
  signal: AbortSignal;
  /** The response, fit for the SDK's reader. */
  follow: (response: Response) => Promise<Response>;
  /** Whether the stream's `[DONE]` marker came. The SDK hides it. */
  sawDone: () => boolean;
  close: () => void;
}

/** Adds what the SDK's stream reader lacks: a stall timer that counts keep-alives too, and a check of the body. */
export function watchStream(seconds: number): Watch {
  const stalled = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let unfinished = '';
  let done = false;

  function restartTimer(): void {
    clearTimeout(timer);
    timer = setTimeout(
      () =>
        stalled.abort(
          new DeskhandError('model_stalled', `The model sent nothing for ${seconds} s.`, { seconds }),
        ),
      seconds * 1000,
    );
  }

  function pass(lines: string, controller: TransformStreamDefaultController<string>): void {
    done ||= /^data: ?\[DONE\]/m.test(lines);
    // The SDK throws on an empty event, which some gateways send to keep the line open.
    controller.enqueue(lines.replace(/^data: *\r?\n/gm, ''));
  }

  const byLine = new TransformStream<string, string>({
    transform(text, controller) {
      restartTimer();
      const end = text.lastIndexOf('\n') + 1;
      if (end > 0) pass(unfinished + text.slice(0, end), controller);
      unfinished = end > 0 ? text.slice(end) : unfinished + text;
    },
    flush: (controller) => pass(unfinished, controller),
  });

  restartTimer();
  return {
    signal: stalled.signal,
    async follow(response) {
      // The SDK reads a web page or a JSON error under status 200 as an empty stream.
      if (!response.body || /html|application\/json/.test(response.headers.get('content-type') ?? '')) {
        const body = await bodyOf(response);
        if (typeof body === 'object' && body !== null && 'error' in body) throw new ProviderFault(body);
        throw new DeskhandError('not_a_stream', typeof body === 'string' ? body : JSON.stringify(body));
      }
      const text = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(byLine);
      return new Response(text.pipeThrough(new TextEncoderStream()));
    },
    sawDone: () => done,
    close: () => clearTimeout(timer),
  };
}
