import { Globe } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';

export const later: Additions = {
  lists: {
    settingsPages: [
      {
        rank: 110,
        name: 'web',
        label: 'settings.web',
        icon: Globe,
        view: deferred(async () => (await import('./web-page')).WebPage, Loading),
      },
    ],
    toolLooks: [
      { name: 'web_fetch', icon: Globe, about: ['url'] },
      { name: 'http_request', icon: Globe, about: ['method', 'url'] },
      { name: 'web_search', icon: Globe, about: ['query'] },
    ],
  },
};
