import { Plug } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';

export const later: Additions = {
  lists: {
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
