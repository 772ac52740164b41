import type { InputOf } from '@/core/operations/names';
import type { ChangeSet, DraftFile } from '@/core/workspace/records';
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

declare module '@/kit/slots' {
  interface Slots {
    /** A chat's draft, to review on another page than the chat's own. */
    'changes.draft': { chatId: string };
    /** A draft's diffs without controls, those of ignored files last and folded. */
    'changes.diffs': { chatId: string; files: DraftFile[] };
    /** All that a chat has written to the disk. */
    'changes.history': { chatId: string };
    /** What one turn wrote to the disk, with its Undo. */
    'changes.turn': { chatId: string; turnId: string; sets: ChangeSet[] };
    /** Between a draft's buttons and its diffs: in the Changes panel, a task in review and a run's delivery. The draft may be empty. */
    'changes.aboutDraft': { chatId: string };
    /** Beside Apply all, wherever a draft is reviewed. */
    'changes.buttons': { chatId: string };
  }

  interface Actions {
    /** Asks the user first if later edits collide with the undo. */
    'changes.undo': (request: InputOf<'undo_turn'>) => Promise<void>;
  }
}
