import { randomUUID } from 'node:crypto';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { InvalidGrantError, InvalidTokenError } from '@modelcontextprotocol/sdk/server/auth/errors.js';
import { requireBearerAuth } from '@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js';
import { mcpAuthRouter } from '@modelcontextprotocol/sdk/server/auth/router.js';
import { createMcpExpressApp } from '@modelcontextprotocol/sdk/server/express.js';
import { createMcpHandler, ProtocolError, Server } from '@modelcontextprotocol/server';
import { listen } from './http';

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

function toolServer() {
  const server = new Server({ name: 'orchard', version: '1' }, { capabilities: { tools: {} } });
  const properties = { a: true, region: { type: 'string', 'x-mcp-header': 'Region' } };
  server.setRequestHandler('tools/list', () => ({
    tools: [
      { name: 'echo', inputSchema: { type: 'object', properties } },
      { name: 'fail', inputSchema: {} },
      { name: 'draw', inputSchema: { type: 'object' } },
    ],
  }));
  server.setRequestHandler('tools/call', ({ params: { name, arguments: input } }) => {
    if (name === 'fail') throw new ProtocolError(-32_000, 'The barn is locked');
    return {
      content: [
        name === 'draw'
          ? { type: 'image', data: PIXEL, mimeType: 'image/png' }
          : { type: 'text', text: JSON.stringify(input) },
      ],
    };
  });
  return server;
}

/** The grants behind the SDK's own authorisation server, which checks the client, its redirect address and PKCE. */
function grants(resource: string, registers: boolean) {
  const clients = new Map();
  const [codes, access, refresh] = [new Map(), new Map(), new Map()];
  function issue(scopes: string[]) {
    const tokens = { access_token: `at-${randomUUID()}`, refresh_token: `rt-${randomUUID()}` };
    access.set(tokens.access_token, scopes);
    refresh.set(tokens.refresh_token, scopes);
    return { ...tokens, token_type: 'Bearer', scope: scopes.join(' ') };
  }
  /** A code or a refresh token works once, and only for this server. */
  function spend(kept: Map<string, unknown>, key: string, wanted?: URL) {
    const value = kept.get(key);
    if (!kept.delete(key) || wanted?.href !== resource) throw new InvalidGrantError('Spent');
    return value;
  }
  const provider = {
    clientsStore: {
      getClient: (id) => clients.get(id),
      ...(registers && {
        registerClient: (client) => clients.set(client.client_id, client).get(client.client_id),
      }),
    },
    async authorize(_client, params, response) {
      const code = randomUUID();
      codes.set(code, params);
      const back = (answer: object) =>
        `${params.redirectUri}?${new URLSearchParams({ ...answer, state: params.state })}`;
      response
        .type('html')
        .send(`<a href="${back({ code })}">Allow</a> <a href="${back({ error: 'access_denied' })}">Deny</a>`);
    },
    challengeForAuthorizationCode: async (_client, code) => codes.get(code)?.codeChallenge ?? '',
    exchangeAuthorizationCode: async (_client, code, _verifier, _redirect, wanted) =>
      issue(spend(codes, code, wanted).scopes),
    exchangeRefreshToken: async (_client, token, _scopes, wanted) => issue(spend(refresh, token, wanted)),
    async verifyAccessToken(token) {
      if (!access.has(token)) throw new InvalidTokenError(`Expired: ${token}`);
      return { token, clientId: '', scopes: access.get(token), expiresAt: Date.now() };
    },
  };
  return { provider, clients, access, refresh };
}

interface Options {
  /** `current` refuses the older protocol versions. `older` fails on the question which ones it speaks. */
  speaks?: 'current' | 'older';
  /** With `by-hand`, a client must be put into `clients`. */
  oauth?: 'registers' | 'by-hand';
}

/** The official SDK's server. Its authorisation server has another origin. */
export async function startMcpServer({ speaks = 'current', oauth }: Options = {}) {
  const [app, authApp] = [createMcpExpressApp(), createMcpExpressApp()];
  const [server, authServer] = [await listen(app), await listen(authApp)];
  const url = `${server.origin}/mcp`;
  const granted = grants(url, oauth === 'registers');
  const scopes = ['read'];
  app.use((request, response, next) => {
    const allowed =
      speaks === 'older'
        ? 'authorization, content-type, mcp-protocol-version'
        : request.headers['access-control-request-headers'];
    response.set({
      'access-control-allow-origin': '*',
      'access-control-allow-headers': allowed,
      'access-control-expose-headers': 'www-authenticate',
    });
    if (request.method === 'OPTIONS') response.end();
    else if (speaks === 'older' && request.body?.method === 'server/discover') response.status(500).end();
    else next();
  });
  if (oauth) {
    authApp.use(mcpAuthRouter({ provider: granted.provider, issuerUrl: new URL(authServer.origin) }));
    app.get('/about', (_, response) =>
      response.json({ resource: url, authorization_servers: [`${authServer.origin}/`] }),
    );
    app.use(
      '/mcp',
      requireBearerAuth({
        verifier: granted.provider,
        requiredScopes: scopes,
        resourceMetadataUrl: `${server.origin}/about`,
      }),
    );
  }
  const handle = toNodeHandler(
    createMcpHandler(toolServer, { legacy: speaks === 'current' ? 'reject' : 'stateless' }),
  );
  app.all('/mcp', (request, response) => handle(request, response, request.body));
  return { ...granted, url, scopes, close: () => [server, authServer].forEach((one) => one.close()) };
}
