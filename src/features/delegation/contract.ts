import type { ByName } from '@/core/operations/names';
import type { delegationOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof delegationOperations> {}
}
