import type { PageRequest } from './protocol';
import { counted, getting, page, webAddress } from './state';

/** The addresses that this page has had, as its `history` shows them. */
const entries: { url: URL; state: unknown }[] = [];
let index = 0;

const withoutHash = ({ href }: URL): string => href.replace(/#.*/, '');

function arrive(): void {
  page.url = entries[index]?.url ?? page.url;
  void page.owner.moved(page.url.href);
}

function record(url: URL, state: unknown, replaces: boolean): void {
  if (!replaces) entries.length = ++index;
  entries[index] = { url, state };
  arrive();
}

function leave(request: PageRequest, replaces = false): void {
  void counted(page.owner.go(request, replaces)).catch(() => {});
}

function announce(before: URL): void {
  dispatchEvent(new PopStateEvent('popstate', { state: entries[index]?.state }));
  const change = { oldURL: before.href, newURL: page.url.href };
  if (before.hash !== page.url.hash) dispatchEvent(new HashChangeEvent('hashchange', change));
}

export function scrollToHash(): void {
  const name = page.url.hash.slice(1);
  (document.getElementById(name) ?? document.getElementById(decodeURIComponent(name)))?.scrollIntoView();
}

function navigate(address: string, replaces = false): void {
  const [before, url] = [page.url, new URL(address, page.url)];
  if (!url.href.includes('#') || withoutHash(url) !== withoutHash(before))
    return leave(getting(url), replaces);
  record(url, null, replaces || url.href === before.href);
  scrollToHash();
  setTimeout(announce, 0, before);
}

export function travel(steps = 0): void {
  if (steps === 0) return leave(getting(page.url), true);
  if (index + steps < 0) return void page.owner.back().catch(() => {});
  if (index + steps >= entries.length) return;
  const before = page.url;
  index += steps;
  arrive();
  setTimeout(announce, 0, before);
}

const ownLocation = {
  assign: (address: string) => navigate(address),
  replace: (address: string) => navigate(address, true),
  reload: () => travel(),
  toString: () => page.url.href,
};
for (const part of [
  'href',
  'origin',
  'protocol',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
] as const) {
  const set = (value: string): void =>
    navigate(
      part === 'href'
        ? value
        : part === 'hash'
          ? `#${String(value).replace(/^#/, '')}`
          : Object.assign(new URL(page.url), { [part]: value }).href,
    );
  Object.defineProperty(ownLocation, part, { enumerable: true, get: () => page.url[part], set });
}

export const addressBridge = {
  location: (value: unknown) => (value === location ? ownLocation : value),
  /** The real `location` is given an address that leads nowhere. */
  assigned: (target: unknown, value: unknown) =>
    target === location ? (navigate(String(value)), 'javascript:void 0') : value,
  holder: (value: unknown) =>
    value === window || value === document
      ? new Proxy(
          {},
          {
            get: (_, name) =>
              name === 'location' ? ownLocation : (Reflect.get(value as object, name) as unknown),
            set: (_, _name, address) => (navigate(String(address)), true),
          },
        )
      : value,
};

export function standInForHistory(): void {
  const changing = (replaces: boolean) => (state: unknown, _: string, address?: string | URL | null) =>
    record(new URL(address ?? page.url, page.url), structuredClone(state), replaces);
  Object.assign(history, {
    pushState: changing(false),
    replaceState: changing(true),
    go: travel,
    back: () => travel(-1),
    forward: () => travel(1),
  });
  const show = (object: object, name: string, get: (this: Element) => unknown): object =>
    Object.defineProperty(object, name, { get });
  show(history, 'state', () => entries[index]?.state);
  show(history, 'length', () => entries.length);
  for (const name of ['URL', 'documentURI', 'baseURI']) show(document, name, () => page.url.href);
  for (const part of ['href', 'origin', 'host', 'pathname', 'search', 'hash'] as const)
    show(HTMLAnchorElement.prototype, part, function () {
      const address = this.getAttribute('href');
      return (address === null ? '' : URL.parse(address, page.url)?.[part]) ?? address;
    });
  HTMLFormElement.prototype.submit = function (this: HTMLFormElement) {
    void counted(submit(this));
  };
}

async function submit(form: HTMLFormElement, button?: HTMLElement | null): Promise<void> {
  const setting = (name: string): string =>
    button?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? '';
  const url = webAddress(setting('action')) ?? new URL(page.url);
  const data = new FormData(form, button);
  const plain = new URLSearchParams(
    [...data].map(([name, value]) => [name, value instanceof File ? value.name : value]),
  );
  if (!/^post$/i.test(setting('method')))
    return leave(getting(Object.assign(url, { search: String(plain), hash: '' })));
  const encoded = new Response(/^multipart/i.test(setting('enctype')) ? data : plain);
  leave({
    url: url.href,
    method: 'POST',
    headers: [...encoded.headers],
    body: new Uint8Array(await encoded.arrayBuffer()),
  });
}

/** The page's own listeners come first, also those on the window, since each of these is added as its event starts. */
export function followLinks(): void {
  entries[0] = { url: page.url, state: null };
  const lastly = <Name extends 'click' | 'submit'>(
    name: Name,
    act: (event: WindowEventMap[Name]) => void,
  ): void =>
    addEventListener(
      name,
      (started) => {
        const finish = (event: WindowEventMap[Name]): unknown =>
          event === started && !event.defaultPrevented && act(event);
        addEventListener(name, finish, { once: true });
      },
      true,
    );
  lastly('click', (event) => {
    const link = event
      .composedPath()
      .find((node) => node instanceof Element && node.matches('a[href], area[href]'));
    const address = (link as Element | undefined)?.getAttribute('href');
    if (typeof address !== 'string' || /^\s*javascript:/i.test(address)) return;
    event.preventDefault();
    if (/^https?:/.test(URL.parse(address, page.url)?.href ?? '')) navigate(address);
  });
  lastly('submit', (event) => {
    const form = event.target as HTMLFormElement;
    if (/^dialog$/i.test(event.submitter?.getAttribute('formmethod') ?? form.getAttribute('method') ?? ''))
      return;
    event.preventDefault();
    void counted(submit(form, event.submitter));
  });
}
