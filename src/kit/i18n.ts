import { create } from 'zustand';
import type { Failure } from '@/base/errors';
import { usePreferences, type Language } from './preferences';
import { listOf } from './slots';
import { noteMissingPart } from './versions';

/** Every string, by key. `app/page/all-strings.ts` fills this in. */
export interface Strings {}

type WithoutPlural<Key> = Key extends `${infer Base}_${'one' | 'other'}` ? Base : Key;

export type StringKey = WithoutPlural<keyof Strings>;

/** The build cuts `app/page/all-strings.ts` by language, and into what the first screen needs and the rest. */
const PARTS = {
  en: { first: () => import('virtual:strings/first-0'), later: () => import('virtual:strings/later-0') },
  'zh-CN': { first: () => import('virtual:strings/first-1'), later: () => import('virtual:strings/later-1') },
};

const wanted = new Set<'first' | 'later'>(['first']);
const loaded: Record<Language, Map<string, string>> = { en: new Map(), 'zh-CN': new Map() };

async function load(language: Language): Promise<Language> {
  for (const part of wanted) {
    const { default: strings } = await PARTS[language][part]();
    for (const [key, text] of Object.entries(strings)) loaded[language].set(key, text);
  }
  return language;
}

/** The language on screen. It follows the preference once that language's strings have loaded. */
export const useLanguage = create<Language>(() => usePreferences.getState().language);
await load(useLanguage.getState());

usePreferences.subscribe(async ({ language }) => {
  if ((await load(language)) === usePreferences.getState().language) useLanguage.setState(language, true);
});

export async function loadLaterStrings(): Promise<void> {
  wanted.add('later');
  await load(useLanguage.getState());
}

export function textOf(key: string): string | undefined {
  return loaded[useLanguage.getState()].get(key);
}

/**
 * Fills in each `{{name}}`. `{{name, prefix}}` takes a list of words that the model knows, such as statuses, and
 * shows each as the string `<prefix>.<word>`. Not a hook: the app is mounted afresh when the language changes.
 */
export function t(key: StringKey, values: Record<string, string | number> = {}): string {
  // Chinese has no plural forms, but a line about one named file reads better without its count.
  const text = (values.count === 1 && textOf(`${key}_one`)) || (textOf(`${key}_other`) ?? textOf(key) ?? key);
  return text.replace(/{{(\w+)(?:, (\w+))?}}/g, (placeholder, name: string, prefix?: string) => {
    const value = name in values ? String(values[name] ?? '') : placeholder;
    return prefix ? value.replace(/\w+/g, (word) => textOf(`${prefix}.${word}`) ?? word) : value;
  });
}

/** For a key that is made from stored data, which a newer version or another program may have written. */
export function isStringKey(key: string): key is StringKey {
  return (textOf(key) ?? textOf(`${key}_other`)) !== undefined;
}

export function describeFailure({ code, message, details }: Failure): string {
  // Every failure that the user sees passes here, whichever screen, worker or tab it came from.
  if (code === 'part_missing') noteMissingPart();
  const key = `errors.${code}`;
  const worded = details && listOf('failureWordings').map(({ reword }) => reword(details));
  return isStringKey(key) ? t(key, Object.assign({ message }, details, ...(worded ?? []))) : message;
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
