import { rewrite } from './rewrite';
import { counted, loadPart, page, typeOf, webAddress } from './state';

/** Modules can import each other in a circle, so they go by name through an import map. */
const PREFIX = 'module:';

const modules = new Map<string, Promise<string | null>>();
const mapped = new Set<string>();
/** The page's own import map. */
let imports: Record<string, string> = {};

export function takeImportMap(text: string): void {
  imports = { ...imports, ...(JSON.parse(text) as { imports?: typeof imports }).imports };
}

function resolve(specifier: string, base: URL): URL | null {
  const key = Object.keys(imports)
    .filter((name) => (name.endsWith('/') ? specifier.startsWith(name) : specifier === name))
    .sort((a, b) => b.length - a.length)[0];
  if (key) return webAddress(imports[key] + specifier.slice(key.length));
  return /^(\.{0,2}\/|https?:)/.test(specifier) ? webAddress(specifier, base) : null;
}

function nameOf(specifier: string, base: URL): string {
  const url = resolve(specifier, base);
  if (url) void scriptAt(url, true);
  return url ? PREFIX + url.href : specifier;
}

/** Its stack traces name `url`. */
export function prepare(code: string, url: URL, isModule: boolean): string {
  return `${rewrite(code, url.href, isModule, (specifier) => nameOf(specifier, url))}\n//# sourceURL=${url.href}`;
}

async function loadScript(url: URL, isModule: boolean): Promise<string | null> {
  const response = await loadPart(url);
  if (!response) return null;
  const isData = /^(application\/json|text\/css)/.test(typeOf(response));
  const blob = isData
    ? new Blob([response.body], { type: typeOf(response) })
    : new Blob([prepare(new TextDecoder().decode(response.body), new URL(response.url), isModule)], {
        type: 'text/javascript;charset=utf-8',
      });
  return URL.createObjectURL(blob);
}

/** An address that the frame may load. Null if the script is not there. */
export function scriptAt(url: URL, isModule: boolean): Promise<string | null> {
  const script = (isModule && modules.get(url.href)) || counted(loadScript(url, isModule));
  if (isModule) modules.set(url.href, script);
  return script;
}

/** Waits for every module that has been named so far, and maps those that no earlier map has. */
export async function nextImportMap(): Promise<HTMLScriptElement> {
  const added: Record<string, string> = {};
  // Grows as it is walked.
  for (const [url, script] of modules) added[url] = (await script) ?? 'data:,';
  const fresh = Object.entries(added).filter(([url]) => !mapped.has(url) && mapped.add(url));
  const textContent = JSON.stringify({
    imports: Object.fromEntries(fresh.map(([url, blob]) => [PREFIX + url, blob])),
  });
  return Object.assign(document.createElement('script'), { type: 'importmap', textContent });
}

export const moduleBridge = {
  importer: (base: string) => async (specifier: unknown, options?: ImportCallOptions) => {
    const name = nameOf(String(specifier), new URL(base));
    document.head.appendChild(await nextImportMap()).remove();
    page.changedAt = Date.now();
    return import(/* @vite-ignore */ name, options) as Promise<unknown>;
  },
  meta: (url: string) => ({ url, resolve: (specifier: string) => resolve(specifier, new URL(url))?.href }),
};
