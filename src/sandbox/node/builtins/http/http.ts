import { STATUS_CODES } from 'unenv/node/internal/http/constants';
import { NO_TLS } from '@/sandbox/node/builtins/net';
import { callable, missing } from '@/sandbox/node/errors';
import { Agent, ClientRequest, globalAgent } from './client';
import { IncomingMessage, METHODS } from './incoming';
import { OutgoingMessage, validateHeaderName, validateHeaderValue } from './outgoing';
import { Server, ServerResponse } from './server';

export const http = {
  METHODS,
  STATUS_CODES,
  Agent,
  ClientRequest,
  IncomingMessage,
  OutgoingMessage: callable(OutgoingMessage as unknown as new () => object),
  Server: callable(Server),
  ServerResponse,
  globalAgent,
  maxHeaderSize: 16_384,
  validateHeaderName,
  validateHeaderValue,
  createServer: (...args: ConstructorParameters<typeof Server>) => new Server(...args),
  request: (...args: unknown[]) => new ClientRequest(...args),
  get: (...args: unknown[]) => new ClientRequest(...args).end(),
  ...missing('http', 'setMaxIdleHTTPParsers'),
};

class SecureAgent extends Agent {
  override protocol = 'https:';
  override defaultPort = 443;
}

/** A request can be made, and fails as one without a network does. */
export const https = {
  Agent: callable(SecureAgent),
  globalAgent: new SecureAgent(),
  request: (...args: unknown[]) => new ClientRequest(...args, { protocol: 'https:' }),
  get: (...args: unknown[]) => new ClientRequest(...args, { protocol: 'https:' }).end(),
  ...missing('https', 'createServer Server', NO_TLS),
};

const PSEUDO_HEADERS = ['status', 'method', 'authority', 'scheme', 'path'];
const HEADERS = ['host', 'set-cookie', 'content-length', 'content-type', 'expect'];

export const http2 = {
  constants: Object.fromEntries([
    ...PSEUDO_HEADERS.map((name) => [`HTTP2_HEADER_${name.toUpperCase()}`, `:${name}`]),
    ...HEADERS.map((name) => [`HTTP2_HEADER_${name.toUpperCase().replace('-', '_')}`, name]),
  ]) as object,
  ...missing(
    'http2',
    'connect createServer createSecureServer getDefaultSettings Http2ServerRequest Http2ServerResponse',
  ),
};
