import { z } from 'zod';
import type { Bytes } from '@/base/entries';
import { DeskhandError, toFailure, type Failure } from '@/base/errors';
import { clip } from '@/base/text';
import type { PageFrame } from '@/sandbox/kernel/protocol';
import { connectPeer } from '@/sandbox/page/peer';
import type { Owner, Page, PageRequest, PageStart, Problem } from '@/sandbox/page/protocol';
import { Browsing, type Loaded } from './browsing';

const MAX_PROBLEMS = 50;
const PROBLEM_LENGTH = 1500;
const STORAGE_LENGTH = 5_000_000;
const LOOP = { pages: 20, milliseconds: 30_000 };

const address = z.url({ protocol: /^https?$/ });
const pageRequest = z.object({
  url: address,
  method: z.string().regex(/^[A-Z]+$/i),
  headers: z.array(z.tuple([z.string(), z.string()])),
  body: z.custom<Bytes>((value) => value instanceof Uint8Array).optional(),
});
const problem = z.object({ kind: z.enum(['error', 'unsupported', 'warning', 'dialog']), text: z.string() });

export interface VisitState {
  url?: string;
  status?: number;
  isLoading: boolean;
  /** Why no page is shown. */
  failure?: Failure;
  /** It has scripts, which did not run because its frame is not sealed. */
  isHeldBack: boolean;
  problems: (Problem & { count: number })[];
}

interface Surroundings {
  openFrame: (port: MessagePort) => Promise<PageFrame>;
  send: (request: PageRequest) => Promise<Loaded>;
  isUnseen: boolean;
  /** False keeps the visit where it is. */
  mayGo?: (url: string) => boolean;
  onChange?: (state: VisitState) => void;
}

/** What a browser's tab is to a page. Each page gets a sealed frame of its own, and nothing that it says is trusted. */
export class Visit {
  state: VisitState = { isLoading: true, isHeldBack: false, problems: [] };
  /** The navigation that is under way, or the last one. */
  arrival: Promise<void> = Promise.resolve();
  private current?: { page: Page; end: AbortController };
  private readonly browsing: Browsing;
  private readonly storage: PageStart['storage'] = { localStorage: {}, sessionStorage: {} };
  private readonly earlier: string[] = [];
  private ownMoves: number[] = [];
  private round = 0;

  constructor(private readonly surroundings: Surroundings) {
    this.browsing = new Browsing(surroundings.send);
  }

  get page(): Page {
    if (!this.current) throw new DeskhandError('page_failed', 'No page is shown.', { cause: '' });
    return this.current.page;
  }

  /** `isTrusted` runs this one page's scripts even where its frame is not sealed. */
  open(url: string, isTrusted = false): Promise<void> {
    this.ownMoves = [];
    return this.go({ url, method: 'GET', headers: [] }, { isTrusted });
  }

  /** Shows that a page is on its way, while its address is still being found. */
  expect(): void {
    this.set({ isLoading: true });
  }

  close(): void {
    this.round++;
    this.current?.end.abort(new Error('The page has gone.'));
    this.current = undefined;
  }

  private set(changes: Partial<VisitState>): void {
    this.state = { ...this.state, ...changes };
    this.surroundings.onChange?.(this.state);
  }

  private note({ kind, text: whole }: Problem): void {
    const text = clip(whole, PROBLEM_LENGTH);
    const { problems } = this.state;
    const same = problems.find((one) => one.kind === kind && one.text === text);
    // A repeat is only counted, so that a page cannot keep the screen redrawing.
    if (same) same.count++;
    else if (problems.length < MAX_PROBLEMS) this.set({ problems: [...problems, { kind, text, count: 1 }] });
  }

  /** A page that has asked for an address which does not answer stays, with its problems. */
  private go(request: PageRequest, { isTrusted = false, byPage = false }): Promise<void> {
    const round = ++this.round;
    this.set({ isLoading: true });
    return (this.arrival = this.show(request, isTrusted, () => round === this.round).then(
      () => (round === this.round ? this.set({ isLoading: false }) : undefined),
      (error: unknown) => {
        if (round !== this.round) return;
        if (byPage && this.current) {
          this.note({
            kind: 'request',
            text: `${request.method} ${request.url}: ${toFailure(error).message}`,
          });
          return this.set({ isLoading: false });
        }
        this.close();
        this.set({
          url: request.url,
          isLoading: false,
          isHeldBack: false,
          problems: [],
          failure: toFailure(error),
        });
      },
    ));
  }

  private async show(request: PageRequest, isTrusted: boolean, isWanted: () => boolean): Promise<void> {
    const { openFrame, isUnseen } = this.surroundings;
    const problems: Problem[] = [];
    const response = await this.browsing.load(request, { isPage: true }, (one) => problems.push(one));
    if (!isWanted()) return;
    const { port1, port2 } = new MessageChannel();
    const frame = await openFrame(port2);
    const scripts = (await frame.isSealed()) || isTrusted;
    if (!isWanted()) return frame.remove();
    this.current?.end.abort(new Error('The page has gone.'));
    const end = new AbortController();
    end.signal.onabort = frame.remove;
    const page = connectPeer<Page>(port1, { ...this.owner() }, end.signal);
    this.current = { page, end };
    this.set({
      url: response.url,
      status: response.status,
      failure: undefined,
      isHeldBack: false,
      problems: [],
    });
    for (const one of problems) this.note(one);
    await page.show({ response, scripts, isUnseen, storage: this.storage });
  }

  private owner(): Owner {
    const here = (): string => this.state.url ?? '';
    const move = (request: PageRequest): Promise<void> => {
      this.ownMoves = [...this.ownMoves.filter((at) => at > Date.now() - LOOP.milliseconds), Date.now()];
      if (this.ownMoves.length <= LOOP.pages) return this.go(request, { byPage: true });
      this.ownMoves = [];
      return Promise.resolve(
        this.note({
          kind: 'error',
          text: `It went to ${LOOP.pages} pages in a row, so ${request.url} was not opened.`,
        }),
      );
    };
    return {
      load: async (request, isFetch) => {
        const { current } = this;
        const note = (one: Problem): void => (current === this.current ? this.note(one) : undefined);
        return this.browsing.load(
          pageRequest.parse(request),
          { isPage: false, from: here(), isFetch: isFetch === true },
          note,
        );
      },
      go: async (given, replaces) => {
        const request = pageRequest.parse(given);
        if (this.surroundings.mayGo?.(request.url) === false) return undefined;
        if (!replaces) this.earlier.push(here());
        return move(request);
      },
      back: async () => {
        const url = this.earlier.pop();
        if (url) await move({ url, method: 'GET', headers: [] });
      },
      moved: async (given) => {
        const url = address.parse(given);
        if (url !== here() && new URL(url).origin === new URL(here()).origin) this.set({ url });
      },
      report: async (given) => this.note(problem.parse(given)),
      heldBack: async () => (this.state.isHeldBack ? undefined : this.set({ isHeldBack: true })),
      store: async (area, items) => {
        if (JSON.stringify(items).length <= STORAGE_LENGTH)
          this.storage[z.enum(['localStorage', 'sessionStorage']).parse(area)] = z
            .record(z.string(), z.string())
            .parse(items);
      },
      setCookie: async (line) => this.browsing.setCookie(z.string().max(4096).parse(line)),
    };
  }
}
