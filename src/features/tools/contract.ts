import type { ByName } from '@/core/operations/names';
import type { discoveryOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof discoveryOperations> {}
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    tools: 'bad_json' | 'nested_use_tool';
  }
}
