import { deferred, type PageFeature } from '@/kit/slots';
import { Loading } from '@/kit/states';

export const previews: PageFeature = {
  lists: {
    'chat.panelTabs': [
      {
        rank: 35,
        name: 'app',
        label: 'panel.app',
        view: deferred(async () => (await import('./app-tab')).AppTab, Loading),
      },
    ],
  },
  later: () => import('./later'),
};
