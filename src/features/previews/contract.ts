import type { Place } from '@/features/commands/contract';
import type { previewOperations } from './engine/operations';

/** A page in a granted folder, or one of a server. */
export type Target = { path: string } | { url: string };

/** Where the requests of a visit lead. */
export interface Site extends Place {
  /** The directory that stands behind `FILES_ORIGIN`, and whether it is bundled as Vite would. */
  files?: { root: string; isBundled: boolean };
}

/** Vite's own, so that a back end which allows only that origin answers. */
export const FILES_ORIGIN = 'http://localhost:5173';

export const PAGE_SIZES = { wide: { width: 1280, height: 800 }, phone: { width: 390, height: 844 } };

export interface PageCard {
  kind: 'page';
  target: Target;
  errors: number;
  /** The key of its picture in `blobs`. */
  hash?: string;
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    previews: typeof previewOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    previews: 'page_failed';
  }
}

declare module '@/core/chat/records' {
  interface Cards {
    page: PageCard;
  }
}

declare module '@/kit/slots' {
  interface Slots {
    /** An HTML file, with `html` in place of its stored text. `onOpen` hears of a link to another file. */
    'previews.file': { chatId: string; path: string; html?: string; onOpen: (path: string) => void };
  }
}
