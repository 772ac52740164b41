import type { providerOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface FeatureOperations {
    providers: typeof providerOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    providers:
      | 'bad_key'
      | 'bad_url'
      | 'half_priced'
      | 'no_sign_in'
      | 'notifications_refused'
      | 'passphrases_differ'
      | 'unfilled_url';
  }
}

declare module '@/kit/slots' {
  interface Slots {
    /** The models that run in the browser. */
    'providers.device': object;
  }
}
