import type { backupOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface FeatureOperations {
    backup: typeof backupOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    backup: 'mirror_is_granted' | 'mirror_missing' | 'mirror_too_deep' | 'not_a_backup';
  }
}
