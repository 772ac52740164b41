import { DeskhandError } from '@/base/errors';
import { clip } from '@/base/text';
import { saveChat } from '@/core/chat/chats';
import { rootChatId } from '@/core/chat/family';
import type { Situation } from '@/core/chat/records';
import { chatInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { mountsOf } from '@/core/workspace/disk/grants';
import type { Actor, Project } from '@/features/work/contract';
import { linked } from '@/store/live';
import type { Store } from '@/store/store';
import { idInput, live } from './records';

const MAX_DESCRIPTION_LENGTH = 2000;

/** Whether the caller may write to a folder that it passes on. Nobody but the user passes on more than they hold. */
export async function mayWrite({ db, caller }: Actor, folderId: string): Promise<boolean> {
  if (caller.kind === 'user') return true;
  const mounts = caller.chatId ? await mountsOf(db, caller.chatId) : [];
  const mount = mounts.find(({ folder }) => folder.id === folderId);
  if (!mount) {
    throw new DeskhandError(
      'folder_not_held',
      'That folder is not granted to this chat. Ask the user to do this.',
    );
  }
  return mount.writable;
}

/** Gives a chat the project's folder, and with the link its instructions. Call it in a transaction. */
export async function joinProject(context: Actor, chatId: string, project: Project): Promise<void> {
  const { db, now } = context;
  const folder = await db.folders.get(project.folderId ?? '');
  await saveChat(context, chatId, { projectId: project.id, workingFolderId: folder?.id });
  if (!folder) return;
  const writable = (await mayWrite(context, folder.id)) && project.writable;
  await db.grants.put({ folderId: folder.id, scope: chatId, writable, updatedAt: now() });
}

export const addChatToProject = defineUserOperation({
  name: 'add_chat_to_project',
  description: "Make a chat, new or not, one of a project's. It gets the project's folder and instructions.",
  input: idInput.extend(chatInput.shape),
  risk: 'record',
  atomic: true,
  async run({ id, chat_id: chatId }, context) {
    await joinProject(context, chatId, live(await context.db.projects.get(id), 'project'));
  },
});

export async function projectSituation({ db }: Store, chatId: string): Promise<Situation> {
  const chat = await db.chats.get(await rootChatId(db, chatId));
  const project = await linked(db.projects, chat?.projectId);
  const about = project && [
    `${project.name} (id ${project.id})`,
    clip(project.description, MAX_DESCRIPTION_LENGTH),
  ];
  return {
    Project: about?.join('\n').trim() ?? '',
    "The user's instructions for the project": project?.instructions.trim() ?? '',
  };
}
