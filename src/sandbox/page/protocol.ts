import type { Bytes } from '@/base/entries';
import type { HeaderList, HttpResponse } from '@/sandbox/kernel/http';

export interface PageRequest {
  url: string;
  method: string;
  headers: HeaderList;
  body?: Bytes;
}

/** `url` is where redirects have led. `cookies` are those that a script may see now. */
export type PageResponse = HttpResponse & { url: string; cookies: string };

export type StorageArea = 'localStorage' | 'sessionStorage';

export interface PageStart {
  response: PageResponse;
  /** Whether the page's own scripts may run. */
  scripts: boolean;
  isUnseen: boolean;
  storage: Record<StorageArea, Record<string, string>>;
}

export interface Problem {
  kind: 'build' | 'error' | 'request' | 'unsupported' | 'warning' | 'dialog';
  text: string;
}

/** A target is a control's name, a text, or a CSS selector. */
export interface Step {
  click?: string;
  type?: string;
  into?: string;
  press?: string;
  wait?: number;
}

export interface Description {
  title: string;
  text: string;
  controls: string[];
}

/** RGBA, at `left` and `top` of the page. */
export interface Pixels {
  left: number;
  top: number;
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** What the page in the frame can ask of the app. The page's own scripts can ask it too. */
export interface Owner {
  /** `isFetch` is for a request whose answer a script reads, and which CORS therefore applies to. */
  load: (request: PageRequest, isFetch: boolean) => Promise<PageResponse>;
  go: (request: PageRequest, replaces: boolean) => Promise<void>;
  back: () => Promise<void>;
  /** The address has changed within the page. */
  moved: (url: string) => Promise<void>;
  report: (problem: Problem) => Promise<void>;
  heldBack: () => Promise<void>;
  store: (area: StorageArea, items: Record<string, string>) => Promise<void>;
  setCookie: (text: string) => Promise<void>;
}

/** What the app can ask of the page. */
export interface Page {
  show: (start: PageStart) => Promise<void>;
  /** Waits until it has loaded and is quiet. False if it was still busy after some seconds. */
  settle: () => Promise<boolean>;
  back: () => Promise<void>;
  describe: () => Promise<Description>;
  act: (step: Step) => Promise<void>;
  /** Describes the element that the user clicks next. With false, it stops waiting for that. */
  pick: (isOn: boolean) => Promise<string | null>;
  /** The whole page, as a PNG. `library` is the script that draws it. */
  picture: (library: Blob) => Promise<Bytes>;
  /** The whole page, and the layers that make it up, bottom first. */
  layers: (library: Blob) => Promise<{ whole: Pixels; layers: (Pixels & { name: string })[] }>;
}
