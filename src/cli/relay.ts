import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { CLIENT_INFO_META_KEY, Server, type CallToolResult, type Tool } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { WebSocket } from 'ws';
import { failure, MAX_MESSAGE_BYTES, parseMessage, startHub } from './hub';
import tools from './mcp-tools.json';

export interface RelayOptions {
  port: number;
  /** Where the app may be served from. */
  origins: string[];
  readOnly: boolean;
}

export function newToken(): string {
  return randomBytes(24).toString('base64url');
}

/** Sends calls to the hub. When the hub's process ends, whichever relay is quickest becomes the next. */
function linkToHub({ port, origins }: RelayOptions): (call: object) => Promise<unknown> {
  const waiting = new Map<unknown, (result: unknown) => void>();
  let link: Promise<WebSocket | null>;

  async function connect(): Promise<WebSocket | null> {
    await startHub(port, origins);
    const socket = new WebSocket(`ws://127.0.0.1:${port}/relay`, {
      maxPayload: MAX_MESSAGE_BYTES,
      handshakeTimeout: 5000,
    });
    const [opened] = await Promise.allSettled([once(socket, 'open')]);
    if (opened.status === 'rejected') return null;
    socket.on('error', () => socket.terminate());
    socket.on('message', (data) => {
      const { id, result } = parseMessage(data);
      waiting.get(id)?.(result);
    });
    socket.on('close', () => {
      for (const resolve of waiting.values())
        resolve(failure('The relay lost its connection. The call may or may not have had its effect.'));
      link = connect();
    });
    return socket;
  }

  link = connect();
  return async (call) => {
    const socket = (await link) ?? (await (link = connect()));
    if (!socket)
      return failure(
        `Another program is using port ${port}. Choose a free one with --port, and in Deskhand's settings.`,
      );
    const id = randomUUID();
    const message = JSON.stringify({ ...call, id });
    if (Buffer.byteLength(message) > MAX_MESSAGE_BYTES / 2)
      return failure('The input is over the limit of 2 MB.');
    socket.send(message);
    return new Promise((resolve) => waiting.set(id, resolve)).finally(() => waiting.delete(id));
  };
}

/** An MCP server on stdio. Its tool list is built in, since clients ask for it once, perhaps before any tab is open. */
export async function runRelay(options: RelayOptions): Promise<void> {
  const { readOnly } = options;
  const token = process.env.DESKHAND_MCP_TOKEN || newToken();
  if (token.length < 16) throw new Error('DESKHAND_MCP_TOKEN needs at least 16 characters.');
  const send = linkToHub(options);
  process.stdin.on('end', () => process.exit());
  // The client's first message decides between the current protocol version and the older ones.
  serveStdio(() => {
    const server = new Server({ name: 'deskhand', version: '1' }, { capabilities: { tools: {} } });
    server.setRequestHandler('tools/list', () => ({
      tools: tools.filter(({ annotations }) => !readOnly || annotations.readOnlyHint) as unknown as Tool[],
    }));
    server.setRequestHandler(
      'tools/call',
      async ({ params: { name, arguments: input = {} } }, { mcpReq }) => {
        const stated = (mcpReq.envelope as Record<string, { name?: string } | undefined> | undefined)?.[
          CLIENT_INFO_META_KEY
        ];
        const client = (stated ?? server.getClientVersion())?.name ?? 'MCP client';
        return (await send({ token, client, readOnly, name: name.slice(0, 200), input })) as CallToolResult;
      },
    );
    return server;
  });
}
