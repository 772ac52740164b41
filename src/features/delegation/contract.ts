import type { ByName } from '@/core/operations/names';
import type { delegationOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof delegationOperations> {}
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    delegation: 'nested_delegate';
  }
}
