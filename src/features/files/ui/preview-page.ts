/** What the page in the frame asks of the app. The answer to `read` is the file's bytes, or null. */
export type PreviewRequest = { read: string } | { go: string } | { heldBack: true };

export interface PreviewStart {
  path: string;
  html: string;
  /** Whether the page's own scripts may run. */
  scripts: boolean;
}

/**
 * Runs inside the sealed frame, as text, so it can use nothing from outside itself. The frame has no
 * network, so every file that the page names is asked for over a port and put in as a data URL.
 */
export function previewPage(): void {
  const ROOT = 'https://preview.invalid';
  const TYPES: Record<string, string> = {
    js: 'text/javascript',
    mjs: 'text/javascript',
    css: 'text/css',
    svg: 'image/svg+xml',
    json: 'application/json',
    wasm: 'application/wasm',
    html: 'text/html',
  };
  const MODULE_NAME = /(\bfrom\s*|\bimport\s*\(?\s*)(['"])(\.{0,2}\/[^'"]+)\2/g;
  const STYLE_NAME = /(url\(\s*|@import\s+(?=['"]))(['"]?)([^'")\n]+)\2/g;
  const modules: Record<string, string> = {};
  let port: MessagePort;
  let page: URL;

  /** Null for an address that leads out of the folder. */
  function local(address: string, base: URL): URL | null {
    const url = address.startsWith('#') ? null : URL.parse(address, base);
    return url?.origin === ROOT ? url : null;
  }

  function read({ pathname }: URL): Promise<Blob | null> {
    const { port1, port2 } = new MessageChannel();
    port.postMessage({ read: decodeURIComponent(pathname) }, [port2]);
    const type = TYPES[pathname.split('.').pop()?.toLowerCase() ?? ''];
    return new Promise(
      (resolve) => (port1.onmessage = ({ data }) => resolve(data && new Blob([data], { type }))),
    );
  }

  function dataUrl(content: Blob | string | null, type = ''): Promise<string> {
    const reader = new FileReader();
    reader.readAsDataURL(
      content instanceof Blob ? content : new Blob([content ?? ''], { type: `${type};charset=utf-8` }),
    );
    return new Promise((resolve) => (reader.onload = () => resolve(reader.result as string)));
  }

  async function rewrite(
    text: string,
    pattern: RegExp,
    base: URL,
    replace: (url: URL) => Promise<string>,
  ): Promise<string> {
    const made: string[] = [];
    for (const [whole, lead, , address = ''] of text.matchAll(pattern)) {
      const url = local(address, base);
      made.push(url ? `${lead}'${await replace(url)}'` : whole);
    }
    return text.replace(pattern, () => made.shift() ?? '');
  }

  /** Modules can import each other in a circle, so they go by name through an import map. */
  const script = (code: string, base: URL): Promise<string> =>
    rewrite(code, MODULE_NAME, base, async (url) => {
      const name = `local${url.pathname}`;
      if (!(name in modules)) {
        modules[name] = '';
        modules[name] = await embed(url);
      }
      return name;
    });
  const style = (css: string, base: URL, depth = 0): Promise<string> =>
    rewrite(css, STYLE_NAME, base, (url) => embed(url, depth + 1));

  async function embed(url: URL, depth = 0): Promise<string> {
    const file = depth > 8 ? null : await read(url);
    if (file?.type === TYPES.css)
      return dataUrl(await style((await file?.text()) ?? '', url, depth), TYPES.css);
    if (file?.type === TYPES.js) return dataUrl(await script((await file?.text()) ?? '', url), TYPES.js);
    return dataUrl(file);
  }

  async function embedInto(element: Element): Promise<void> {
    const attribute = element.matches('link') ? 'href' : 'src';
    const url = local(element.getAttribute(attribute) ?? '#', page);
    if (url) element.setAttribute(attribute, await embed(url));
  }

  function serveLaterRequests(): void {
    const fetch = window.fetch.bind(window);
    window.fetch = async (input, init) => {
      const url = input instanceof Request ? null : local(String(input), page);
      if (!url) return fetch(input, init);
      const file = await read(url);
      return new Response(file, { status: file ? 200 : 404 });
    };
    window.XMLHttpRequest = class extends XMLHttpRequest {
      #url: URL | null = null;
      override open(method: string, address: string | URL, async = true): void {
        this.#url = local(String(address), page);
        super.open(method, this.#url ? 'data:,' : address, async);
      }
      override send(body?: XMLHttpRequestBodyInit): void {
        if (!this.#url) return super.send(body);
        void embed(this.#url).then((address) => (super.open('GET', address), super.send()));
      }
    };
    new MutationObserver(() =>
      document.querySelectorAll('img[src]:not([src^="data:"])').forEach(embedInto),
    ).observe(document, { subtree: true, childList: true, attributeFilter: ['src'] });
  }

  function followLinks(): void {
    addEventListener('click', (event) => {
      const address = (event.target as Element).closest('a')?.getAttribute('href');
      if (!address || event.defaultPrevented || address.startsWith('javascript:')) return;
      event.preventDefault();
      const url = local(address, page);
      if (url) port.postMessage({ go: decodeURIComponent(url.pathname) });
      else if (address.startsWith('#')) location.hash = address;
    });
  }

  /** Removes what runs, and what makes a browser connect with no script: frames, and links that lead out. */
  function disarm(parsed: Document): void {
    let heldBack = false;
    for (const element of parsed.querySelectorAll('noscript')) element.replaceWith(...element.childNodes);
    for (const element of parsed.querySelectorAll('script, iframe, frame, fencedframe, object, embed')) {
      heldBack ||= !element.matches('script[type$="json" i]');
      element.remove();
    }
    for (const element of parsed.querySelectorAll('[attributeName$="href" i]')) element.remove();
    for (const element of parsed.querySelectorAll('link'))
      element.rel = element.relList.contains('alternate') ? 'alternate stylesheet' : 'stylesheet';
    for (const element of parsed.querySelectorAll('*')) {
      for (const { name, localName, value } of Array.from(element.attributes)) {
        heldBack ||= name.startsWith('on') || /^\s*javascript:/i.test(value);
        const isLink = localName === 'href' && element.matches('a, area');
        if (name.startsWith('on') || (isLink && !value.startsWith('#') && !local(value, page)))
          element.removeAttribute(name);
      }
    }
    if (heldBack) port.postMessage({ heldBack });
  }

  /** The nodes move over as they are. Written out and parsed again, they could turn into others. */
  function showStill(parsed: Document): void {
    document.head.append(
      Object.assign(document.createElement('meta'), {
        httpEquiv: 'Content-Security-Policy',
        content: "script-src 'none'",
      }),
    );
    followLinks();
    addEventListener('submit', (event) => event.preventDefault());
    document.documentElement.replaceWith(parsed.documentElement);
  }

  async function show({ html, scripts }: PreviewStart): Promise<void> {
    const parsed = new DOMParser().parseFromString(html, 'text/html');
    // No content security policy covers these hints, or peer connections.
    for (const element of parsed.querySelectorAll('link:not([rel~="stylesheet" i]), base, meta[http-equiv]'))
      element.remove();
    if (!scripts) disarm(parsed);
    for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection']) Reflect.deleteProperty(window, name);
    for (const element of parsed.querySelectorAll('style'))
      element.textContent = await style(element.textContent, page);
    for (const element of parsed.querySelectorAll('[style*="url("]'))
      element.setAttribute('style', await style(element.getAttribute('style') ?? '', page));
    for (const element of parsed.querySelectorAll('script[type="module"]'))
      element.textContent = await script(element.textContent, page);
    for (const element of parsed.querySelectorAll('[src], link')) await embedInto(element);
    if (!scripts) return showStill(parsed);
    parsed.head.prepend(
      Object.assign(parsed.createElement('script'), {
        type: 'importmap',
        textContent: JSON.stringify({ imports: modules }),
      }),
    );

    // A frame with no origin has no storage, and many pages would stop at that.
    for (const name of ['localStorage', 'sessionStorage']) {
      const items = new Map<string, string>();
      const value = {
        getItem: (key: string) => items.get(key) ?? null,
        setItem: (key: string, item: unknown) => void items.set(key, String(item)),
        removeItem: (key: string) => void items.delete(key),
        clear: () => items.clear(),
      };
      Object.defineProperty(window, name, { value });
    }
    document.open();
    serveLaterRequests();
    followLinks();
    document.write(`<!doctype html>${parsed.documentElement.outerHTML}`);
    document.close();
  }

  addEventListener(
    'message',
    ({ data, ports }: MessageEvent<PreviewStart>) => {
      port = ports[0] as MessagePort;
      page = new URL(data.path.split('/').map(encodeURIComponent).join('/'), ROOT);
      void show(data);
    },
    { once: true },
  );
}
