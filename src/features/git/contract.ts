import type { ByName } from '@/core/operations/names';
import type { gitOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof gitOperations> {}
}
