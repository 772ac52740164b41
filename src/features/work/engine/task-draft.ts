import { DeskhandError } from '@/base/errors';
import { saveChat } from '@/core/chat/chats';
import type { Chat } from '@/core/chat/records';
import type { Context, FeatureHooks } from '@/core/operations/operation';
import { folderOfTask, hasDraft, type Actor, type Task, type TaskNews } from '@/features/work/contract';
import { linked } from '@/store/live';
import { joinProject } from './project-chats';

type Hooked = Pick<Context, 'db' | 'hooks'>;

/** What another feature is doing with the task. */
export async function stageOf(
  { db, hooks }: Hooked,
  taskId: string,
): Promise<'working' | 'delivering' | undefined> {
  for (const { taskStage } of hooks) {
    const stage = taskStage && (await taskStage(db, taskId));
    if (stage) return stage;
  }
  return undefined;
}

/** Tells the features that work on tasks. It gives true if one of them will do the rework. */
export async function announce(context: Actor & Hooked, task: Task, news: TaskNews): Promise<boolean> {
  for (const { taskNews } of context.hooks)
    if (taskNews && (await taskNews(context, task, news))) return true;
  return false;
}

export async function assertNobodyWorks(context: Hooked, task: Task): Promise<void> {
  const status = (await context.db.runs.get(task.chatId ?? ''))?.state.status;
  if (status === 'running' || status === 'waiting' || (await stageOf(context, task.id)))
    throw new DeskhandError('task_busy', 'An agent or a run is already working on this task.');
}

export function draftOpen(): DeskhandError {
  return new DeskhandError('draft_open', 'The task has changes that the user has yet to apply or discard.');
}

/** Work that has begun in one folder cannot follow the task into a project with another. */
export async function assertMayChangeProject(context: Hooked, task: Task): Promise<void> {
  const { db } = context;
  const used = (await db.chats.get(task.chatId ?? ''))?.workingFolderId;
  const folderId = (await linked(db.projects, task.projectId))?.folderId;
  if (!used || !folderId || used === folderId) return;
  if (await hasDraft(db, task.chatId)) throw draftOpen();
  await assertNobodyWorks(context, task);
}

/**
 * Readies the chat that holds a task's draft: out of the trash, in review mode, and in the task's folder. It makes
 * the chat `newId` if the task has none. Call it in a transaction.
 */
export async function openTaskChat(
  actor: Actor,
  task: Task,
  newId: string,
  spareFolderId: string | null = null,
): Promise<Chat> {
  const { db, now } = actor;
  const earlier = await db.chats.get(task.chatId ?? '');
  const chatId = earlier?.id ?? newId;
  const folderId = await folderOfTask(db, task, spareFolderId);
  const project = await linked(db.projects, task.projectId);
  const used = earlier?.workingFolderId ?? null;
  if (used && used !== folderId) await db.grants.delete([used, chatId]);
  if (folderId && folderId !== used) {
    // The user chose the spare folder for this work, so whoever starts the work may pass it on.
    const giver: Actor = folderId === spareFolderId ? { ...actor, caller: { kind: 'user' } } : actor;
    if (project?.folderId === folderId) await joinProject(giver, chatId, project);
    else if (await db.folders.get(folderId))
      await db.grants.put({ folderId, scope: chatId, writable: true, updatedAt: now() });
  }
  if (chatId !== task.chatId) await db.tasks.update(task.id, { chatId, updatedAt: now() });
  return saveChat(actor, chatId, {
    mode: 'review',
    deletedAt: null,
    projectId: project?.id,
    workingFolderId: (await db.folders.get(folderId ?? ''))?.id ?? null,
  });
}

export const takeTask: NonNullable<FeatureHooks['takeTask']> = async (actor, task, spare) => {
  const { db } = actor;
  await assertNobodyWorks(actor, task);
  if (spare.folderId && !(await folderOfTask(db, task, spare.folderId))) {
    const project = (await linked(db.projects, task.projectId))?.name ?? '';
    const message = `The task's project, “${project}”, has no folder. Bind one to it first.`;
    throw new DeskhandError('task_needs_folder', message, { project });
  }
  return (await openTaskChat(actor, task, spare.chatId, spare.folderId)).id;
};
