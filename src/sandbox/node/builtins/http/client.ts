import { Buffer } from 'buffer';
import EventEmitter from 'events';
import { urlToHttpOptions } from 'unenv/node/url';
import { connect, NO_TLS, type Place, type Socket } from '@/sandbox/node/builtins/net';
import { abortError, callable, coded, unavailable, type Callback } from '@/sandbox/node/errors';
import { later, nextTick } from '@/sandbox/node/loop';
import { connectionReset, readMessages, type IncomingMessage } from './incoming';
import { OutgoingMessage, validateHeaderName } from './outgoing';

export interface Options extends Place {
  protocol?: string | null;
  hostname?: string | null;
  method?: string;
  headers?: object;
  auth?: string | null;
  socketPath?: string;
  setHost?: boolean;
  agent?: AgentBase | false;
  createConnection?: (options: Place, done: Callback) => Socket | undefined;
}

/** Each request gets a connection of its own, since one costs nothing here. */
class AgentBase extends EventEmitter {
  readonly keepAlive: boolean;
  protocol = 'http:';
  defaultPort = 80;
  maxSockets = Infinity;
  sockets = {};
  freeSockets = {};
  requests = {};

  constructor(readonly options: { keepAlive?: boolean } = {}) {
    super();
    this.keepAlive = options.keepAlive ?? false;
  }

  createConnection(options: Place, _done?: Callback): Socket | undefined {
    return connect(options);
  }

  getName({ host = 'localhost', port = '' }: Place = {}): string {
    return `${host}:${port}:`;
  }

  addRequest(request: ClientRequest, options: Place): void {
    request._connect((done) => this.createConnection(options, done));
  }

  destroy(): void {}
}

export const Agent = callable(Object.defineProperty(AgentBase, 'name', { value: 'Agent' }));
export const globalAgent = new Agent({ keepAlive: true });

export class ClientRequest extends OutgoingMessage {
  readonly method: string;
  readonly host: string;
  readonly protocol: string;
  readonly agent?: AgentBase;
  path: string;
  aborted = false;
  reusedSocket = false;
  res: IncomingMessage | null = null;
  private hasFailed = false;

  constructor(...args: unknown[]) {
    super();
    const parts = args
      .map((arg) => (typeof arg === 'string' ? new URL(arg) : arg))
      .map((arg) => (arg instanceof URL ? urlToHttpOptions(arg) : arg));
    const options = Object.assign({}, ...parts.filter((part) => typeof part === 'object')) as Options;
    const callback = args.find((arg) => typeof arg === 'function') as Callback | undefined;
    const { method, headers, auth, signal, timeout, setHost = true, agent, createConnection } = options;
    validateHeaderName(method || 'GET', 'Method');
    [this.method, this.path, this.protocol] = [
      (method || 'GET').toUpperCase(),
      options.path || '/',
      options.protocol ?? 'http:',
    ];
    this.host = options.hostname || options.host || 'localhost';
    if (/[^\u0021-\u00ff]/.test(this.path))
      throw coded('ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters', TypeError);
    this.agent = agent || (agent === false ? new Agent() : createConnection ? undefined : globalAgent);
    this.shouldKeepAlive = this.agent?.keepAlive ?? false;
    this.useChunkedEncodingByDefault = !/^(GET|HEAD|DELETE|OPTIONS|TRACE|CONNECT)$/.test(this.method);
    const port = Number(options.port || 80);
    this._setAll(headers ?? undefined);
    if (setHost && !this.hasHeader('host'))
      this.setHeader(
        'Host',
        `${this.host.includes(':') ? `[${this.host}]` : this.host}${port === 80 ? '' : `:${port}`}`,
      );
    if (auth && !this.hasHeader('authorization'))
      this.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
    if (callback) this.once('response', callback);
    if (timeout) this.setTimeout(timeout);
    const abort = (): void => void this.destroy(abortError(signal));
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort);
    const place = { ...options, host: this.host, port, path: options.socketPath, signal: undefined };
    if (this.protocol === 'https:') later(() => this.fail(unavailable(`https://${this.host}`, NO_TLS)));
    else if (this.agent) this.agent.addRequest(this, place);
    else this._connect((done) => createConnection?.(place, done));
    if (this.hasHeader('expect')) this.flushHeaders();
  }

  _implicitHeader(): void {
    // A request is framed by its headers or has no body, so it can keep its connection either way.
    if (this.shouldKeepAlive && !this.hasHeader('connection')) this.setHeader('Connection', 'keep-alive');
    this._storeHeader(`${this.method} ${this.path} HTTP/1.1`);
  }

  _connect(make: (done: Callback) => Socket | undefined): void {
    let isDone = false;
    const done: Callback = (error, socket) => {
      if (isDone || (!error && !socket)) return;
      isDone = true;
      if (error) nextTick(() => this.fail(error as Error));
      else this.onSocket(socket as Socket);
    };
    done(null, make(done));
  }

  onSocket(socket: Socket): void {
    const listeners = {
      error: (error: Error) => (this.res ? this.res.destroy(error) : this.fail(error)),
      timeout: () => (this.emit('timeout'), this.res?.emit('timeout')),
      close: () => {
        if (!this.res) this.fail(connectionReset('socket hang up'));
        else if (!this.res.complete) this.res.destroy(connectionReset('aborted'));
        this.destroyed = true;
        this.emit('close');
      },
    };
    for (const [name, listener] of Object.entries(listeners)) socket.on(name, listener);
    nextTick(() => {
      this.socket = socket;
      readMessages(socket, 'RESPONSE', {
        onError: (error) => socket.destroy(error),
        onHead: (response) => this.onHead(response),
        onComplete: (response) => {
          if (response !== this.res) return;
          if (this.finished) socket.destroySoon();
          else this.once('finish', () => socket.destroySoon());
        },
        onUpgrade: (response, head) => {
          for (const [name, listener] of Object.entries(listeners)) socket.off(name, listener);
          if (!this.emit(this.method === 'CONNECT' ? 'connect' : 'upgrade', response, socket, head))
            socket.destroy();
          this.emit('close');
        },
      });
      this.emit('socket', socket);
      this._flush();
    });
  }

  abort(): void {
    if (!this.aborted) nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  }

  // They tune packets, and there are none.
  setNoDelay(): void {}

  setSocketKeepAlive(): void {}

  private onHead(response: IncomingMessage): 'body' | 'none' | 'upgrade' {
    const status = response.statusCode ?? 0;
    if ((status === 101 && response.upgrade) || this.method === 'CONNECT') return 'upgrade';
    if (status < 200 && status !== 101) {
      if (status === 100) this.emit('continue');
      this.emit('information', response);
      return 'none';
    }
    this.res = Object.assign(response, { req: this });
    if (!this.emit('response', response)) response.resume();
    return this.method === 'HEAD' || [101, 204, 304].includes(status) ? 'none' : 'body';
  }

  private fail(error: Error): void {
    if (this.hasFailed) return;
    this.hasFailed = true;
    this.emit('error', error);
  }
}
