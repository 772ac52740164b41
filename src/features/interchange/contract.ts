import type { interchangeOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface FeatureOperations {
    interchange: typeof interchangeOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    interchange: 'empty_chat' | 'export_of_links' | 'unknown_chat_format' | 'unknown_export';
  }
}
