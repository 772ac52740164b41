import type { ByName } from '@/core/operations/names';
import type { interchangeOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof interchangeOperations> {}
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    interchange: 'empty_chat' | 'unknown_chat_format' | 'unknown_export';
  }
}
