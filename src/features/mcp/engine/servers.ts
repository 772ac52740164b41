import { z } from 'zod';
import { DeskhandError, found } from '@/base/errors';
import { webAddressInput } from '@/core/operations/inputs';
import { defineUserOperation, type Context, type Operation } from '@/core/operations/operation';
import { readSettings, writeSettings } from '@/core/operations/settings';
import { readSecret, saveWithSecret, secretIdOf } from '@/core/secrets/vault';
import { mcpToolName, type McpServer, type McpTool } from '@/features/mcp/contract';
import { atomically, type Db } from '@/store/db';
import type { Store } from '@/store/store';
import type { Address } from './client';

/** `Name: value` lines, as they are copied from a server's instructions. */
function parseHeaders(text: string): Record<string, string> {
  const lines = text
    .replace(/\p{Cf}/gu, '')
    .split(/[\r\n]+/)
    .filter((line) => line.trim());
  return Object.fromEntries(
    lines.map((line, index) => {
      const [, name, value] = /^\s*([\w-]+)\s*:\s*([\x20-\x7e]*?)\s*$/.exec(line) ?? [];
      if (name && value) return [name, value];
      throw new DeskhandError('bad_header', `Line ${index + 1} of the headers is not "Name: value".`, {
        line: index + 1,
      });
    }),
  );
}

async function addressOf(
  { db, keyring }: Context<'keys'>,
  { id, url }: Pick<McpServer, 'id' | 'url'>,
): Promise<Address> {
  return { url, headers: parseHeaders(await readSecret(db, keyring, secretIdOf(id, url))) };
}

function isSame(a: McpTool | undefined, b: McpTool | undefined): boolean {
  return (
    JSON.stringify([a?.description, a?.inputSchema]) === JSON.stringify([b?.description, b?.inputSchema])
  );
}

/** Stores a server, or with null removes it. A tool that is no longer what the user allowed asks again. */
async function replace({ db, now }: Store, id: string, next: McpServer | null): Promise<void> {
  const earlier = await db.mcpServers.get(id);
  const { policies } = await readSettings(db);
  const sameServer = earlier?.url === next?.url && earlier?.name === next?.name;
  const changed = (earlier?.tools ?? []).filter(
    (tool) =>
      !sameServer ||
      !isSame(
        tool,
        next?.tools.find(({ name }) => name === tool.name),
      ),
  );
  const lapsed = earlier
    ? changed.map((tool) => mcpToolName(earlier, tool)).filter((name) => policies[name] === 'allow')
    : [];
  if (lapsed.length > 0) {
    await writeSettings(
      db,
      { policies: Object.fromEntries(Object.entries(policies).filter(([name]) => !lapsed.includes(name))) },
      now(),
    );
  }
  await (next ? db.mcpServers.put(next) : db.mcpServers.delete(id));
  await db.secrets
    .where('id')
    .startsWith(`${id} `)
    .and((row) => !next || row.id !== secretIdOf(id, next.url))
    .delete();
}

async function refresh(context: Context<'keys'>, id: string): Promise<McpTool[]> {
  const { db } = context;
  const tools = await (
    await import('./client')
  ).listTools(await addressOf(context, found(await db.mcpServers.get(id), 'server')), context.signal);
  await atomically(db, async () => {
    const server = found(await db.mcpServers.get(id), 'server');
    if (JSON.stringify(server.tools) !== JSON.stringify(tools))
      await replace(context, id, { ...server, tools, updatedAt: context.now() });
  });
  return tools;
}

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
      return (await import('./client')).callTool(
        await addressOf(context, server),
        tool.name,
        input,
        context.signal,
      );
    },
  };
}

export async function mcpOperationsIn(db: Db): Promise<Operation[]> {
  const servers = (await db.mcpServers.toArray()).filter(({ enabled }) => enabled);
  return servers.flatMap((server) => server.tools.map((tool) => operationOf(server, tool)));
}

const idInput = z.object({ id: z.string() });

const saveMcpServer = defineUserOperation({
  name: 'save_mcp_server',
  description: 'Connect to an MCP server over Streamable HTTP, and add its tools.',
  input: z.object({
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
  }),
  risk: 'external',
  needs: ['keys'],
  async run({ name, url, headers, ...input }, context) {
    const { db } = context;
    const id = input.id ?? context.newId();
    if ((await db.mcpServers.toArray()).some((other) => other.name === name && other.id !== id)) {
      throw new DeskhandError('mcp_name_taken', `There is already a server named "${name}".`, { name });
    }
    const address =
      headers === undefined ? await addressOf(context, { id, url }) : { url, headers: parseHeaders(headers) };
    const tools = await (await import('./client')).listTools(address, context.signal);
    const secret = headers === undefined ? null : { id: secretIdOf(id, url), text: headers };
    await saveWithSecret(context, secret, () =>
      replace(context, id, { id, name, url, enabled: true, tools, updatedAt: context.now() }),
    );
    return id;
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
  description: 'Remove an MCP server and its headers.',
  input: idInput,
  risk: 'destructive',
  async run({ id }, context) {
    const { url } = found(await context.db.mcpServers.get(id), 'server');
    await atomically(context.db, () => replace(context, id, null));
    await (await import('./client')).disconnect(url);
  },
});

export const serverOperations = [saveMcpServer, refreshMcpServer, enableMcpServer, removeMcpServer] as const;
