import { HTTPParser } from 'http-parser-js';
import type { Socket } from '@/sandbox/node/builtins/net';
import { Readable, type Done } from '@/sandbox/node/builtins/stream';
import { callable, coded, type Callback } from '@/sandbox/node/errors';
import { nextTick } from '@/sandbox/node/loop';

export const METHODS =
  'ACL BIND CHECKOUT CONNECT COPY DELETE GET HEAD LINK LOCK M-SEARCH MERGE MKACTIVITY MKCALENDAR MKCOL MOVE NOTIFY OPTIONS PATCH POST PROPFIND PROPPATCH PURGE PUT QUERY REBIND REPORT SEARCH SOURCE SUBSCRIBE TRACE UNBIND UNLINK UNLOCK UNSUBSCRIBE'.split(
    ' ',
  );

// The library's table of methods is older than Node's.
HTTPParser.methods.push(
  ...(METHODS.filter((method) => !(HTTPParser.methods as string[]).includes(method)) as never[]),
);
HTTPParser.encoding = 'latin1';

/** The parser counts all that it is given at once against its limit for headers. */
const SLICE_BYTES = 32 * 1024;

/** Of several with one of these names, Node keeps the first. */
const SINGLE =
  /^(age|authorization|content-length|content-type|etag|expires|from|host|if-modified-since|if-unmodified-since|last-modified|location|max-forwards|proxy-authorization|referer|retry-after|server|user-agent)$/;

function pairsOf(raw: string[]): [string, string][] {
  return raw.flatMap((name, at) =>
    at % 2 ? [] : [[name.toLowerCase(), raw[at + 1] ?? ''] as [string, string]],
  );
}

function joined(raw: string[]): Record<string, string | string[] | undefined> {
  const headers: Record<string, string | string[] | undefined> = {};
  for (const [name, value] of pairsOf(raw)) {
    const before = Object.hasOwn(headers, name) ? headers[name] : undefined;
    if (name === 'set-cookie') headers[name] = [before ?? [], value].flat();
    else if (before === undefined) headers[name] = value;
    else if (!SINGLE.test(name)) headers[name] = `${String(before)}${name === 'cookie' ? ';' : ','} ${value}`;
  }
  return headers;
}

/** Frameworks replace its prototype and call its constructor on their own objects, so it has no private fields. */
class Incoming extends Readable {
  httpVersionMajor = 1;
  httpVersionMinor = 1;
  httpVersion = '1.1';
  complete = false;
  aborted = false;
  upgrade = false;
  rawHeaders: string[] = [];
  rawTrailers: string[] = [];
  headers: ReturnType<typeof joined> = {};
  trailers: ReturnType<typeof joined> = {};
  url = '';
  method: string | null = null;
  statusCode: number | null = null;
  statusMessage: string | null = null;
  _consuming = false;

  constructor(public socket: Socket) {
    super();
  }

  get connection(): Socket {
    return this.socket;
  }

  set connection(socket: Socket) {
    this.socket = socket;
  }

  get headersDistinct(): Record<string, string[]> {
    const all: Record<string, string[]> = {};
    for (const [name, value] of pairsOf(this.rawHeaders)) (all[name] ??= []).push(value);
    return all;
  }

  setTimeout(delay: number, callback?: Callback): this {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(delay);
    return this;
  }

  override _read(): void {
    this._consuming = true;
    if (!this.complete && this.socket?.readable) this.socket.resume();
  }

  override _destroy(error: Error | null, done: Done): void {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
      this.socket?.destroy?.();
    }
    nextTick(done, this.listenerCount('error') > 0 ? error : null);
  }
}

export const IncomingMessage = callable(
  Object.defineProperty(Incoming, 'name', { value: 'IncomingMessage' }),
);
export type IncomingMessage = Incoming;

export const connectionReset = (message: string): Error => coded('ECONNRESET', message);

interface Reader {
  Message?: typeof IncomingMessage;
  /** `none` for a message that has no body whatever its headers say. `upgrade` takes the socket over. */
  onHead: (message: IncomingMessage, keepAlive: boolean) => 'body' | 'none' | 'upgrade';
  onUpgrade: (message: IncomingMessage, head: Buffer) => void;
  onComplete?: (message: IncomingMessage) => void;
  onError: (error: Error) => void;
}

/** Turns what arrives on a socket into messages. Returns the function that stops it. */
export function readMessages(
  socket: Socket,
  type: 'REQUEST' | 'RESPONSE',
  { Message = IncomingMessage, onHead, onUpgrade, onComplete, onError }: Reader,
): () => void {
  const parser = new HTTPParser(type);
  let message: IncomingMessage;
  let isUpgraded = false;
  parser[HTTPParser.kOnHeadersComplete] = ({
    versionMajor,
    versionMinor,
    headers,
    method,
    url,
    statusCode,
    statusMessage,
    upgrade,
    shouldKeepAlive,
  }) => {
    message = Object.assign(
      new Message(socket),
      {
        httpVersionMajor: versionMajor,
        httpVersionMinor: versionMinor,
        httpVersion: `${versionMajor}.${versionMinor}`,
        rawHeaders: headers,
        headers: joined(headers),
        upgrade,
      },
      type === 'REQUEST' ? { method: HTTPParser.methods[method], url } : { statusCode, statusMessage },
    );
    const verdict = onHead(message, shouldKeepAlive);
    isUpgraded = verdict === 'upgrade';
    return ['body', 'none', 'upgrade'].indexOf(verdict);
  };
  parser[HTTPParser.kOnHeaders] = (raw) =>
    void Object.assign(message, { rawTrailers: raw, trailers: joined(raw) });
  parser[HTTPParser.kOnBody] = (chunk, start, length) => {
    if (!message.push(chunk.subarray(start, start + length))) socket.pause();
  };
  parser[HTTPParser.kOnMessageComplete] = () => {
    message.complete = true;
    message.push(null);
    if (isUpgraded) return;
    socket.resume();
    onComplete?.(message);
  };
  function onData(chunk: Buffer): void {
    for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
      const used = parser.execute(chunk.subarray(at, at + SLICE_BYTES));
      if (typeof used !== 'number')
        return onError(Object.assign(used, { message: `Parse Error: ${used.message}` }));
      if (!isUpgraded) continue;
      stop();
      (socket as { readableFlowing: boolean | null }).readableFlowing = null;
      return onUpgrade(message, chunk.subarray(at + used));
    }
  }
  const onEnd = (): void => void parser.finish();
  const stop = (): void => void socket.off('data', onData).off('end', onEnd);
  socket.on('data', onData).on('end', onEnd);
  return stop;
}
