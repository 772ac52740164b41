import type { ByName } from '@/core/operations/names';
import type { changeOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof changeOperations> {}
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    changes:
      | 'draft_changed'
      | 'edit_waits'
      | 'nothing_to_redo'
      | 'nothing_to_undo'
      | 'restore_collides'
      | 'whole_file_only';
  }
}
