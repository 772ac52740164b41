import { House, Settings } from 'lucide-react';
import { loadLaterStrings } from '@/kit/i18n';
import { deferred, type PageFeature } from '@/kit/slots';
import { Loading } from '@/kit/states';

/** The screens that are the shell's own. Each gathers what the features have added to it. */
export const shell: PageFeature = {
  later: () => loadLaterStrings().then(() => ({ later: {} })),
  lists: {
    screens: [
      {
        rank: 0,
        route: '/home',
        home: '/home',
        label: 'nav.home',
        icon: House,
        onPhoneBar: true,
        view: deferred(async () => (await import('./home/home-screen')).HomeScreen, Loading),
      },
      {
        rank: 200,
        route: '/settings/*',
        home: '/settings/providers',
        label: 'nav.settings',
        icon: Settings,
        utility: true,
        view: deferred(async () => (await import('./settings-screen')).SettingsScreen, Loading),
      },
    ],
  },
};
