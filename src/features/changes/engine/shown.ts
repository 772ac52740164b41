import { DeskhandError } from '@/base/errors';
import { stagedPaths } from '@/core/agent/staging';
import { openCallsOnDraft } from '@/core/chat/family';
import { draftOf } from '@/core/workspace/draft/drafts';
import { isDirectoryChange, together } from '@/core/workspace/draft/together';
import type { DraftFile, FileChange } from '@/core/workspace/records';
import type { Store } from '@/store/store';

export function sameChange(a: FileChange, b: FileChange): boolean {
  return a.path === b.path && a.before === b.before && a.after === b.after;
}

/**
 * The draft's rows, if they are exactly those that the user saw. With `act`, the directories that go with them
 * are added, and a file that would have to is a reason to look again.
 */
export async function draftAsShown(
  { db }: Store,
  chatId: string,
  shown: FileChange[],
  act?: 'apply' | 'discard',
): Promise<DraftFile[]> {
  const draft = await draftOf(db, chatId);
  const waiting = stagedPaths(await openCallsOnDraft(db, chatId));
  const wanted = new Map(shown.map((file) => [file.path, file]));
  const isShown = (file: DraftFile): boolean => {
    const seen = wanted.get(file.path);
    return seen !== undefined && sameChange(seen, file);
  };
  const picked = draft.filter(isShown);
  const files = act ? together(draft, picked, act) : picked;
  const isFree = (file: DraftFile): boolean =>
    !waiting.has(file.path) && (isShown(file) || isDirectoryChange(file));
  if (picked.length === wanted.size && files.every(isFree)) return files;
  throw new DeskhandError('draft_changed', 'The draft changed after it was shown. Look at it again.');
}
