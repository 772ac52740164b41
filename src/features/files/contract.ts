import type { ByName } from '@/core/operations/names';
import type { ownFileOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof ownFileOperations> {}
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    files: 'already_exists' | 'zip_too_large';
  }
}
