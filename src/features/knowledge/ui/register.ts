import { BookOpen } from 'lucide-react';
import { deferred, type PageFeature } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { ExtractItem } from './extract';

export const knowledge: PageFeature = {
  slots: { 'chat.menu': ExtractItem },
  lists: {
    screens: [
      {
        rank: 50,
        route: '/knowledge/:id?',
        home: '/knowledge',
        label: 'nav.knowledge',
        icon: BookOpen,
        view: deferred(async () => (await import('./knowledge-screen')).KnowledgeScreen, Loading),
      },
    ],
  },
  later: () => import('./later'),
};
