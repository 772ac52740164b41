import { nextImportMap, scriptAt } from './scripts';
import { counted, loadPart, page, typeOf, webAddress } from './state';

const STYLE_NAME = /(url\(\s*|@import\s+(?=['"]))(['"]?)([^'")\n]+)\2/g;
const MAX_STYLE_DEPTH = 8;
/** Loads as nothing, so that the element fails as it would. */
const BROKEN = 'data:,';
const MISSING_SCRIPT = 'blob:missing';

/** The attributes that name a file, by element. */
const NAMING: Record<string, string[]> = {
  img: ['src', 'srcset'],
  source: ['src', 'srcset'],
  video: ['src', 'poster'],
  audio: ['src'],
  input: ['src'],
  image: ['href'],
  use: ['href', 'xlink:href'],
  link: ['href'],
  script: ['src'],
};

const setAttribute = (element: Element, name: string, value: string): void =>
  nativeSet.call(element, name, value);
// oxlint-disable-next-line typescript/unbound-method -- It is called with its element.
const nativeSet = Element.prototype.setAttribute;
/** The last address that each element was given, since an earlier one may load later. */
const wanted = new WeakMap<Element, Record<string, string>>();
const files = new Map<string, Promise<string>>();

export function dataUrl(content: BlobPart, type: string): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([content], { type }));
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result as string)));
}

async function replaceAll(
  text: string,
  pattern: RegExp,
  make: (match: RegExpExecArray) => Promise<string>,
): Promise<string> {
  const made = await Promise.all([...text.matchAll(pattern)].map(make));
  return text.replace(pattern, () => made.shift() ?? '');
}

function embedStyle(css: string, base: URL, depth = 0): Promise<string> {
  return replaceAll(css, STYLE_NAME, async ([whole, lead, , address = '']) => {
    const url = webAddress(address, base);
    return url ? `${lead}'${await embedded(url, depth + 1)}'` : whole;
  });
}

function embedded(url: URL, depth = 0): Promise<string> {
  async function make(): Promise<string> {
    const response = depth > MAX_STYLE_DEPTH ? null : await loadPart(url);
    if (!response) return BROKEN;
    if (!typeOf(response).startsWith('text/css'))
      return (await dataUrl(response.body, typeOf(response))) + url.hash;
    const css = await embedStyle(new TextDecoder().decode(response.body), new URL(response.url), depth);
    return dataUrl(css, 'text/css;charset=utf-8');
  }
  const key = `${depth} ${url.href}`;
  const file = files.get(key) ?? make();
  files.set(key, file);
  return file;
}

/** A `<use>` can point only into its own document, so the file joins that. */
async function addSprites(url: URL): Promise<string> {
  const response = await loadPart(url);
  const holder = Object.assign(document.createElement('div'), {
    style: 'position: absolute; width: 0; height: 0; overflow: hidden',
  });
  const { documentElement } = new DOMParser().parseFromString(
    new TextDecoder().decode(response?.body),
    'image/svg+xml',
  );
  if (response) holder.append(documentElement);
  // The page that is being prepared takes the place of this document.
  void page.shown.promise.then(() => document.documentElement.append(holder));
  return '';
}

async function valueFor(element: Element, name: string, url: URL, address: string): Promise<string> {
  if (name === 'srcset')
    return replaceAll(address, /(^|,)\s*([^\s,]+)/g, async ([whole, comma, one = '']) => {
      const candidate = webAddress(one);
      return candidate ? `${comma} ${await embedded(candidate)}` : whole;
    });
  if (element.localName === 'use') {
    const key = url.origin + url.pathname;
    await files.set(key, files.get(key) ?? addSprites(url)).get(key);
    return url.hash;
  }
  if (!(element instanceof HTMLScriptElement)) return embedded(url);
  const script = await scriptAt(url, element.type === 'module');
  if (element.isConnected && element.ownerDocument === document)
    document.head.appendChild(await nextImportMap()).remove();
  return script ?? MISSING_SCRIPT;
}

/** Sets the attribute to the file's content, once that has loaded. False if it names no file to load. */
function embedLater(element: Element, name: string, address: string): Promise<void> | false {
  if (!NAMING[element.localName]?.includes(name)) return false;
  wanted.set(element, { ...wanted.get(element), [name]: address });
  const url = webAddress(address);
  if (!url) return false;
  element.removeAttribute(name);
  // A script may say only afterwards what the element is.
  const work = Promise.resolve().then(async () => {
    if (element instanceof HTMLLinkElement && !element.relList.contains('stylesheet')) return;
    const value = await valueFor(element, name, url, address);
    if (wanted.get(element)?.[name] === address) setAttribute(element, name.replace('xlink:', ''), value);
  });
  return counted(work);
}

export async function embedInto(element: Element): Promise<void> {
  const jobs = (NAMING[element.localName] ?? [])
    .filter((name) => webAddress(element.getAttribute(name) ?? ''))
    .map(async (name) => embedLater(element, name, element.getAttribute(name) ?? ''));
  const isSheet = element.localName === 'style';
  const cssOf = (): string => (isSheet ? element.textContent : element.getAttribute('style')) ?? '';
  const css = cssOf();
  const next = /url\(|@import/.test(css) ? await counted(embedStyle(css, page.url)) : css;
  if (next !== css && cssOf() === css) {
    if (isSheet) element.textContent = next;
    else setAttribute(element, 'style', next);
  }
  await Promise.all(jobs);
}

/** Serves the files that scripts name later. A script element gets only one try, so it must never see the address. */
export function embedLaterFiles(): void {
  Element.prototype.setAttribute = function (this: Element, name, value) {
    if (!embedLater(this, name, String(value))) nativeSet.call(this, name, value);
  };
  const properties = [
    [HTMLImageElement, 'src'],
    [HTMLScriptElement, 'src'],
    [HTMLMediaElement, 'src'],
    [HTMLLinkElement, 'href'],
  ] as const;
  for (const [{ prototype }, name] of properties) {
    Object.defineProperty(prototype, name, {
      get(this: Element) {
        const address = wanted.get(this)?.[name] ?? this.getAttribute(name) ?? '';
        return webAddress(address)?.href ?? address;
      },
      set(this: Element, value: string) {
        this.setAttribute(name, value);
      },
    });
  }
  new MutationObserver((records) => {
    page.changedAt = Date.now();
    for (const { target, addedNodes } of records) {
      const added = [...addedNodes].filter((node) => node instanceof Element);
      for (const element of [target, ...added.flatMap((one) => [one, ...one.querySelectorAll('*')])])
        if (element instanceof Element && element.localName !== 'script') void embedInto(element);
    }
  }).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ['style', 'srcset', 'poster'],
  });
}
