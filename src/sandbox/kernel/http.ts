import type { Bytes } from '@/base/entries';
import { concat } from './bytes';

const MAX_MEGABYTES = 64;
const [CR, LF] = [13, 10];

export type HeaderList = [name: string, value: string][];

export interface HttpRequest {
  method: string;
  /** With its query. */
  path: string;
  headers: HeaderList;
  body?: Bytes;
}

export interface HttpResponse {
  status: number;
  statusText: string;
  headers: HeaderList;
  body: Bytes;
}

/** One connection to a server in the sandbox. Null is the end, either way. */
export interface Wire {
  read: () => Promise<Bytes | null>;
  write: (bytes: Bytes | null) => Promise<void>;
  close: () => void;
}

export function headerOf(headers: HeaderList, wanted: string): string | undefined {
  return headers.find(([name]) => name.toLowerCase() === wanted)?.[1];
}

function bytesOf(host: string, { method, path, headers, body }: HttpRequest): Bytes {
  const own: HeaderList = [
    ['Host', headerOf(headers, 'host') ?? host],
    ...headers.filter(([name]) => !/^(host|content-length|transfer-encoding)$/i.test(name)),
    ...(body ? [['Content-Length', String(body.length)] satisfies HeaderList[number]] : []),
  ];
  const lines = [`${method} ${path} HTTP/1.1`, ...own.map(([name, value]) => `${name}: ${value}`)];
  if (lines.some((line) => /[\r\n]/.test(line))) throw new Error('A header cannot hold a line end.');
  return concat([new TextEncoder().encode(`${lines.join('\r\n')}\r\n\r\n`), body ?? new Uint8Array()]);
}

class Reader {
  private held: Bytes = new Uint8Array();
  private total = 0;

  constructor(private readonly wire: Wire) {}

  /** With `Infinity`, all that comes. */
  async take(count: number): Promise<Bytes> {
    const chunks = [this.held];
    for (let size = this.held.length, next; size < count; size += next.length) {
      next = await this.next(count === Infinity);
      if (!next) break;
      chunks.push(next);
    }
    const all = chunks.length > 1 ? concat(chunks) : this.held;
    this.held = all.subarray(Math.min(count, all.length));
    return all.subarray(0, Math.min(count, all.length));
  }

  async line(): Promise<string> {
    while (!this.held.includes(LF)) this.held = concat([this.held, (await this.next(false)) as Bytes]);
    const line = await this.take(this.held.indexOf(LF) + 1);
    return new TextDecoder().decode(line.subarray(0, line.at(-2) === CR ? -2 : -1));
  }

  private async next(mayEnd: boolean): Promise<Bytes | null> {
    const bytes = await this.wire.read();
    if (!bytes && !mayEnd) throw new Error('The server closed the connection before it had answered.');
    if ((this.total += bytes?.length ?? 0) > MAX_MEGABYTES * 1024 * 1024)
      throw new Error(`The answer is over ${MAX_MEGABYTES} MB.`);
    return bytes;
  }
}

async function readHead(reader: Reader): Promise<Omit<HttpResponse, 'body'>> {
  const [, code, statusText = ''] = /^HTTP\/1\.\d (\d{3}) ?(.*)/.exec(await reader.line()) ?? [];
  if (!code) throw new Error('The answer is not HTTP.');
  const headers: HeaderList = [];
  for (let line; (line = await reader.line());)
    headers.push([line.slice(0, line.indexOf(':')), line.slice(line.indexOf(':') + 1).trim()]);
  return code.startsWith('1') ? readHead(reader) : { status: Number(code), statusText, headers };
}

async function readBody(reader: Reader, headers: HeaderList): Promise<Bytes> {
  if (!headerOf(headers, 'transfer-encoding')?.includes('chunked'))
    return (await reader.take(Number(headerOf(headers, 'content-length') ?? Infinity))).slice();
  const chunks: Bytes[] = [];
  for (let size; (size = parseInt(await reader.line(), 16)); await reader.line())
    chunks.push(await reader.take(size));
  return concat(chunks);
}

/** One request and its answer, after which the wire is closed. With `headOnly`, the body is not waited for. */
export async function exchange(
  wire: Wire,
  host: string,
  request: HttpRequest,
  { signal, headOnly = request.method === 'HEAD' }: { signal: AbortSignal; headOnly?: boolean },
): Promise<HttpResponse> {
  signal.addEventListener('abort', wire.close);
  try {
    signal.throwIfAborted();
    // A server may answer without reading all of a request.
    wire.write(bytesOf(host, request)).catch(() => {});
    const reader = new Reader(wire);
    const head = await readHead(reader);
    const isEmpty = headOnly || head.status === 204 || head.status === 304;
    const body = isEmpty ? new Uint8Array() : await readBody(reader, head.headers);
    signal.throwIfAborted();
    return { ...head, body };
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    signal.removeEventListener('abort', wire.close);
    wire.close();
  }
}
