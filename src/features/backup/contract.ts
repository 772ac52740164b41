import type { ByName } from '@/core/operations/names';
import type { backupOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof backupOperations> {}
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    backup: 'mirror_is_granted' | 'mirror_missing' | 'mirror_too_deep' | 'not_a_backup';
  }
}
