import type { ByName } from '@/core/operations/names';
import type { searchOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof searchOperations> {}
}
