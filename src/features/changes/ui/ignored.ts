import { isSensitive } from '@/core/workspace/guards';
import type { DraftFile } from '@/core/workspace/records';
import { invoke } from '@/kit/engine';
import { useFromDisk } from '@/kit/use-files';

/** The files of a draft that git ignores, such as build output, less any that need the user's eye. */
export function useIgnored(chatId: string, draft: DraftFile[] = []): Set<DraftFile> {
  const paths = draft.map(({ path }) => path).join('\n');
  const { value } = useFromDisk(paths || undefined, () =>
    invoke('list_ignored_changes', { chat_id: chatId }),
  );
  const ignored = new Set(value);
  // The halves of a rename are shown as one, so both stay in view unless both are ignored.
  for (const { path, renamedFrom } of draft) {
    if (!renamedFrom || (ignored.has(path) && ignored.has(renamedFrom))) continue;
    ignored.delete(path);
    ignored.delete(renamedFrom);
  }
  return new Set(draft.filter(({ path, conflict }) => ignored.has(path) && !conflict && !isSensitive(path)));
}
