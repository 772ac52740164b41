import { headerOf } from '@/sandbox/kernel/http';
import type { Owner, PageRequest, PageResponse } from './protocol';

/** The one page of this frame. The frame's real address is `about:srcdoc`, and it has no network. */
export const page = {
  owner: undefined as unknown as Owner,
  url: new URL('about:blank'),
  cookies: '',
  /** Resolves once the page has been parsed, if its scripts may run. */
  shown: Promise.withResolvers<unknown>(),
  /** How much work for the page is under way, and when the page last changed. */
  busy: 0,
  changedAt: 0,
};

export async function counted<T>(work: Promise<T>): Promise<T> {
  page.busy++;
  try {
    return await work;
  } finally {
    page.busy--;
    page.changedAt = Date.now();
  }
}

export const getting = (url: URL): PageRequest => ({ url: url.href, method: 'GET', headers: [] });

export async function load(request: PageRequest, isFetch = false): Promise<PageResponse> {
  const response = await counted(page.owner.load(request, isFetch));
  page.cookies = response.cookies;
  return response;
}

/** Null for one that failed, which the app has noted. */
export async function loadPart(url: URL): Promise<PageResponse | null> {
  const response = await load(getting(url)).catch(() => null);
  return response && response.status < 400 ? response : null;
}

export const typeOf = ({ headers }: PageResponse): string => headerOf(headers, 'content-type') ?? '';

/** Null for an address that the browser can follow by itself, such as `data:`, or that is none. */
export function webAddress(address: string, base: URL = page.url): URL | null {
  const url = /^\s*(#|$)/.test(address) ? null : URL.parse(address, base);
  return url && /^https?:$/.test(url.protocol) ? url : null;
}
