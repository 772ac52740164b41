import { Buffer } from 'buffer';
import { asBuffer, bytesOf } from '@/sandbox/node/builtins/buffer';
import type { Socket } from '@/sandbox/node/builtins/net';
import { Stream } from '@/sandbox/node/builtins/stream';
import { coded, type Callback } from '@/sandbox/node/errors';
import { nextTick } from '@/sandbox/node/loop';

export type HeaderValue = string | number | readonly string[];

export function validateHeaderName(name: unknown, label = 'Header name'): void {
  if (typeof name !== 'string' || !/^[\^`\w\-!#$%&'*+.|~]+$/.test(name))
    throw coded(
      'ERR_INVALID_HTTP_TOKEN',
      `${label} must be a valid HTTP token ["${String(name)}"]`,
      TypeError,
    );
}

export function validateHeaderValue(name: string, value: unknown): void {
  if (value === undefined)
    throw coded('ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`, TypeError);
  if (/[^\t\x20-\x7e\x80-\xff]/.test(String(value as string)))
    throw coded('ERR_INVALID_CHAR', `Invalid character in header content ["${name}"]`, TypeError);
}

const FIELDS = Symbol('kOutHeaders');

/** What a request and a response have in common. The names with an underscore are Node's, and middleware uses them. */
export abstract class OutgoingMessage extends Stream {
  socket: Socket | null = null;
  writable = true;
  finished = false;
  destroyed = false;
  writableFinished = false;
  chunkedEncoding = false;
  shouldKeepAlive = true;
  useChunkedEncodingByDefault = true;
  sendDate = false;
  /** The connection ends after this message. */
  _last = false;
  _hasBody = true;
  _header: string | null = null;
  _headerSent = false;
  _contentLength: number | null = null;
  _trailer = '';
  _needsDrain = false;
  /** What was written before there was a socket. */
  outputData: [Buffer, Callback | undefined][] = [];
  [FIELDS] = new Map<string, [string, HeaderValue]>();

  abstract _implicitHeader(): void;

  get headersSent(): boolean {
    return this._header !== null;
  }

  get writableEnded(): boolean {
    return this.finished;
  }

  get writableNeedDrain(): boolean {
    return this._needsDrain;
  }

  get connection(): Socket | null {
    return this.socket;
  }

  set connection(socket: Socket | null) {
    this.socket = socket;
  }

  setHeader(name: string, value: HeaderValue): this {
    this._assertOpen('set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    this[FIELDS].set(name.toLowerCase(), [name, value]);
    return this;
  }

  setHeaders(headers: Headers | Map<string, HeaderValue>): this {
    for (const [name, value] of headers)
      this.setHeader(
        name,
        name === 'set-cookie' && 'getSetCookie' in headers ? headers.getSetCookie() : value,
      );
    return this;
  }

  appendHeader(name: string, value: HeaderValue): this {
    const [written = name, before] = this[FIELDS].get(name.toLowerCase()) ?? [];
    return this.setHeader(written, before === undefined ? value : ([before, value].flat() as string[]));
  }

  getHeader(name: string): HeaderValue | undefined {
    return this[FIELDS].get(name.toLowerCase())?.[1];
  }

  getHeaders(): Record<string, HeaderValue> {
    return Object.setPrototypeOf(
      Object.fromEntries([...this[FIELDS]].map(([name, [, value]]) => [name, value])),
      null,
    ) as Record<string, HeaderValue>;
  }

  getHeaderNames(): string[] {
    return [...this[FIELDS].keys()];
  }

  getRawHeaderNames(): string[] {
    return [...this[FIELDS].values()].map(([name]) => name);
  }

  hasHeader(name: string): boolean {
    return this[FIELDS].has(name.toLowerCase());
  }

  removeHeader(name: string): void {
    this._assertOpen('remove');
    if (name.toLowerCase() === 'date') this.sendDate = false;
    this[FIELDS].delete(name.toLowerCase());
  }

  addTrailers(trailers: Record<string, string> | [string, string][]): void {
    this._trailer = (Array.isArray(trailers) ? trailers : Object.entries(trailers))
      .map(([name, value]) => `${name}: ${value}\r\n`)
      .join('');
  }

  flushHeaders(): void {
    if (!this._header) this._implicitHeader();
    this._send(Buffer.alloc(0));
  }

  setTimeout(delay: number, callback?: Callback): this {
    if (callback) this.on('timeout', callback);
    if (this.socket) this.socket.setTimeout(delay);
    else this.once('socket', (socket: Socket) => socket.setTimeout(delay));
    return this;
  }

  cork(): void {}

  uncork(): void {}

  write(chunk: unknown, encoding?: unknown, callback = encoding): boolean {
    return this._write(
      chunk,
      encoding,
      typeof callback === 'function' ? (callback as Callback) : undefined,
      false,
    );
  }

  end(...args: unknown[]): this {
    const callback = args.find((arg) => typeof arg === 'function') as Callback | undefined;
    const [chunk, encoding] = args.filter((arg) => arg !== callback || arg === undefined);
    if (this.finished && !chunk) {
      if (callback && !this.writableFinished) this.on('finish', callback);
      return this;
    }
    if (chunk) this._write(chunk, encoding, undefined, true);
    if (this.finished) return this;
    if (!this._header) {
      this._contentLength = 0;
      this._implicitHeader();
    }
    if (callback) this.once('finish', callback);
    this._send(
      Buffer.from(this._hasBody && this.chunkedEncoding ? `0\r\n${this._trailer}\r\n` : '', 'latin1'),
      () => {
        this.writableFinished = true;
        this.emit('finish');
      },
    );
    this.finished = true;
    return this;
  }

  destroy(error?: Error): this {
    if (this.destroyed) return this;
    this.destroyed = true;
    if (this.socket) this.socket.destroy(error);
    else this.once('socket', (socket: Socket) => socket.destroy(error));
    return this;
  }

  _write(chunk: unknown, encoding: unknown, callback: Callback | undefined, isLast: boolean): boolean {
    const bytes = asBuffer(
      bytesOf(chunk, typeof encoding === 'string' ? (encoding as BufferEncoding) : null, 'chunk'),
    );
    if (this.finished || this.destroyed) {
      const error = this.finished
        ? coded('ERR_STREAM_WRITE_AFTER_END', 'write after end')
        : coded('ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed');
      nextTick(() => (callback?.(error), this.destroyed || this.emit('error', error)));
      return false;
    }
    if (!this._header) {
      if (isLast) this._contentLength = bytes.length;
      this._implicitHeader();
    }
    if (!this._hasBody) return (nextTick(() => callback?.()), true);
    const isChunk = this.chunkedEncoding && bytes.length > 0;
    return this._send(
      isChunk
        ? Buffer.concat([Buffer.from(`${bytes.length.toString(16)}\r\n`), bytes, Buffer.from('\r\n')])
        : bytes,
      callback,
    );
  }

  _send(bytes: Buffer, callback?: Callback): boolean {
    const data = this._headerSent ? bytes : Buffer.concat([Buffer.from(this._header ?? '', 'latin1'), bytes]);
    this._headerSent = true;
    this.outputData.push([data, callback]);
    return this._flush();
  }

  _flush(): boolean {
    const { socket } = this;
    if (!socket) return true;
    let hasRoom = true;
    for (const [data, callback] of this.outputData.splice(0))
      if (!socket.destroyed) hasRoom = socket.write(data, (error) => callback?.(error));
    if (!hasRoom && !this._needsDrain)
      socket.once('drain', () => ((this._needsDrain = false), this.emit('drain')));
    this._needsDrain ||= !hasRoom;
    return hasRoom;
  }

  _storeHeader(firstLine: string, keepAliveSeconds = 0): void {
    const lines = [...this[FIELDS].values()].flatMap(([name, value]) =>
      (Array.isArray(value) && name.toLowerCase() === 'cookie' ? [value.join('; ')] : [value].flat()).map(
        (one) => `${name}: ${one}`,
      ),
    );
    const says = (name: string, word: RegExp): boolean => word.test(String(this.getHeader(name) ?? ''));
    if (this.sendDate && !this.hasHeader('date')) lines.push(`Date: ${new Date().toUTCString()}`);
    const isFramed = this.hasHeader('content-length') || this.useChunkedEncodingByDefault;
    if (this.hasHeader('connection')) this._last = says('connection', /\bclose\b/i);
    else if (this.shouldKeepAlive && isFramed)
      lines.push(
        'Connection: keep-alive',
        ...(keepAliveSeconds && !this.hasHeader('keep-alive')
          ? [`Keep-Alive: timeout=${keepAliveSeconds}`]
          : []),
      );
    else this._last = Boolean(lines.push('Connection: close'));
    this.chunkedEncoding = says('transfer-encoding', /\bchunked\b/i);
    if (
      !this.hasHeader('content-length') &&
      !this.hasHeader('transfer-encoding') &&
      this._hasBody &&
      this.useChunkedEncodingByDefault
    ) {
      this.chunkedEncoding = this._contentLength === null || this.hasHeader('trailer');
      lines.push(
        this.chunkedEncoding ? 'Transfer-Encoding: chunked' : `Content-Length: ${this._contentLength}`,
      );
    }
    this._header = [firstLine, ...lines, '', ''].join('\r\n');
  }

  _assertOpen(verb: string): void {
    if (this._header)
      throw coded('ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);
  }

  /** Headers as an object, as pairs, or as one flat list. */
  _setAll(headers: object = {}): void {
    if (!Array.isArray(headers))
      return Object.entries(headers).forEach(([name, value]) => this.setHeader(name, value as HeaderValue));
    const pairs = (
      Array.isArray(headers[0])
        ? headers
        : headers.flatMap((name: string, at) => (at % 2 ? [] : [[name, headers[at + 1]]]))
    ) as [string, HeaderValue][];
    for (const [name] of pairs) this.removeHeader(name);
    for (const [name, value] of pairs) this.appendHeader(name, value);
  }
}
