import { addComment, removeComment, sendComments } from './comments';
import { discardDraft, discardHunk, restoreDiscard } from './discard';
import { editDraft } from './edit';
import { redoTurn, undoTurn } from './history';
import { listIgnoredChanges } from './ignored';
import { applyDraft, applyHunk, preferDraft } from './review';

export const changeOperations = [
  applyDraft,
  discardDraft,
  applyHunk,
  discardHunk,
  restoreDiscard,
  editDraft,
  preferDraft,
  addComment,
  removeComment,
  sendComments,
  undoTurn,
  redoTurn,
  listIgnoredChanges,
] as const;
