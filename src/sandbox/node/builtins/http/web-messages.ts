/** A browser's `Request` and `Response` drop headers such as `Cookie`, `Host` and `Set-Cookie`. Node's keep them. */

const { Headers, Request: BrowserRequest, Response: BrowserResponse } = globalThis;

type Message = globalThis.Request | globalThis.Response;

/** Headers that belong to no message are not filtered, so each message gets such a set in place of its own. */
const kept = new WeakMap<Message, Headers>();

function withHeaders<Made extends Message>(message: Made, given?: HeadersInit): Made {
  const headers = new Headers(given);
  const { prototype } = message instanceof BrowserRequest ? BrowserRequest : BrowserResponse;
  // The body may have brought its type. A subclass's own `headers` is not ready to be asked yet.
  const type = (Reflect.get(prototype, 'headers', message) as Headers).get('content-type');
  if (type !== null && !headers.has('content-type')) headers.set('content-type', type);
  kept.set(message, headers);
  return message;
}

function mend<Kind extends typeof BrowserRequest | typeof BrowserResponse>(
  Browser: Kind,
  headersIn: (args: { headers?: HeadersInit }[]) => HeadersInit | undefined,
): Kind {
  const { prototype } = Browser;
  const own = Object.getOwnPropertyDescriptor(prototype, 'headers');
  const clone = Reflect.get(prototype, 'clone') as (this: Message) => Message;
  const Mended: Kind = new Proxy(Browser, {
    construct: (_, args: object[], target) =>
      withHeaders(
        Reflect.construct(Browser, args, target === Mended ? Browser : target) as Message,
        headersIn(args),
      ),
  });
  Object.defineProperties(prototype, {
    constructor: { value: Mended },
    headers: {
      get(this: Message) {
        return kept.get(this) ?? (own?.get?.call(this) as Headers);
      },
    },
    clone: {
      value(this: Message) {
        return withHeaders(clone.call(this), this.headers);
      },
    },
  });
  return Mended;
}

const json = BrowserResponse.json.bind(BrowserResponse);
BrowserResponse.json = (data, init) => withHeaders(json(data, init), init?.headers);

export const Request = mend(
  BrowserRequest,
  ([input, init]) => init?.headers ?? (input instanceof BrowserRequest ? input.headers : undefined),
);
export const Response = mend(BrowserResponse, ([, init]) => init?.headers);
