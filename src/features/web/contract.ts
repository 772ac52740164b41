import type { ByName } from '@/core/operations/names';
import type { webOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof webOperations> {}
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
