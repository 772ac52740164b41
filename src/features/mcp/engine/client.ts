import {
  Client,
  extractWWWAuthenticateParams,
  ProtocolError,
  StreamableHTTPClientTransport,
  type CallToolResult,
  type JSONRPCMessage,
  type Tool,
} from '@modelcontextprotocol/client';
import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { clip } from '@/base/text';
import type { McpServer, McpTool } from '@/features/mcp/contract';
import { explain, isRefusal, statusOf } from './failures';
import type { Vault } from './grants';
import { bearerOf, type Challenge } from './oauth';

const MAX_TOOLS = 500;
const CONNECT_MS = 15_000;
const CALL_MS = 120_000;
const SESSION_GONE = [400, 404];

export interface Address extends Pick<McpServer, 'id' | 'url' | 'oauth'> {
  headers: Record<string, string>;
  vault: Vault;
}

/** One session for each server, since a server may keep state in it from call to call. */
const sessions = new Map<string, Promise<Client>>();
/** By URL, what came with its latest 401. The SDK's errors leave that out. */
const challenges = new Map<string, Challenge>();

const keyOf = ({ id, url, oauth, headers }: Address): string => JSON.stringify({ id, url, oauth, headers });

const listedTool = z.object({
  name: z.string(),
  description: z.string().catch(''),
  inputSchema: z.record(z.string(), z.unknown()).catch({}),
});

/** The SDK refuses a whole list over one tool that is out of form, such as one with `inputSchema: {}`. */
function withToolsInForm(message: JSONRPCMessage): JSONRPCMessage {
  if (!('result' in message) || !Array.isArray(message.result.tools)) return message;
  const tools = message.result.tools
    .flatMap((tool) => listedTool.safeParse(tool).data ?? [])
    .map(({ inputSchema, ...tool }) => ({
      ...tool,
      inputSchema: {
        ...Object.fromEntries(
          Object.entries(inputSchema).filter(
            ([key, value]) => value !== null && (key !== 'required' || Array.isArray(value)),
          ),
        ),
        type: 'object',
      },
    }));
  return { ...message, result: { ...message.result, tools } };
}

async function connectIn(mode: 'auto' | 'legacy', address: Address): Promise<Client> {
  const { url, headers, oauth, vault } = address;
  const client = new Client({ name: 'deskhand', version: '1' }, { versionNegotiation: { mode } });
  const transport = new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers, credentials: 'omit' },
    authProvider: oauth && bearerOf(vault, address),
    onInsufficientScope: 'throw',
    async fetch(...request) {
      const response = await fetch(...request);
      if (response.status === 401) challenges.set(url, extractWWWAuthenticateParams(response));
      return response;
    },
  });
  await client.connect(transport, { timeout: CONNECT_MS });
  const { onmessage: receive } = transport;
  Object.assign(transport, { onmessage: (message: JSONRPCMessage) => receive?.(withToolsInForm(message)) });
  return client;
}

/**
 * Asks first which versions the server speaks. An older server may fail on that question, or its CORS rules may
 * not allow the headers of it, and the SDK forgives that only in a window.
 */
function connect(address: Address): Promise<Client> {
  return connectIn('auto', address).catch((error: unknown) => {
    if (isRefusal(error) || error instanceof DeskhandError || error instanceof ProtocolError) throw error;
    return connectIn('legacy', address);
  });
}

function sessionOf(address: Address): Promise<Client> {
  const session = sessions.get(keyOf(address)) ?? connect(address);
  sessions.set(keyOf(address), session);
  return session;
}

export async function disconnect(url: string): Promise<void> {
  const own = [...sessions].filter(([key]) => (JSON.parse(key) as Address).url === url);
  for (const [key] of own) sessions.delete(key);
  await Promise.allSettled(own.map(async ([, session]) => (await session).close()));
}

/** How the server wants to be signed in to, as it tells a caller that is not. */
export async function challengeOf(address: Address): Promise<Challenge> {
  await connect({ ...address, oauth: undefined }).then(
    (client) => client.close(),
    () => {},
  );
  const { resourceMetadataUrl, scope } = challenges.get(address.url) ?? {};
  return { resourceMetadataUrl, scope };
}

/** Plain requests, since the SDK's own `listTools` may answer from a cache. */
export async function listTools(address: Address, signal: AbortSignal, isRetry = false): Promise<McpTool[]> {
  const hadSession = sessions.has(keyOf(address));
  try {
    const client = await sessionOf(address);
    const tools: McpTool[] = [];
    let cursor: string | undefined;
    for (let page = 0; page === 0 || (cursor && page < MAX_TOOLS && tools.length < MAX_TOOLS); page++) {
      const listed = await client.request(
        { method: 'tools/list', params: { cursor } },
        { signal, timeout: CONNECT_MS },
      );
      for (const { name, description = '', inputSchema } of listed.tools)
        tools.push({ name, description: clip(description, 2000), inputSchema });
      cursor = listed.nextCursor;
    }
    return tools.slice(0, MAX_TOOLS);
  } catch (error) {
    signal.throwIfAborted();
    await disconnect(address.url);
    // A server that has restarted has forgotten the session.
    const forgotten = SESSION_GONE.includes(statusOf(error) ?? 0) || error instanceof TypeError;
    if (hadSession && !isRetry && forgotten) return listTools(address, signal, true);
    throw await explain(error, address, challenges.get(address.url));
  }
}

export async function callTool(
  address: Address,
  tool: McpTool,
  input: object,
  signal: AbortSignal,
): Promise<CallToolResult> {
  const client = await sessionOf(address);
  const options = { signal, timeout: CALL_MS, toolDefinition: tool as Tool };
  return client
    .callTool({ name: tool.name, arguments: { ...input } }, options)
    .catch(async (error: unknown) => {
      // The server's own error, or a refusal, says what happened. A gateway before it can fail after the work is done.
      if (
        error instanceof ProtocolError ||
        error instanceof DeskhandError ||
        isRefusal(error) ||
        (statusOf(error) ?? 500) < 500
      )
        throw await explain(error, address, challenges.get(address.url));
      throw new DeskhandError(
        'outcome_unknown',
        'Outcome unknown: the MCP server did not answer. Check before repeating the call.',
      );
    });
}
