import { cookiesOf, withCookie, type Jar } from './cookies';
import type { PageStart, StorageArea } from './protocol';
import { page } from './state';

function storageOf(area: StorageArea, given: Record<string, string>): Storage {
  const items = new Map(Object.entries(given));
  const changed = (): true => (void page.owner.store(area, Object.fromEntries(items)), true);
  const methods = {
    getItem: (key: unknown) => items.get(String(key)) ?? null,
    setItem: (key: unknown, value: unknown) => void (items.set(String(key), String(value)), changed()),
    removeItem: (key: unknown) => void (items.delete(String(key)), changed()),
    clear: () => void (items.clear(), changed()),
    key: (at: number) => [...items.keys()][at] ?? null,
    get length() {
      return items.size;
    },
  };
  return new Proxy({} as Storage, {
    get: (_, name: string) => (name in methods ? (Reflect.get(methods, name) as unknown) : items.get(name)),
    set: (_, name, value) => (methods.setItem(name, value), true),
    deleteProperty: (_, name) => (methods.removeItem(name), true),
    has: (_, name: string) => name in methods || items.has(name),
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, name: string) =>
      items.has(name) ? { value: items.get(name), enumerable: true, configurable: true } : undefined,
  });
}

/** A frame with no origin has neither storage nor cookies, and many pages would stop at that. The app keeps both. */
export function standInForStorage({ storage }: PageStart): void {
  for (const area of ['localStorage', 'sessionStorage'] as const)
    Object.defineProperty(window, area, { value: storageOf(area, storage[area]) });
  Object.defineProperty(document, 'cookie', {
    get: () => page.cookies,
    set(text: string) {
      page.cookies = cookiesOf(withCookie(parseCookies(page.cookies), text));
      void page.owner.setCookie(text);
    },
  });
}

const parseCookies = (text: string): Jar => text.split('; ').filter(Boolean).reduce(withCookie, new Map());
