import { found } from '@/base/errors';
import { stop } from '@/core/agent/runs';
import { defineOperation, type Context } from '@/core/operations/operation';
import { BOARD, tasksWhere, type Project, type Task } from '@/features/work/contract';
import type { Store } from '@/store/store';
import { projectOfFolder } from './project-folders';
import { idInput, live, withChanges } from './records';
import { announce } from './task-draft';
import { boardTask } from './task-store';

const TRASHING = { input: idInput, risk: 'record', repeatable: false, reach: 'extra', atomic: true } as const;

async function trashTasks(store: Context, tasks: Task[], causeId: string): Promise<void> {
  for (const task of tasks) {
    if (task.chatId) await stop(store, task.chatId);
    await announce(store, task, { kind: 'set aside' });
  }
  const deletedAt = store.now();
  await store.db.tasks.bulkPut(
    tasks.map((task) =>
      withChanges(store, task, { deletedAt, deletedWith: task.id === causeId ? null : causeId }),
    ),
  );
}

/** With its subtasks, at any depth. */
export async function trashTask(store: Context, task: Task): Promise<void> {
  // Grows as it is walked.
  const family = [task];
  for (const { id } of family) family.push(...(await tasksWhere(store.db, 'parentId', id)));
  await trashTasks(store, family, task.id);
}

async function restoreTasks(store: Store, causeId: string, others: Task[] = []): Promise<void> {
  const tasks = [...others, ...(await store.db.tasks.where({ deletedWith: causeId }).toArray())];
  await store.db.tasks.bulkPut(
    tasks.map((task) => withChanges(store, task, { deletedAt: null, deletedWith: null })),
  );
}

async function bringBack(
  store: Store,
  project: Project,
): Promise<{ text: string; value: { lostFolder: boolean } }> {
  const { db } = store;
  const holder = project.folderId === null ? undefined : await projectOfFolder(db, project.folderId);
  const lostFolder = holder !== undefined && holder.id !== project.id;
  await db.projects.put(
    withChanges(store, project, { deletedAt: null, ...(lostFolder && { folderId: null, scan: null }) }),
  );
  await restoreTasks(store, project.id);
  const note = lostFolder ? `\nIt has no folder now, since “${holder.name}” has bound it.` : '';
  return { text: `Restored ${project.id} ${project.name}${note}`, value: { lostFolder } };
}

const deleteTask = defineOperation({
  ...TRASHING,
  name: 'delete_task',
  description: 'Put a task and its subtasks in the trash.',
  async run({ id }, context) {
    const task = await boardTask(context.db, id);
    await trashTask(context, task);
    return { text: `Moved to the trash: ${id} ${task.title}` };
  },
});

const restoreTask = defineOperation({
  ...TRASHING,
  name: 'restore_task',
  description:
    'Bring a task back from the trash, with its subtasks, and the project or parent task that it went with.',
  async run({ id }, context) {
    const stored = await context.db.tasks.get(id);
    const task = found(
      stored?.planId === BOARD || context.caller.kind === 'user' ? stored : undefined,
      'task',
    );
    const text = `Restored ${id} ${task.title}`;
    // By itself it would be in no project, and erasing what it went with would take its subtasks.
    const causeId = task.deletedWith;
    const project = causeId && (await context.db.projects.get(causeId));
    if (project) return { text: `${text}\n${(await bringBack(context, project)).text}` };
    const parent = causeId && (await context.db.tasks.get(causeId));
    await restoreTasks(context, parent ? parent.id : id, [parent || task]);
    return { text: parent ? `${text}\nRestored ${parent.id} ${parent.title}` : text };
  },
});

const deleteProject = defineOperation({
  ...TRASHING,
  name: 'delete_project',
  description: 'Put a project and its tasks in the trash. Its folder, chats and ideas stay.',
  async run({ id }, context) {
    const { db, now } = context;
    const project = live(await db.projects.get(id), 'project');
    await db.projects.put(withChanges(context, project, { deletedAt: now() }));
    await trashTasks(context, await tasksWhere(db, 'projectId', id), id);
    return { text: `Moved to the trash: ${id} ${project.name}` };
  },
});

const restoreProject = defineOperation({
  ...TRASHING,
  name: 'restore_project',
  description: 'Bring a project back from the trash, with the tasks that went with it.',
  run: async ({ id }, context) => bringBack(context, found(await context.db.projects.get(id), 'project')),
});

const deleteIdea = defineOperation({
  ...TRASHING,
  name: 'delete_idea',
  description: 'Put an idea in the trash.',
  async run({ id }, context) {
    const idea = live(await context.db.ideas.get(id), 'idea');
    await context.db.ideas.put(withChanges(context, idea, { deletedAt: context.now() }));
    return { text: `Moved to the trash: ${id} ${idea.title}` };
  },
});

const restoreIdea = defineOperation({
  ...TRASHING,
  name: 'restore_idea',
  description: 'Bring an idea back from the trash.',
  async run({ id }, context) {
    const idea = found(await context.db.ideas.get(id), 'idea');
    await context.db.ideas.put(withChanges(context, idea, { deletedAt: null }));
    return { text: `Restored ${id} ${idea.title}` };
  },
});

export const trashingOperations = [
  deleteTask,
  restoreTask,
  deleteProject,
  restoreProject,
  deleteIdea,
  restoreIdea,
] as const;
