import type { CheckList } from '@/features/checks/contract';
import { liveProjects, projectIdOf } from '@/features/work/contract';
import type { Db } from '@/store/db';

/** Whose checks hold for a folder in a chat. A chat outside any project, as a scheduled run's, has the folder's project's. */
export async function projectOver(db: Db, chatId: string, folderId: string): Promise<string | undefined> {
  const own = await projectIdOf(db, chatId);
  const projects = (await liveProjects(db)).filter((project) => project.folderId === folderId);
  return (projects.find(({ id }) => id === own) ?? projects[0])?.id;
}

/** A folder's own list lasts when the folder becomes a project. */
export async function savedList(
  db: Db,
  folderId: string,
  projectId?: string,
): Promise<CheckList | undefined> {
  return (await db.checkLists.bulkGet([projectId ?? folderId, folderId])).find(Boolean);
}
