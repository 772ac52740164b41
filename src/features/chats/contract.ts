import type { ByName } from '@/core/operations/names';
import type { chatOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof chatOperations> {}
}
