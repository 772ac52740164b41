import { STATUS_CODES } from 'unenv/node/internal/http/constants';
import { Server as NetServer, type Socket } from '@/sandbox/node/builtins/net';
import { callable, coded, type Callback } from '@/sandbox/node/errors';
import { nextTick } from '@/sandbox/node/loop';
import { connectionReset, readMessages, type IncomingMessage } from './incoming';
import { OutgoingMessage } from './outgoing';

class Response extends OutgoingMessage {
  declare statusCode: number;
  declare statusMessage?: string;
  closed = false;
  _keepAliveSeconds = 0;

  constructor(readonly req: IncomingMessage) {
    super();
    this.sendDate = true;
    this._hasBody = req.method !== 'HEAD';
    if (req.httpVersionMinor < 1) this.useChunkedEncodingByDefault = this.shouldKeepAlive = false;
  }

  _implicitHeader(): void {
    this.writeHead(this.statusCode);
  }

  writeHead(given: number, reason?: string | object, headers?: object): this {
    this._assertOpen('write');
    const status = given | 0;
    if (status < 100 || status > 999)
      throw coded('ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${given}`, RangeError);
    this.statusCode = status;
    this.statusMessage =
      typeof reason === 'string'
        ? reason
        : this.statusMessage || ((STATUS_CODES as Record<number, string>)[status] ?? 'unknown');
    this._setAll((typeof reason === 'object' ? reason : headers) ?? undefined);
    if (/[^\t\x20-\x7e\x80-\xff]/.test(this.statusMessage))
      throw coded('ERR_INVALID_CHAR', 'Invalid character in statusMessage', TypeError);
    if (status === 204 || status === 304 || status < 200) this._hasBody = false;
    this._storeHeader(`HTTP/1.1 ${status} ${this.statusMessage}`, this._keepAliveSeconds);
    return this;
  }

  writeContinue(): void {
    this.req.socket.write('HTTP/1.1 100 Continue\r\n\r\n');
  }

  assignSocket(socket: Socket): void {
    this.socket = Object.assign(socket, { _httpMessage: this });
    this.emit('socket', socket);
    this._flush();
  }

  detachSocket(socket: Socket): void {
    Object.assign(socket, { _httpMessage: null });
    this.socket = null;
  }

  _close(): void {
    if (this.closed) return;
    this.closed = this.destroyed = true;
    this.emit('close');
  }
}
Response.prototype.statusCode = 200;

export const ServerResponse = callable(Object.defineProperty(Response, 'name', { value: 'ServerResponse' }));

interface Options {
  IncomingMessage?: typeof IncomingMessage;
  ServerResponse?: typeof ServerResponse;
  keepAliveTimeout?: number;
}

export class Server extends NetServer {
  timeout = 0;
  keepAliveTimeout: number;
  headersTimeout = 60_000;
  requestTimeout = 300_000;
  /** The responses that each connection owes, in order. */
  private readonly owed = new Map<Socket, Response[]>();
  private readonly options: Options;

  constructor(options?: Options | Callback, listener?: Callback) {
    super({ allowHalfOpen: true });
    this.options = typeof options === 'object' ? (options ?? {}) : {};
    this.keepAliveTimeout = this.options.keepAliveTimeout ?? 5000;
    const onRequest = typeof options === 'function' ? options : listener;
    if (onRequest) this.on('request', onRequest);
    // A subclass may copy this object's members to its own, so the listener uses the one that emits.
    this.on('connection', function (this: Server, socket: Socket) {
      this._converse(socket);
    });
  }

  setTimeout(delay: number, callback?: Callback): this {
    this.timeout = delay;
    return callback ? this.on('timeout', callback) : this;
  }

  closeAllConnections(): void {
    for (const socket of this.owed.keys()) socket.destroy();
  }

  closeIdleConnections(): void {
    for (const [socket, responses] of this.owed)
      if (responses.every(({ finished }) => finished)) socket.destroySoon();
  }

  override close(callback?: Callback): this {
    this.closeIdleConnections();
    return super.close(callback);
  }

  _converse(socket: Socket): void {
    const owed: Response[] = [];
    this.owed.set(socket, owed);
    const upgradeEvent = ({ method }: IncomingMessage): string =>
      method === 'CONNECT' ? 'connect' : 'upgrade';
    const onError = (error: Error): void => {
      if (this.emit('clientError', error, socket)) return;
      if (socket.writable && !owed[0]?._headerSent)
        socket.write('HTTP/1.1 400 Bad Request\r\nConnection: close\r\n\r\n');
      socket.destroy();
    };
    const listeners = {
      error: onError,
      end: () => socket.end(),
      timeout: () =>
        [owed[0]?.req, owed[0], this].filter((one) => one?.emit('timeout', socket)).length > 0 ||
        socket.destroy(),
      close: () => {
        this.owed.delete(socket);
        for (const response of owed.splice(0)) {
          response.req.destroy(connectionReset('aborted'));
          response._close();
        }
      },
    };
    for (const [name, listener] of Object.entries(listeners)) socket.on(name, listener);
    readMessages(socket, 'REQUEST', {
      Message: this.options.IncomingMessage,
      onError,
      onHead: (request, keepAlive) => {
        if (request.upgrade && this.listenerCount(upgradeEvent(request)) > 0) return 'upgrade';
        socket.setTimeout(this.timeout);
        this.respond(request, keepAlive, owed);
        return 'body';
      },
      onUpgrade: (request, head) => {
        this.owed.delete(socket);
        for (const [name, listener] of Object.entries(listeners)) socket.off(name, listener);
        this.emit(upgradeEvent(request), request, socket, head);
      },
    });
  }

  private respond(request: IncomingMessage, keepAlive: boolean, owed: Response[]): void {
    const { socket } = request;
    const response = new (this.options.ServerResponse ?? ServerResponse)(request);
    response.shouldKeepAlive = keepAlive;
    response._keepAliveSeconds = Math.floor(this.keepAliveTimeout / 1000);
    if (owed.push(response) === 1) response.assignSocket(socket);
    response.on('finish', () => {
      owed.shift();
      if (!request._consuming) request.resume();
      response.detachSocket(socket);
      nextTick(() => response._close());
      if (response._last) socket.destroySoon();
      else if (owed[0]) owed[0].assignSocket(socket);
      else socket.setTimeout(this.keepAliveTimeout);
    });
    if (/100-continue/i.test(String(request.headers.expect))) {
      if (this.emit('checkContinue', request, response)) return;
      response.writeContinue();
    }
    this.emit('request', request, response);
  }
}
