import type { webOperations } from './engine/operations';

export const SEARCH_KINDS = ['searxng', 'tavily'] as const;

export interface WebSettings {
  webSearch?: { kind: (typeof SEARCH_KINDS)[number]; url: string } | null;
  /** Fetches a page on the browser's behalf. Its address holds `{url}`, or else the page's is appended. */
  webReader?: string;
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    web: typeof webOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    web:
      | 'no_web_search'
      | 'web_blocked'
      | 'web_not_text'
      | 'web_redirect'
      | 'web_search_failed'
      | 'web_status'
      | 'web_timeout'
      | 'web_too_large';
  }
}

declare module '@/core/operations/settings' {
  interface Settings extends WebSettings {}
}
