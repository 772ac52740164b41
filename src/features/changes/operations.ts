import { addComment, removeComment, sendComments } from './comments';
import { editDraft } from './edit';
import { redoTurn, undoTurn } from './history';
import { applyDraft, applyHunk, discardDraft, discardHunk, preferDraft } from './review';

export const changeOperations = [
  applyDraft,
  discardDraft,
  applyHunk,
  discardHunk,
  editDraft,
  preferDraft,
  addComment,
  removeComment,
  sendComments,
  undoTurn,
  redoTurn,
];
