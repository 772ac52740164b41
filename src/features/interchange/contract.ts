import type { ByName } from '@/core/operations/names';
import type { interchangeOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof interchangeOperations> {}
}
