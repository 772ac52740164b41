import type { Table } from 'dexie';
import { z } from 'zod';
import { text } from '@/store/shapes';
import { defineTable } from '@/store/table';
import type { McpServer, Pairing } from './contract';

declare module '@/store/db' {
  interface Db {
    mcpServers: Table<McpServer, string>;
    pairings: Table<Pairing, string>;
  }
}

const mcpServers = defineTable('mcpServers', {
  indexes: 'id',
  erasedWith: {},
  erasure: 'plain',
  copies: {
    shape: z.object({
      id: text,
      name: text,
      url: z.url(),
      tools: z.array(z.object({ name: text, description: text })),
    }),
    merge: 'whole',
    fromBackup: {
      disarm: (server, own) => (own ? null : { ...server, enabled: false }),
      describe: ({ name, url, tools }) => ({
        effect: 'contacts',
        title: name,
        text: [url, ...tools.map((tool) => `${tool.name}: ${tool.description}`)].join('\n'),
      }),
    },
  },
  fork: 'skip',
});

const pairings = defineTable('pairings', {
  indexes: 'id, confirmed',
  erasedWith: {},
  erasure: 'plain',
  copies: 'local',
  fork: 'skip',
});

export const mcpTables = [mcpServers, pairings];
