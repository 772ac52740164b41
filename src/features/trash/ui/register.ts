import { Trash } from 'lucide-react';
import { deferred, type PageFeature } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { forgetTypedText } from './typed-text';

export const trash: PageFeature = {
  start: forgetTypedText,
  later: () => import('./later'),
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
