import { toFailure } from '@/base/errors';
import { headerOf, type HeaderList, type HttpResponse } from '@/sandbox/kernel/http';
import { cookiesOf, withCookie, type Jar } from '@/sandbox/page/cookies';
import type { PageRequest, PageResponse, Problem } from '@/sandbox/page/protocol';

const MAX_REDIRECTS = 20;
const AT_ONCE = 16;

export type Loaded = HttpResponse & { problems?: Problem[] };

/** A navigation has no page that it comes from, as far as CORS goes. */
export type Purpose = { isPage: true } | { isPage: false; from: string; isFetch: boolean };

/** What a browser does around a request: cookies, redirects and CORS. It notes each request that fails. */
export class Browsing {
  private readonly jar: Jar = new Map();
  private readonly lanes: Promise<unknown>[] = [];
  private count = 0;

  constructor(private readonly send: (request: PageRequest) => Promise<Loaded>) {}

  setCookie(line: string): void {
    withCookie(this.jar, line);
  }

  async load(
    request: PageRequest,
    purpose: Purpose,
    note: (problem: Problem) => void,
  ): Promise<PageResponse> {
    const fail = (cause: string): void => {
      const shown = request.url.replace(
        purpose.isPage ? '' : `${new URL(purpose.from).origin}/`,
        purpose.isPage ? '' : '/',
      );
      note({ kind: 'request', text: `${request.method} ${shown}: ${cause}` });
    };
    const { problems = [], ...response } = await this.follow(request, purpose).catch((error: unknown) => {
      if (!purpose.isPage) fail(toFailure(error).message);
      throw error;
    });
    problems.forEach(note);
    if (response.status >= 400 && !problems.some(({ kind }) => kind === 'build'))
      fail(`${response.status} ${response.statusText}`.trim());
    return response;
  }

  private async follow(request: PageRequest, purpose: Purpose, hops = 0): Promise<Loaded & PageResponse> {
    const from = purpose.isPage ? undefined : new URL(purpose.from).origin;
    const crossing = !purpose.isPage && purpose.isFetch && from !== new URL(request.url).origin;
    const added = {
      accept: purpose.isPage ? 'text/html,*/*;q=0.8' : '*/*',
      cookie: cookiesOf(this.jar, true),
      origin: crossing ? from : '',
    };
    const more = Object.entries(added).filter(
      ([name, value]) => value && !headerOf(request.headers, name),
    ) as HeaderList;
    const send = (): Promise<Loaded> => this.send({ ...request, headers: [...request.headers, ...more] });
    // A page that asks without end must not swamp the engine.
    const lane = this.count++ % AT_ONCE;
    const response = await (this.lanes[lane] = (this.lanes[lane] ?? Promise.resolve()).then(send, send));
    const isCookie = ([name]: HeaderList[number]): boolean => name.toLowerCase() === 'set-cookie';
    for (const [, line] of response.headers.filter(isCookie)) this.setCookie(line);
    if (crossing && !['*', from].includes(headerOf(response.headers, 'access-control-allow-origin')))
      throw new Error(`CORS: the answer has no Access-Control-Allow-Origin for ${from}.`);
    const next = Math.floor(response.status / 100) === 3 && headerOf(response.headers, 'location');
    if (!next)
      return {
        ...response,
        headers: response.headers.filter((one) => !isCookie(one)),
        url: request.url,
        cookies: cookiesOf(this.jar),
      };
    if (hops >= MAX_REDIRECTS) throw new Error(`It redirects more than ${MAX_REDIRECTS} times.`);
    const url = new URL(next, request.url).href;
    return this.follow(
      response.status >= 307 ? { ...request, url } : { url, method: 'GET', headers: [] },
      purpose,
      hops + 1,
    );
  }
}
