import type { documentOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface FeatureOperations {
    documents: typeof documentOperations;
  }
}
