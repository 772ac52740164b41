import { useLiveQuery } from 'dexie-react-hooks';
import { create } from 'zustand';
import { rootChatId } from '@/core/chat/family';
import { answerForDropped } from '@/core/workspace/disk/dropped-folders';
import { mountsOf, type Mount } from '@/core/workspace/disk/grants';
import { attempt } from '@/kit/attempt';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { adoptFolder, droppedDirectory, reopenFolder, type Chosen } from './access';

/** A folder on its way to each chat. A message sent meanwhile waits for it. */
export const useArrivals = create<Record<string, Promise<void> | undefined>>(() => ({}));

export function setWorkingFolder(chatId: string, choosing: Promise<Chosen | null>): void {
  const arrival = attempt(async () => {
    const chosen = await choosing;
    if (!chosen) return;
    const { folderId, writable } = chosen;
    const owner = await rootChatId(db, chatId);
    await invoke('grant_folder', {
      folder_id: folderId,
      writable,
      scope: owner,
      chat_id: owner,
      working: true,
    });
  }).finally(() => useArrivals.setState({ [chatId]: undefined }));
  useArrivals.setState({ [chatId]: arrival });
}

/** Works in a folder that Deskhand knows. It is never given more access than the user last gave it. */
export function switchToFolder(chatId: string, folderId: string): void {
  async function choose(): Promise<Chosen | null> {
    const mount = (await mountsOf(db, chatId)).find(({ folder }) => folder.id === folderId);
    const latest = (await db.grants.where({ folderId }).sortBy('updatedAt')).at(-1);
    const chosen = await reopenFolder(folderId, (mount ?? latest)?.writable ?? true);
    if (!mount) return chosen;
    await invoke('update_chat', { chat_id: chatId, working_folder_id: folderId });
    return null;
  }
  setWorkingFolder(chatId, choose());
}

export async function droppedFolder(dropped: DataTransfer): Promise<Chosen> {
  const entry = [...dropped.items].map((item) => item.webkitGetAsEntry()).find((one) => one?.isDirectory);
  const chosen = await adoptFolder(await droppedDirectory(dropped), true);
  if (entry) answerForDropped(chosen.folderId, entry as FileSystemDirectoryEntry);
  return chosen;
}

export function useWorkingMount(chatId: string): Mount | null | undefined {
  return useLiveQuery(async () => {
    const id = (await db.chats.get(await rootChatId(db, chatId)))?.workingFolderId;
    return (await mountsOf(db, chatId)).find(({ folder }) => folder.id === id) ?? null;
  }, [chatId]);
}
