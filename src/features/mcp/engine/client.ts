import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import {
  StreamableHTTPClientTransport,
  StreamableHTTPError,
} from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import {
  CallToolResultSchema,
  ListToolsResultSchema,
  McpError,
  type CallToolResult,
} from '@modelcontextprotocol/sdk/types.js';
import { DeskhandError } from '@/base/errors';
import { clip } from '@/base/text';
import type { McpTool } from '@/features/mcp/contract';

const MAX_TOOLS = 500;
const CONNECT_SECONDS = 15;
const CALL_SECONDS = 120;
const SESSION_GONE = [400, 404];

export interface Address {
  url: string;
  headers: Record<string, string>;
}

/** One session for each server, since a server may keep state in it from call to call. */
const sessions = new Map<string, Promise<Client>>();

function explain(error: unknown, { url, headers }: Address): DeskhandError {
  const secrets = Object.values(headers)
    .map((value) => value.replace(/^\w+ /, ''))
    .filter((value) => value.length > 3);
  const cause = clip(
    secrets.reduce((text, secret) => text.replaceAll(secret, '[key]'), (error as Error).message),
    300,
  );
  const status = error instanceof StreamableHTTPError ? error.code : undefined;
  const details = { url, cause };
  if (status === 401 || status === 403)
    return new DeskhandError('mcp_refused', `${url} refused the credentials. ${cause}`, details);
  if (status === 404 || status === 405 || status === -1) {
    return new DeskhandError(
      'mcp_not_found',
      `${url} is no Streamable HTTP endpoint. Its path is often /mcp.`,
      details,
    );
  }
  if (error instanceof TypeError) {
    return new DeskhandError(
      'mcp_unreachable',
      `No answer from ${url}. It is down, or does not accept calls from a browser (CORS).`,
      details,
    );
  }
  if (status === 400 && /session|initializ/i.test(cause)) {
    return new DeskhandError(
      'mcp_no_session',
      `${url} hides its Mcp-Session-Id header from browsers.`,
      details,
    );
  }
  return new DeskhandError('mcp_error', `The MCP server reported an error: ${cause}`, details);
}

async function connect({ url, headers }: Address): Promise<Client> {
  const client = new Client({ name: 'deskhand', version: '1' });
  const transport = new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers, credentials: 'omit' },
  });
  await client.connect(transport, { timeout: CONNECT_SECONDS * 1000 });
  return client;
}

function sessionOf(address: Address): Promise<Client> {
  const key = JSON.stringify(address);
  const session = sessions.get(key) ?? connect(address);
  sessions.set(key, session);
  return session;
}

export async function disconnect(url: string): Promise<void> {
  const own = [...sessions].filter(([key]) => (JSON.parse(key) as Address).url === url);
  for (const [key] of own) sessions.delete(key);
  await Promise.allSettled(own.map(async ([, session]) => (await session).close()));
}

/** Plain requests, since the SDK's own `listTools` compiles each output schema into code. */
export async function listTools(address: Address, signal: AbortSignal, isRetry = false): Promise<McpTool[]> {
  const hadSession = sessions.has(JSON.stringify(address));
  try {
    const client = await sessionOf(address);
    const tools: McpTool[] = [];
    let cursor: string | undefined;
    for (let page = 0; page === 0 || (cursor && page < MAX_TOOLS && tools.length < MAX_TOOLS); page++) {
      const listed = await client.request(
        { method: 'tools/list', params: { cursor } },
        ListToolsResultSchema,
        { signal, timeout: CONNECT_SECONDS * 1000 },
      );
      tools.push(
        ...listed.tools.map(({ name, description = '', inputSchema }) => ({
          name,
          description: clip(description, 2000),
          inputSchema,
        })),
      );
      cursor = listed.nextCursor;
    }
    return tools.slice(0, MAX_TOOLS);
  } catch (error) {
    signal.throwIfAborted();
    await disconnect(address.url);
    // A server that has restarted has forgotten the session.
    const forgotten = error instanceof StreamableHTTPError && SESSION_GONE.includes(error.code ?? 0);
    if (hadSession && !isRetry && (forgotten || error instanceof TypeError))
      return listTools(address, signal, true);
    throw explain(error, address);
  }
}

function textOf({ content, structuredContent }: CallToolResult): string {
  const parts = content.map((part) => {
    if (part.type === 'text') return part.text;
    if (part.type === 'resource_link') return `[${part.name}](${part.uri})`;
    if (part.type === 'resource')
      return 'text' in part.resource ? part.resource.text : `[A file that is not text: ${part.resource.uri}]`;
    return `[${part.mimeType}, which cannot be shown]`;
  });
  return parts.join('\n') || JSON.stringify(structuredContent ?? {});
}

export async function callTool(
  address: Address,
  name: string,
  input: object,
  signal: AbortSignal,
): Promise<{ text: string; value: unknown }> {
  const params = { name, arguments: { ...input } };
  const result = await (
    await sessionOf(address)
  )
    .request({ method: 'tools/call', params }, CallToolResultSchema, { signal, timeout: CALL_SECONDS * 1000 })
    .catch((error: unknown) => {
      // Only a refusal shows that nothing happened. A server, or a gateway before it, can fail after the work is done.
      if (
        (error instanceof StreamableHTTPError && (error.code ?? 0) < 500) ||
        (error instanceof McpError && error.code < -32001)
      )
        throw explain(error, address);
      throw new DeskhandError(
        'outcome_unknown',
        'Outcome unknown: the MCP server did not answer. Check before repeating the call.',
      );
    });
  const text = textOf(result);
  if (result.isError) throw new DeskhandError('mcp_error', text, { cause: clip(text, 300) });
  return { text, value: result.structuredContent };
}
