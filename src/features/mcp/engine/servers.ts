import { z } from 'zod';
import { DeskhandError, found } from '@/base/errors';
import { webAddressInput } from '@/core/operations/inputs';
import { defineUserOperation, type Context, type Operation } from '@/core/operations/operation';
import { saveWithSecret, secretIdOf } from '@/core/secrets/vault';
import { mcpToolName, tokensIdOf, type McpServer, type McpTool } from '@/features/mcp/contract';
import { atomically, type Db } from '@/store/db';
import { addressOf, isSame, refresh, replace } from './stored-servers';

function operationOf(server: McpServer, tool: McpTool): Operation<string, z.ZodType, unknown, 'keys'> {
  return {
    name: mcpToolName(server, tool),
    description: `From the MCP server "${server.name}": ${tool.description}`,
    // The server checks the input against its own schema.
    input: z.looseObject({}),
    parameters: tool.inputSchema,
    risk: 'external',
    needs: ['keys'],
    repeatable: false,
    reach: 'extra',
    async run(input: object, context) {
      const current = (await refresh(context, server.id)).find(({ name }) => name === tool.name);
      if (!isSame(tool, current)) {
        throw new DeskhandError(
          'mcp_changed',
          'The server has changed this tool, so it did not run. Look it up again with find_tools.',
        );
      }
      const [{ callTool }, { resultOf }] = await Promise.all([import('./client'), import('./results')]);
      return resultOf(await callTool(await addressOf(context, server), tool, input, context.signal), context);
    },
  };
}

export async function mcpOperationsIn(db: Db): Promise<Operation[]> {
  const servers = (await db.mcpServers.toArray()).filter(({ enabled }) => enabled);
  return servers.flatMap((server) => server.tools.map((tool) => operationOf(server, tool)));
}

const idInput = z.object({ id: z.string() });

const serverInput = z.object({
  id: z.string().optional(),
  name: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[a-z0-9-]{1,24}$/, 'Use up to 24 letters, digits and hyphens'),
  url: webAddressInput,
  headers: z
    .string()
    .max(16_000)
    .optional()
    .describe('"Name: value" lines. Leave it out to keep the stored ones'),
});

/** The server that a form describes. A paused one stays paused, and at the same address it keeps its tools and its sign-in. */
async function serverFrom(
  { db, newId, now }: Context,
  { id = newId(), name, url }: z.output<typeof serverInput>,
): Promise<McpServer> {
  const all = await db.mcpServers.toArray();
  if (all.some((other) => other.name === name && other.id !== id))
    throw new DeskhandError('mcp_name_taken', `There is already a server named "${name}".`, { name });
  const { tools = [], oauth } = all.find((other) => other.id === id && other.url === url) ?? {};
  const enabled = all.find((other) => other.id === id)?.enabled ?? true;
  return { id, name, url, enabled, tools, ...(oauth && { oauth }), updatedAt: now() };
}

function store(context: Context<'keys'>, server: McpServer, headers: string | undefined): Promise<void> {
  const secret = headers === undefined ? null : { id: secretIdOf(server.id, server.url), text: headers };
  return saveWithSecret(context, secret, () => replace(context, server.id, server));
}

const saveMcpServer = defineUserOperation({
  name: 'save_mcp_server',
  description: 'Connect to an MCP server over Streamable HTTP, and add its tools.',
  input: serverInput,
  risk: 'external',
  needs: ['keys'],
  async run(input, context) {
    const server = await serverFrom(context, input);
    const address = await addressOf(context, server, input.headers);
    const tools = await (await import('./client')).listTools(address, context.signal);
    await store(context, { ...server, tools }, input.headers);
    return server.id;
  },
});

const beginMcpSignIn = defineUserOperation({
  name: 'begin_mcp_sign_in',
  description:
    'Store an MCP server, and start signing in to it with OAuth. Returns the page on which the user consents.',
  input: serverInput.extend({
    redirect_url: webAddressInput,
    client_id: z
      .string()
      .trim()
      .max(2000)
      .optional()
      .describe('For a server that does not register apps by itself'),
    client_secret: z.string().trim().max(2000).optional(),
  }),
  risk: 'external',
  needs: ['keys'],
  async run({ redirect_url: redirectUrl, client_id: clientId, client_secret: secret, ...input }, context) {
    const server = { ...(await serverFrom(context, input)), oauth: true as const };
    const [{ challengeOf }, { beginSignIn }] = await Promise.all([import('./client'), import('./oauth')]);
    const challenge = await challengeOf(await addressOf(context, server, input.headers));
    const client = clientId ? { client_id: clientId, ...(secret && { client_secret: secret }) } : undefined;
    await store(context, server, input.headers);
    try {
      return { id: server.id, ...(await beginSignIn(context, server, { redirectUrl, challenge, client })) };
    } catch (error) {
      // The form is still open, and its next try would find the name taken.
      if (!input.id) await atomically(context.db, () => replace(context, server.id, null));
      throw error;
    }
  },
});

const finishMcpSignIn = defineUserOperation({
  name: 'finish_mcp_sign_in',
  description: "Trade the code that the user came back with for tokens, and read the server's tools.",
  // Named so that the audit hides it.
  input: idInput.extend({ query_secret: z.string().max(16_000) }),
  risk: 'external',
  needs: ['keys'],
  async run({ id, query_secret: query }, context) {
    const server = found(await context.db.mcpServers.get(id), 'server');
    await (await import('./oauth')).finishSignIn(context, server, new URLSearchParams(query));
    return (await refresh(context, id)).length;
  },
});

const signOutMcpServer = defineUserOperation({
  name: 'sign_out_mcp_server',
  description: "Erase an MCP server's OAuth tokens from this browser.",
  input: idInput,
  risk: 'record',
  async run({ id }, { db, withLock }) {
    const server = found(await db.mcpServers.get(id), 'server');
    await withLock(`mcp:${id}`, () => db.secrets.delete(tokensIdOf(server)));
    await (await import('./client')).disconnect(server.url);
  },
});

const refreshMcpServer = defineUserOperation({
  name: 'refresh_mcp_server',
  description: "Read an MCP server's tools again.",
  input: idInput,
  risk: 'external',
  needs: ['keys'],
  run: async ({ id }, context) => (await refresh(context, id)).length,
});

const enableMcpServer = defineUserOperation({
  name: 'enable_mcp_server',
  description: "Offer or withdraw an MCP server's tools.",
  input: idInput.extend({ enabled: z.boolean() }),
  risk: 'record',
  atomic: true,
  run: ({ id, enabled }, { db, now }) => db.mcpServers.update(id, { enabled, updatedAt: now() }),
});

const removeMcpServer = defineUserOperation({
  name: 'remove_mcp_server',
  description: 'Remove an MCP server, with its headers and tokens.',
  input: idInput,
  risk: 'destructive',
  subject: async ({ id }, db) => (await db.mcpServers.get(id))?.name,
  async run({ id }, context) {
    const { url } = found(await context.db.mcpServers.get(id), 'server');
    await atomically(context.db, () => replace(context, id, null));
    await (await import('./client')).disconnect(url);
  },
});

export const serverOperations = [
  saveMcpServer,
  beginMcpSignIn,
  finishMcpSignIn,
  signOutMcpServer,
  refreshMcpServer,
  enableMcpServer,
  removeMcpServer,
] as const;
