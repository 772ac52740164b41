import { useLiveQuery } from 'dexie-react-hooks';
import type { Overview } from '@/features/git/contract';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { useWorkingMount } from '@/kit/folders/working-folder';
import { useFromDisk } from '@/kit/use-files';

/** Where the chat's working folder is in git, if it is in a repository. */
export function useOverview(chatId: string): Overview | undefined {
  const folder = useWorkingMount(chatId)?.folder;
  // Every write to a `.git` adds a row here and removes it again, and each time this gives another value.
  const written = useLiveQuery(() => db.gitLocks.count().then(() => performance.now()));
  const revision = folder?.handle && written !== undefined ? `${chatId} ${folder.id} ${written}` : undefined;
  const { value } = useFromDisk(revision, async () => ({
    folderId: folder?.id,
    overview: await invoke('read_branch', {}, chatId),
  }));
  return (folder && value?.folderId === folder.id && value.overview) || undefined;
}
