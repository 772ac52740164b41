import { HardDrive } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';

export const later: Additions = {
  lists: {
    settingsPages: [
      {
        rank: 120,
        name: 'data',
        label: 'settings.data',
        icon: HardDrive,
        view: deferred(async () => (await import('./data-page')).DataPage, Loading),
      },
    ],
  },
};
