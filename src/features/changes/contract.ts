import type { ChangeSet } from '@/core/workspace/records';
import type { changeOperations } from './engine/operations';

/** What each turn wrote to the disk, oldest first. */
export function setsByTurn(sets: ChangeSet[]): Map<string, ChangeSet[]> {
  const written = sets.filter((set) => set.state !== 'applying' && !set.reverts && set.files.length > 0);
  return Map.groupBy(written, (set) => set.turnId);
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    changes: typeof changeOperations;
  }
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
