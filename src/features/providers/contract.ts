import type { ByName } from '@/core/operations/names';
import type { providerOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof providerOperations> {}
}
