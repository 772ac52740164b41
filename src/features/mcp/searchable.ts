import type { Searchable } from '@/features/search/contract';
import type { McpServer } from './contract';

export const serverText: Searchable<McpServer> = {
  kind: 'setting',
  table: 'mcpServers',
  textOf: ({ name, tools }) =>
    [name, ...tools.map((tool) => `${tool.name}: ${tool.description ?? ''}`)].join('\n'),
  shownOf: ({ name }) => name,
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async (_db, { name }) => ({ title: name, route: '/settings/mcp' }),
};
