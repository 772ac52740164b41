import type { FileStore } from '@/core/workspace/disk/disk';
import type { Folder } from '@/core/workspace/records';
import type { Workspace } from '@/core/workspace/workspace';
import { MAX_CHECKS, type CheckSetup } from '@/features/checks/contract';
import { proposeChecks, unrunnableAmong } from './propose';
import { projectOver, savedList } from './saved';

export function workingFolderOf({ mounts, workingDirectory }: Workspace): Folder | undefined {
  return mounts.find(({ folder }) => `/${folder.name}` === workingDirectory)?.folder;
}

export async function setupOf(
  store: FileStore,
  folder: Folder,
  { projectId, workspace }: { projectId?: string; workspace?: Workspace },
): Promise<CheckSetup> {
  const root = `/${folder.name}`;
  // A draft can add a check. It cannot take one away by deleting its script.
  const sources = [store.openDisk(folder), ...(workspace?.drafted.length ? [workspace] : [])];
  const proposals = await Promise.all(sources.map((files) => proposeChecks(files, root)));
  const saved = (await savedList(store.db, folder.id, projectId))?.commands;
  const unrunnable = proposals.flatMap((proposal) => proposal.unrunnable);
  return {
    id: projectId ?? folder.id,
    commands: saved ?? [...new Set(proposals.flatMap(({ commands }) => commands))].slice(0, MAX_CHECKS),
    isSaved: saved !== undefined,
    unrunnable: [...new Set([...unrunnable, ...unrunnableAmong(workspace?.drafted ?? [])])],
  };
}

/** The checks of a chat's working folder. */
export async function setupOfChat(store: FileStore, workspace: Workspace): Promise<CheckSetup | undefined> {
  const folder = workingFolderOf(workspace);
  if (!folder) return undefined;
  const projectId = await projectOver(store.db, workspace.chatId, folder.id);
  return setupOf(store, folder, { projectId, workspace });
}
