import type { InputOf } from '@/core/operations/names';
import type { ChangeSet } from '@/core/workspace/records';
import type { Db } from '@/store/db';
import { messageOf } from './comment-text';
import type { changeOperations } from './engine/operations';

/** What each turn wrote to the disk, oldest first. */
export function setsByTurn(sets: ChangeSet[]): Map<string, ChangeSet[]> {
  const written = sets.filter((set) => set.state !== 'applying' && !set.reverts && set.files.length > 0);
  return Map.groupBy(written, (set) => set.turnId);
}

export function countLineComments(db: Db, chatId: string): Promise<number> {
  return db.lineComments.where({ chatId }).count();
}

/** Removes a draft's unsent line comments, and gives their text. Call it in the transaction that passes that on. */
export async function takeLineComments(db: Db, chatId: string): Promise<string> {
  const comments = await db.lineComments.where({ chatId }).sortBy('id');
  await db.lineComments.bulkDelete(comments.map(({ id }) => id));
  return messageOf(comments);
}

export interface DraftProps {
  chatId: string;
  /** The page around it has its own buttons to apply or discard the whole draft. */
  ownButtons?: boolean;
  /** The page around it sends the line comments, with `takeLineComments`. */
  ownSending?: boolean;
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
    'changes.draft': DraftProps;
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
