import { Cpu, Gauge } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';

export const later: Additions = {
  lists: {
    settingsPages: [
      {
        rank: 20,
        name: 'providers',
        label: 'settings.providers',
        icon: Cpu,
        view: deferred(async () => (await import('./providers-page')).ProvidersPage, Loading),
      },
      {
        rank: 30,
        name: 'models',
        label: 'settings.models',
        icon: Gauge,
        view: deferred(async () => (await import('./models-page')).ModelsPage, Loading),
      },
    ],
  },
};
