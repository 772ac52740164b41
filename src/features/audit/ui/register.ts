import { ScrollText } from 'lucide-react';
import { deferred, type PageFeature } from '@/kit/slots';
import { Loading } from '@/kit/states';

export const audit: PageFeature = {
  lists: {
    screens: [
      {
        rank: 110,
        route: '/audit',
        home: '/audit',
        label: 'nav.audit',
        icon: ScrollText,
        utility: true,
        view: deferred(async () => (await import('./audit-screen')).AuditScreen, Loading),
      },
    ],
  },
};
