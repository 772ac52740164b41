import type { ByName } from '@/core/operations/names';
import type { documentOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof documentOperations> {}
}
