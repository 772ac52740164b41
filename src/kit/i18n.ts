import { createInstance } from 'i18next';
import { create } from 'zustand';
import type { Failure } from '@/base/errors';
import { usePreferences, type Language } from './preferences';
import { noteMissingPart } from './versions';

/** Every string, by key. `app/page/all-strings.ts` fills this in. */
export interface Strings {}

type WithoutPlural<Key> = Key extends `${infer Base}_${'one' | 'other'}` ? Base : Key;

export type StringKey = WithoutPlural<keyof Strings>;

/** The build cuts `app/page/all-strings.ts` into one file for each language. */
const COLUMNS = { en: () => import('virtual:strings/0'), 'zh-CN': () => import('virtual:strings/1') };

const i18n = createInstance();
void i18n.init({
  lng: 'en',
  resources: {},
  keySeparator: false,
  nsSeparator: false,
  initAsync: false,
  // React escapes.
  interpolation: { escapeValue: false },
});

// An error's details name task statuses as the model knows them.
i18n.services.formatter?.add('statuses', (list: string, lng) =>
  list
    .split(', ')
    .map((status) => i18n.t(`status.${status}`, { lng }))
    .join(', '),
);

async function load(language: Language): Promise<Language> {
  i18n.addResourceBundle(language, 'translation', (await COLUMNS[language]()).default);
  return language;
}

/** The language on screen. It follows the preference once that language's strings have loaded. */
export const useLanguage = create<Language>(() => usePreferences.getState().language);
await load(useLanguage.getState());

usePreferences.subscribe(async ({ language }) => {
  if ((await load(language)) === usePreferences.getState().language) useLanguage.setState(language, true);
});

function has(key: string): boolean {
  return i18n.getResource(useLanguage.getState(), 'translation', key) !== undefined;
}

/** Not a hook: the app is mounted afresh when the language changes. */
export function t(key: StringKey, values: Record<string, string | number> = {}): string {
  const count = typeof values.count === 'number' ? values.count : undefined;
  // Chinese has no plural forms, but a line about one named file reads better without its count.
  const form = count === 1 && has(`${key}_one`) ? `${key}_one` : key;
  return i18n.t(form, { lng: useLanguage.getState(), count, replace: values });
}

/** For a key that is made from stored data, which a newer version or another program may have written. */
export function isStringKey(key: string): key is StringKey {
  return has(key) || has(`${key}_other`);
}

export function describeFailure({ code, message, details }: Failure): string {
  // Every failure that the user sees passes here, whichever screen, worker or tab it came from.
  if (code === 'part_missing') noteMissingPart();
  const key = `errors.${code}`;
  return isStringKey(key) ? t(key, { message, ...details }) : message;
}

/** The year is left out while it is this one. */
export function formatDate(time: number, more: Intl.DateTimeFormatOptions = {}): string {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return date.toLocaleString(usePreferences.getState().language, {
    year,
    month: 'short',
    day: 'numeric',
    ...more,
  });
}

export function formatTime(time: number): string {
  return formatDate(time, { hour: 'numeric', minute: '2-digit' });
}
