import { DeskhandError, found } from '@/base/errors';
import { saveChat } from '@/core/chat/chats';
import type { Context } from '@/core/operations/operation';
import { taskById, type Actor, type Task } from '@/features/work/contract';

type Opener = Actor & Pick<Context, 'hooks'>;

/** Gives the id of the chat that holds the task's draft, or refuses if something else is at work on the task. */
export function takeTask(
  actor: Opener,
  task: Task,
  chatId: string,
  folderId: string | null,
): Promise<string> {
  if (task.deletedAt !== null)
    throw new DeskhandError('in_trash', 'That task is in the trash. Restore it first.');
  const take = found(actor.hooks.find((hook) => hook.takeTask)?.takeTask, 'task');
  return take(actor, task, { chatId, folderId });
}

/**
 * Makes the chat in which a run works. For a task that is the task's own chat, or one below it, so that the
 * task has one draft. Any other run gets a draft that nothing else sees. It gives the id of the task that it took.
 */
export async function openRunChat(
  actor: Opener,
  runId: string,
  taskId: string | undefined,
  folderId: string | null,
): Promise<string | undefined> {
  const { db, now } = actor;
  const task = await taskById(db, taskId ?? '');
  if (task) {
    const holder = await takeTask(actor, task, runId, folderId);
    if (holder !== runId) await saveChat(actor, runId, { parentId: holder });
    return task.id;
  }
  await saveChat(actor, runId, { mode: 'review', workingFolderId: folderId });
  if (folderId && (await db.folders.get(folderId)))
    await db.grants.put({ folderId, scope: runId, writable: true, updatedAt: now() });
  return undefined;
}
