import type { ownFileOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface FeatureOperations {
    files: typeof ownFileOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    files: 'already_exists' | 'zip_too_large';
  }
}
