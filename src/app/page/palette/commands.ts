import { Keyboard, Languages, Settings, SquarePen, SunMoon } from 'lucide-react';
import { t } from '@/kit/i18n';
import { showOverlay } from '@/kit/overlay';
import type { Choice } from '@/kit/picker';
import type { PalettePlace } from '@/kit/places';
import { LANGUAGE_NAMES, LANGUAGES, THEMES, usePreferences } from '@/kit/preferences';
import { listOf } from '@/kit/slots';

export function commands(place: PalettePlace): Choice[] {
  const { navigate } = place;
  const go = (to: string, label: string, icon: Choice['icon']): Choice => ({
    key: to,
    icon,
    label,
    run: () => navigate(to),
  });
  return [
    go('/chat/new', t('chats.new'), SquarePen),
    {
      key: 'keys',
      icon: Keyboard,
      label: t('shortcuts.title'),
      keywords: '? keyboard shortcuts help 帮助',
      run: () => showOverlay('shortcuts'),
    },
    ...listOf('screens')
      .filter(({ home }) => home !== '/chat/new')
      .map(({ home, label, icon }) => ({
        ...go(home, t('palette.goTo', { place: t(label) }), icon),
        key: `section:${home}`,
      })),
    ...listOf('paletteCommands').flatMap(({ choices }) => choices(place)),
    ...listOf('settingsPages').map(({ name, label }) =>
      go(`/settings/${name}`, t('palette.setting', { name: t('nav.settings'), value: t(label) }), Settings),
    ),
    ...THEMES.map((theme) => ({
      key: `theme:${theme}`,
      icon: SunMoon,
      label: t('palette.setting', { name: t('general.theme'), value: t(`general.theme.${theme}`) }),
      run: () => usePreferences.setState({ theme }),
    })),
    ...LANGUAGES.map((language) => ({
      key: `language:${language}`,
      icon: Languages,
      label: t('palette.setting', { name: t('general.language'), value: LANGUAGE_NAMES[language] }),
      keywords: 'language 语言',
      run: () => usePreferences.setState({ language }),
    })),
  ];
}
