import { Plug } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';

export const later: Additions = {
  lists: {
    recordKinds: [
      {
        label: 'kind.mcpServer',
        nameOf: async (db, id) => (await db.mcpServers.get(id))?.name,
        finder: {
          icon: Plug,
          fills: (operation, field) => field === 'id' && operation.includes('_mcp_'),
          list: async (db) => (await db.mcpServers.toArray()).map(({ id, name }) => ({ id, title: name })),
        },
      },
    ],
    settingsPages: [
      {
        rank: 100,
        name: 'mcp',
        label: 'settings.mcp',
        icon: Plug,
        view: deferred(async () => (await import('./mcp-page')).McpPage, Loading),
      },
    ],
  },
};
