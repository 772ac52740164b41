import type { ByName } from '@/core/operations/names';
import type { settingsOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof settingsOperations> {}
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    settings: 'never_allowed' | 'not_one_file';
  }
}
