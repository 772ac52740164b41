import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export const LANGUAGE_NAMES = { en: 'English', 'zh-CN': '简体中文' };
export const THEMES = ['system', 'light', 'dark'] as const;
export const LANGUAGES = ['en', 'zh-CN'] as const;

export type Language = (typeof LANGUAGES)[number];

interface Preferences {
  theme: (typeof THEMES)[number];
  language: Language;
}

const STORAGE_KEY = 'deskhand-preferences';

/** In localStorage, because the first paint needs them. They belong to this device. */
export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({ theme: 'system', language: navigator.language.startsWith('zh') ? 'zh-CN' : 'en' }),
    {
      name: STORAGE_KEY,
    },
  ),
);

function applyToDocument({ theme, language }: Preferences): void {
  document.documentElement.dataset.theme = theme;
  document.documentElement.lang = language;
}

export function followPreferences(): void {
  applyToDocument(usePreferences.getState());
  usePreferences.subscribe(applyToDocument);
  addEventListener('storage', ({ key }) => {
    if (key === STORAGE_KEY) void usePreferences.persist.rehydrate();
  });
}
