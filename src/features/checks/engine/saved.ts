import { rootChatId } from '@/core/chat/family';
import type { Situation } from '@/core/chat/records';
import type { CheckList } from '@/features/checks/contract';
import { liveProjects, projectIdOf } from '@/features/work/contract';
import type { Db } from '@/store/db';
import type { Store } from '@/store/store';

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

/** The model can read proposed checks off the manifests, and has no other way to learn of saved ones. */
export async function situation({ db }: Store, chatId: string): Promise<Situation> {
  const chat =
    (await db.checkLists.count()) > 0 ? await db.chats.get(await rootChatId(db, chatId)) : undefined;
  const folderId = chat?.workingFolderId;
  const list = folderId ? await savedList(db, folderId, await projectOver(db, chatId, folderId)) : undefined;
  const lines = list?.commands.map((command) => `- ${command}`) ?? [];
  return {
    Checks: lines.length > 0 ? ['After your last edit, run each as it is written:', ...lines].join('\n') : '',
  };
}
