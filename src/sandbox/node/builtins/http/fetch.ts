import zlib from 'browserify-zlib';
import { Buffer } from 'buffer';
import { Readable } from '@/sandbox/node/builtins/stream';
import { ClientRequest } from './client';
import type { IncomingMessage } from './incoming';
import { Request, Response } from './web-messages';

const { Headers } = globalThis;
const browserFetch = globalThis.fetch.bind(globalThis);
const MAX_REDIRECTS = 20;

async function exchange(
  url: URL,
  method: string,
  headers: Headers,
  body: Buffer | null,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const usual = {
    accept: '*/*',
    'user-agent': 'node',
    'accept-encoding': 'gzip, deflate',
    ...(body && { 'content-length': body.length }),
  };
  return new Promise((resolve, reject) => {
    new ClientRequest(url, { method, headers: { ...usual, ...Object.fromEntries(headers) }, signal }, resolve)
      .on('error', (cause) =>
        reject(signal.aborted ? signal.reason : new TypeError('fetch failed', { cause })),
      )
      .end(body);
  });
}

/** `fetch` over this Node's own `http`, so it reaches the command's servers and nothing else. */
export async function fetch(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const request = new Request(input, init);
  let url = new URL(request.url);
  if (url.protocol === 'data:' || url.protocol === 'blob:') return browserFetch(request);
  const { headers } = request;
  let [method, body] = [request.method, request.body ? Buffer.from(await request.arrayBuffer()) : null];
  for (let redirects = 0; ; redirects++) {
    const message = await exchange(url, method, headers, body, request.signal);
    const status = message.statusCode ?? 0;
    const { location, 'content-encoding': encoding } = message.headers;
    if (
      typeof location === 'string' &&
      [301, 302, 303, 307, 308].includes(status) &&
      request.redirect !== 'manual'
    ) {
      message.resume();
      if (request.redirect === 'error' || redirects === MAX_REDIRECTS)
        throw new TypeError('fetch failed', { cause: new Error('unexpected redirect') });
      url = new URL(location, url);
      if (status === 303 || (status < 303 && method === 'POST')) [method, body] = ['GET', null];
      continue;
    }
    const received = new Headers();
    for (const [name, values] of Object.entries(message.headersDistinct))
      for (const value of values) received.append(name, value);
    const hasBody = method !== 'HEAD' && ![204, 205, 304].includes(status);
    const source =
      hasBody && /^(gzip|deflate)$/.test(String(encoding)) ? message.pipe(zlib.createUnzip()) : message;
    const stream = hasBody ? (Readable.toWeb(source) as ReadableStream) : (message.resume(), null);
    const response = new Response(stream, {
      status,
      statusText: message.statusMessage ?? '',
      headers: received,
    });
    return Object.defineProperties(response, {
      url: { value: url.href },
      redirected: { value: redirects > 0 },
    });
  }
}
