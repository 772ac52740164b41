import { Cpu, Gauge } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';

export const later: Additions = {
  lists: {
    recordKinds: [
      {
        label: 'kind.provider',
        nameOf: async (db, id) => (await db.providers.get(id))?.name,
        finder: {
          icon: Cpu,
          fills: (operation, field) => field === 'id' && /_provider$|^list_models$/.test(operation),
          list: async (db) => (await db.providers.toArray()).map(({ id, name }) => ({ id, title: name })),
        },
      },
    ],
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
