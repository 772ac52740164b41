/** Sockets connect the processes of one command to each other. No real port is opened, and no other host exists. */
import EventEmitter from 'events';
import type { Link } from '@/sandbox/kernel/calls';
import { ERRORS, SystemError, type Errno } from '@/sandbox/kernel/errors';
import { abortError, callable, coded, missing, type Callback } from '@/sandbox/node/errors';
import { Handle, later, nextTick, Timeout, when } from '@/sandbox/node/loop';
import { kernel, now, whole } from '@/sandbox/node/system';
import { PipeStream, type Done } from './stream';

export interface Place {
  port?: number | string | null;
  host?: string | null;
  path?: string | null;
  timeout?: number;
  signal?: AbortSignal;
}

const LOOPBACK = '127.0.0.1';
const NO_NETWORK = "Deskhand's sandbox has no network";

const isIPv4 = (text: string): boolean => /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/.test(text);
const isIPv6 = (text: string): boolean =>
  /^[\da-f:.]+(%[\w.-]+)?$/i.test(text) && URL.canParse(`http://[${text.replace(/%.*/, '')}]`);
const isLocal = (host: string): boolean =>
  /^((.*\.)?localhost|(::ffff:)?127(\.\d+){3}|0\.0\.0\.0|::1?)$/i.test(host);

function socketError(code: Errno, syscall: string, { host, port, path }: Place, why = ''): Error {
  const address = path ?? host ?? LOOPBACK;
  const said = syscall === 'listen' ? `${code}: ${ERRORS[code][1]}` : code;
  const error = new Error(`${syscall} ${said} ${address}${path ? '' : `:${port}`}${why && ` (${why})`}`);
  return Object.assign(error, { errno: -ERRORS[code][0], code, syscall, address, port: Number(port) });
}

function placeOf(args: unknown[]): [Place, Callback | undefined] {
  const [first, second] = args;
  const isPath = typeof first === 'string' && Number.isNaN(Number(first));
  const place =
    typeof first === 'object' && first
      ? first
      : isPath
        ? { path: first }
        : {
            port: typeof first === 'function' ? 0 : first,
            host: typeof second === 'string' ? second : undefined,
          };
  return [place as Place, args.find((arg) => typeof arg === 'function') as Callback | undefined];
}

function addressOf({ path, port }: Place): string | number {
  const number = Number(port ?? 0);
  if (path) return whole(path);
  if (Number.isInteger(number) && number >= 0 && number < 65_536) return number;
  throw coded(
    'ERR_SOCKET_BAD_PORT',
    `options.port should be >= 0 and < 65536. Received ${String(port)}.`,
    RangeError,
  );
}

const familyOf = (address?: string): string => (address?.includes(':') ? 'IPv6' : 'IPv4');

class SocketBase extends PipeStream {
  connecting = false;
  timeout?: number;
  declare server?: Server;
  // On the prototype, so that a test can put a getter of its own there.
  declare remoteAddress?: string;
  declare remotePort?: number;
  declare localAddress?: string;
  declare localPort?: number;
  private timer?: Timeout;

  constructor({ allowHalfOpen = false, signal }: { allowHalfOpen?: boolean; signal?: AbortSignal } = {}) {
    super({ allowHalfOpen, signal, emitClose: false });
  }

  get pending(): boolean {
    return this.from === undefined;
  }

  get remoteFamily(): string {
    return familyOf(this.remoteAddress);
  }

  get readyState(): string {
    return this.connecting
      ? 'opening'
      : this.readable
        ? this.writable
          ? 'open'
          : 'readOnly'
        : this.writable
          ? 'writeOnly'
          : 'closed';
  }

  _attach({ from, to }: Link, address: string, localPort?: number, remotePort?: number): void {
    Object.assign(this, {
      from,
      to,
      localAddress: address,
      remoteAddress: address,
      localPort,
      remotePort,
      connecting: false,
    });
    this._read();
  }

  connect(...args: unknown[]): this {
    const [place, callback] = placeOf(args);
    const address = addressOf(place);
    const host = place.host ?? 'localhost';
    if (callback) this.once('connect', callback);
    if (place.timeout) this.setTimeout(place.timeout);
    this.connecting = true;
    if (!place.path && !isLocal(host)) {
      later(() => this.destroy(socketError('ENETUNREACH', 'connect', place, NO_NETWORK)));
      return this;
    }
    this.handle.activate(true);
    when(
      kernel.connect(address),
      (link) => {
        this._attach(link, host === '::1' ? host : LOOPBACK, link.port, Number(address));
        if (this.destroyed) return super._destroy(null, () => {});
        this.emit('connect');
        this.emit('ready');
      },
      (error) =>
        this.destroy(socketError((error as SystemError).code, 'connect', { ...place, host: LOOPBACK })),
    );
    return this;
  }

  address(): object {
    return this.pending
      ? {}
      : { address: this.localAddress, family: familyOf(this.localAddress), port: this.localPort };
  }

  setTimeout(delay: number, callback?: Callback): this {
    this.timer?.close();
    this.timeout = delay;
    this.timer =
      delay > 0 && !this.destroyed
        ? new Timeout(() => this.emit('timeout'), delay, [], false).unref()
        : undefined;
    if (callback) this[delay > 0 ? 'once' : 'off']('timeout', callback);
    return this;
  }

  // They tune packets, and there are none.
  setNoDelay(): this {
    return this;
  }

  setKeepAlive(): this {
    return this;
  }

  destroySoon(): void {
    this.end(() => this.destroy());
  }

  resetAndDestroy(): this {
    return this.destroy();
  }

  override _write(chunk: Uint8Array, encoding: string, done: Done): void {
    if (this.connecting) this.once('connect', () => this._write(chunk, encoding, done));
    else if (this.pending) done(coded('ERR_SOCKET_CLOSED', 'Socket is closed'));
    // As with TCP, a write to a peer that has gone succeeds. The end of its input says what happened.
    else super._write(chunk, encoding, () => done());
  }

  override _final(done: Done): void {
    if (this.connecting) this.once('connect', () => this._final(done));
    else super._final(done);
  }

  override _destroy(error: Error | null, done: Done): void {
    this.timer?.close();
    this.connecting = false;
    super._destroy(error, done);
    later(() => this.emit('close', Boolean(error)));
  }

  protected override onActivity(): void {
    this.timer?.refresh();
  }
}

export const Socket = callable(Object.defineProperty(SocketBase, 'name', { value: 'Socket' }));
export type Socket = SocketBase;

export class Server extends EventEmitter {
  protected readonly sockets = new Set<Socket>();
  protected allowHalfOpen: boolean;
  private readonly handle = new Handle();
  private bound?: { address: string | number; host: string };
  private isClosing = false;

  constructor(options?: object | Callback, listener?: Callback) {
    super();
    this.allowHalfOpen = Boolean((options as { allowHalfOpen?: boolean } | undefined)?.allowHalfOpen);
    const onConnection = typeof options === 'function' ? (options as Callback) : listener;
    if (onConnection) this.on('connection', onConnection);
  }

  get listening(): boolean {
    return this.bound !== undefined;
  }

  /** Packages look at it to tell whether the server listens. */
  get _handle(): object | null {
    return this.bound ? this.handle : null;
  }

  listen(...args: unknown[]): this {
    if (this.bound)
      throw coded(
        'ERR_SERVER_ALREADY_LISTEN',
        'Listen method has been called more than once without closing.',
      );
    const [place, callback] = placeOf(args);
    const host = place.host === 'localhost' ? LOOPBACK : (place.host ?? '::');
    if (callback) this.once('listening', callback);
    place.signal?.addEventListener('abort', () => this.close());
    try {
      this.bound = { address: now().listen(addressOf(place)), host };
    } catch (error) {
      if (!(error instanceof SystemError)) throw error;
      nextTick(() => this.emit('error', socketError(error.code, 'listen', { ...place, host })));
      return this;
    }
    this.handle.activate(true);
    nextTick(() => this.bound && this.emit('listening'));
    this.accept(this.bound);
    return this;
  }

  address(): object | string | null {
    if (!this.bound) return null;
    const { address, host } = this.bound;
    return typeof address === 'string' ? address : { address: host, family: familyOf(host), port: address };
  }

  close(callback?: Callback): this {
    const error = this.bound ? undefined : coded('ERR_SERVER_NOT_RUNNING', 'Server is not running.');
    if (callback) this.once('close', () => (error ? callback(error) : callback()));
    if (this.bound) now().unlisten(this.bound.address);
    [this.bound, this.isClosing] = [undefined, true];
    this.handle.activate(false);
    this.closeIfDrained();
    return this;
  }

  getConnections(callback: Callback): void {
    nextTick(callback, null, this.sockets.size);
  }

  ref(): this {
    this.handle.ref();
    return this;
  }

  unref(): this {
    this.handle.unref();
    return this;
  }

  private accept(bound: NonNullable<Server['bound']>): void {
    when(kernel.accept(bound.address), (link) => {
      if (!link) return;
      if (this.bound === bound) this.accept(bound);
      const socket = new Socket({ allowHalfOpen: this.allowHalfOpen });
      socket.server = this;
      socket._attach(
        link,
        bound.host === '::' ? `::ffff:${LOOPBACK}` : bound.host === '::1' ? '::1' : LOOPBACK,
        Number(bound.address),
        link.port,
      );
      this.sockets.add(socket);
      socket.on('close', () => (this.sockets.delete(socket), this.closeIfDrained()));
      this.emit('connection', socket);
    });
  }

  private closeIfDrained(): void {
    if (!this.isClosing || this.sockets.size > 0) return;
    this.isClosing = false;
    nextTick(() => this.emit('close'));
  }
}

export function connect(...args: unknown[]): Socket {
  const [place] = placeOf(args);
  if (place.signal?.aborted) return new Socket().destroy(abortError(place.signal));
  return new Socket(place).connect(...args);
}

export const net = {
  Socket,
  Stream: Socket,
  Server: callable(Server),
  connect,
  createConnection: connect,
  createServer: (...args: ConstructorParameters<typeof Server>) => new Server(...args),
  isIPv4,
  isIPv6,
  isIP: (text: string) => (isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0),
  getDefaultAutoSelectFamily: () => false,
  ...missing('net', 'BlockList SocketAddress setDefaultAutoSelectFamily'),
};

export const NO_TLS = 'it has no network, and no TLS';
export const tls = {
  rootCertificates: [],
  ...missing(
    'tls',
    'connect createServer createSecureContext checkServerIdentity getCiphers Server TLSSocket SecureContext',
    NO_TLS,
  ),
};

async function lookup(host: string, options?: { all?: boolean }): Promise<object> {
  const address = isIPv4(host) || isIPv6(host) ? host : isLocal(host) ? LOOPBACK : undefined;
  if (!address)
    throw Object.assign(coded('ENOTFOUND', `getaddrinfo ENOTFOUND ${host} (${NO_NETWORK})`), {
      syscall: 'getaddrinfo',
      hostname: host,
    });
  const found = { address, family: net.isIP(address) };
  return options?.all ? [found] : found;
}

let resultOrder = 'verbatim';
const resolving = {
  getDefaultResultOrder: () => resultOrder,
  setDefaultResultOrder: (order: string) => void (resultOrder = order),
  ...missing(
    'dns',
    'resolve resolve4 resolve6 resolveAny resolveCname resolveMx resolveNs resolveSrv resolveTxt reverse lookupService getServers setServers Resolver',
    'it has no network',
  ),
};
export const dnsPromises = { ...resolving, lookup };
export const dns = {
  ...resolving,
  promises: dnsPromises,
  ADDRCONFIG: 32,
  V4MAPPED: 8,
  ALL: 16,
  lookup(host: string, ...rest: unknown[]) {
    const callback = rest.pop() as Callback;
    when(
      lookup(host, rest[0] as object),
      (found) => (Array.isArray(found) ? callback(null, found) : callback(null, ...Object.values(found))),
      callback,
    );
  },
};
