import { DeskhandError, found } from '@/base/errors';
import type { Context } from '@/core/operations/operation';
import { readSettings, writeSettings } from '@/core/operations/settings';
import { readSecret, secretIdOf } from '@/core/secrets/vault';
import { mcpToolName, type McpServer, type McpTool } from '@/features/mcp/contract';
import { atomically } from '@/store/db';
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

/** With `typed` headers in place of the stored ones. */
export async function addressOf(
  { db, keyring, withLock }: Context<'keys'>,
  { id, url, oauth }: Pick<McpServer, 'id' | 'url' | 'oauth'>,
  typed?: string,
): Promise<Address> {
  const headers = parseHeaders(typed ?? (await readSecret(db, keyring, secretIdOf(id, url))));
  return { id, url, oauth, headers, vault: { db, keyring, withLock } };
}

/** The order of a schema's keys is no part of its meaning. */
function spell(tool: McpTool | undefined): string {
  return JSON.stringify([tool?.description, tool?.inputSchema], (_, value: unknown) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}

export function isSame(a: McpTool | undefined, b: McpTool | undefined): boolean {
  return spell(a) === spell(b);
}

/** Stores a server, or with null removes it. A tool that is no longer what the user allowed asks again. */
export async function replace({ db, now }: Store, id: string, next: McpServer | null): Promise<void> {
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
    .and((row) => !next || (row.id !== secretIdOf(id, next.url) && !row.id.startsWith(`${id} ${next.url} `)))
    .delete();
}

export async function refresh(context: Context<'keys'>, id: string): Promise<McpTool[]> {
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
