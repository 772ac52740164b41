import type { ByName } from '@/core/operations/names';
import type { trashOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof trashOperations> {}
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    trash: 'purge_busy';
  }
}
