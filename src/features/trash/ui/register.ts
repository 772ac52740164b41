import { Trash } from 'lucide-react';
import { deferred, type PageFeature } from '@/kit/slots';
import { Loading } from '@/kit/states';

export const trash: PageFeature = {
  lists: {
    screens: [
      {
        rank: 120,
        route: '/trash',
        home: '/trash',
        label: 'nav.trash',
        icon: Trash,
        utility: true,
        view: deferred(async () => (await import('./trash-screen')).TrashScreen, Loading),
      },
    ],
  },
};
