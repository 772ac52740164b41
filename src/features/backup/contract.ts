import type { ByName } from '@/core/operations/names';
import type { backupOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof backupOperations> {}
}
