import { Wrench } from 'lucide-react';
import { deferred, type PageFeature } from '@/kit/slots';
import { Loading } from '@/kit/states';

export const tools: PageFeature = {
  lists: {
    screens: [
      {
        rank: 100,
        route: '/tools/:name?',
        home: '/tools',
        label: 'nav.tools',
        icon: Wrench,
        utility: true,
        view: deferred(async () => (await import('./tools-screen')).ToolsScreen, Loading),
      },
    ],
  },
  later: () => import('./later'),
};
