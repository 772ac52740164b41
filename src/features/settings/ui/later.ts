import { SlidersHorizontal, Wrench } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';

export const later: Additions = {
  lists: {
    'search.kinds': [{ rank: 70, kind: 'setting', label: 'nav.settings', icon: SlidersHorizontal }],
    settingsPages: [
      {
        rank: 10,
        name: 'general',
        label: 'settings.general',
        icon: SlidersHorizontal,
        view: deferred(async () => (await import('./general-page')).GeneralPage, Loading),
      },
      {
        rank: 90,
        name: 'tools',
        label: 'settings.tools',
        icon: Wrench,
        view: deferred(async () => (await import('./tools-page')).ToolsPage, Loading),
      },
    ],
  },
};
