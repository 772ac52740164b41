import type { trashOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface FeatureOperations {
    trash: typeof trashOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    trash: 'purge_busy';
  }
}
