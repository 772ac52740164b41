import type { searchOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface FeatureOperations {
    search: typeof searchOperations;
  }
}
