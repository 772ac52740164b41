import { XMLHttpRequestInterceptor } from '@mswjs/interceptors/XMLHttpRequest';
import { counted, load, page, webAddress } from './state';

async function answer(request: Request): Promise<Response> {
  const { url, method, headers, signal } = request;
  const body = /^(GET|HEAD)$/.test(method) ? undefined : new Uint8Array(await request.arrayBuffer());
  const loaded = await load({ url, method, headers: [...headers], body }, true).catch((error: Error) => {
    throw new TypeError(`Failed to fetch: ${error.message}`);
  });
  signal.throwIfAborted();
  const response = new Response([204, 205, 304].includes(loaded.status) ? null : loaded.body, loaded);
  return Object.defineProperties(response, {
    url: { value: loaded.url },
    redirected: { value: loaded.url !== url },
  });
}

/** Stands in for a class whose connections stay open, which the app cannot carry. */
function refusing(name: string): object {
  return class extends EventTarget {
    readonly readyState = name === 'WebSocket' ? 3 : 2;

    constructor(address: unknown) {
      super();
      void page.owner.report({ kind: 'unsupported', text: `${name} ${String(address)}` });
      const fail = (type: string): void => {
        this.dispatchEvent(new Event(type));
        (Reflect.get(this, `on${type}`) as EventListener | undefined)?.(new Event(type));
      };
      setTimeout(() => ['error', 'close'].forEach(fail));
    }

    close(): void {}
  };
}

/** Has the app answer what scripts ask for. */
export function serveRequests(): void {
  const whole = (address: string | URL): string => new URL(address, page.url).href;
  const [nativeFetch, NativeRequest] = [fetch.bind(window), Request];
  window.Request = new Proxy(NativeRequest, {
    construct: (_, [input, init]: [RequestInfo, RequestInit?], target) =>
      Reflect.construct(
        NativeRequest,
        [input instanceof NativeRequest ? input : whole(input), init],
        target,
      ) as Request,
  });
  window.fetch = async (input, init) => {
    const request = new Request(input, init);
    return webAddress(request.url) ? counted(answer(request)) : nativeFetch(request);
  };
  const interceptor = new XMLHttpRequestInterceptor();
  interceptor.on('request', async ({ request, controller }) => {
    if (webAddress(request.url))
      controller.respondWith(await counted(answer(request)).catch(() => Response.error()));
  });
  interceptor.apply();
  window.XMLHttpRequest = new Proxy(XMLHttpRequest, {
    construct(Intercepted) {
      const request = new Intercepted();
      const open = request.open.bind(request) as (...args: unknown[]) => void;
      const opening = (method: string, address: string, ...rest: unknown[]): void =>
        open(method, whole(address), ...rest);
      return new Proxy(request, {
        get: (_, name) => (name === 'open' ? opening : (Reflect.get(request, name) as unknown)),
        set: (_, name, value) => Reflect.set(request, name, value),
      });
    },
  });
  Object.assign(window, { WebSocket: refusing('WebSocket'), EventSource: refusing('EventSource') });
}
