import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { decodeText } from '@/base/text';

const MAX_MEGABYTES = 5;
const MAX_SECONDS = 30;

export interface Fetched {
  response: Response;
  type: string;
  bytes: Bytes;
  /** As the server names it. */
  encoding?: string;
  /** Null if the body is not text. */
  text: string | null;
}

async function boundedBytes({ body }: Response): Promise<ArrayBuffer> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if ((size += chunk.length) <= MAX_MEGABYTES * 1024 * 1024) return controller.enqueue(chunk);
      throw new DeskhandError('web_too_large', `The response is over the limit of ${MAX_MEGABYTES} MB.`, {
        limit: MAX_MEGABYTES,
      });
    },
  });
  const chunks: Uint8Array[] = [];
  await body?.pipeThrough(limit).pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
  return new Blob(chunks as BlobPart[]).arrayBuffer();
}

/** One request, with no cookies and no referrer, bounded in size and time. */
export async function request(url: string, init: RequestInit, signal: AbortSignal): Promise<Fetched> {
  const timeout = AbortSignal.timeout(MAX_SECONDS * 1000);
  try {
    const response = await fetch(url, {
      ...init,
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      cache: 'no-store',
      signal: AbortSignal.any([signal, timeout]),
    });
    const type = response.headers.get('content-type')?.toLowerCase() ?? '';
    const bytes = new Uint8Array(await boundedBytes(response));
    const isText = !type || /^text\/|json|\bxml\b|javascript|yaml|x-www-form/.test(type);
    const encoding = /charset="?([\w-]+)/.exec(type)?.[1];
    return { response, type, bytes, encoding, text: isText ? decodeText(bytes, encoding) : null };
  } catch (error) {
    if (error instanceof DeskhandError || signal.aborted) throw error;
    const details = { origin: new URL(url).origin, seconds: MAX_SECONDS };
    if (timeout.aborted)
      throw new DeskhandError(
        'web_timeout',
        `${details.origin} did not finish within ${MAX_SECONDS} s.`,
        details,
      );
    throw new DeskhandError(
      'web_blocked',
      `${details.origin} is down, or does not let web apps read it (CORS); most sites do not. The user can set a reader or proxy in Settings → Web.`,
      details,
    );
  }
}
