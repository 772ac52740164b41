import { generateKeyBetween } from 'fractional-indexing';
import { DeskhandError } from '@/base/errors';
import type { Context } from '@/core/operations/operation';
import { BOARD, type Task } from '@/features/work/contract';
import type { Db } from '@/store/db';
import type { Store } from '@/store/store';
import { live, newRecord } from './records';

/** A task of the board. The steps of plans are reached only through `task_manager`, in their own chat. */
export async function boardTask(db: Db, id: string): Promise<Task> {
  const task = await db.tasks.get(id);
  return live(task?.planId === BOARD ? task : undefined, 'task');
}

/** The place just before a task, or after all of them. */
export async function orderBefore(db: Db, next?: Task): Promise<string> {
  const earlier = next ? db.tasks.where('order').below(next.order) : db.tasks.orderBy('order');
  return generateKeyBetween((await earlier.last())?.order ?? null, next?.order ?? null);
}

export async function addTask(store: Store, fields: Partial<Task> & { title: string }): Promise<Task> {
  const task: Task = {
    ...newRecord(store),
    description: '',
    status: 'todo',
    priority: 'medium',
    order: await orderBefore(store.db),
    criteria: [],
    parentId: null,
    dependsOn: [],
    projectId: null,
    ideaId: null,
    planId: BOARD,
    rounds: [],
    chatId: null,
    settledTurnId: '',
    startedAt: null,
    deletedWith: null,
    ...fields,
  };
  await store.db.tasks.add(task);
  return task;
}

async function assertNoCycle(db: Db, task: Task, next: (task: Task) => (string | null)[]): Promise<void> {
  // Grows as it is walked.
  const reached = new Set(next(task));
  for (const id of reached) {
    if (id === task.id) {
      throw new DeskhandError(
        'task_cycle',
        'A task cannot depend on, or be a subtask of, itself, even through others.',
      );
    }
    const other = id === null ? undefined : await db.tasks.get(id);
    for (const further of other ? next(other) : []) reached.add(further);
  }
}

/** Checks the links that `task` has gained. One that it had may lead into the trash, and stays. */
export async function assertLinks(db: Db, task: Task, before?: Task): Promise<void> {
  const { projectId, ideaId, parentId, dependsOn } = task;
  if (projectId && projectId !== before?.projectId) live(await db.projects.get(projectId), 'project');
  if (ideaId && ideaId !== before?.ideaId) live(await db.ideas.get(ideaId), 'idea');
  if (parentId && parentId !== before?.parentId) await boardTask(db, parentId);
  for (const id of dependsOn) if (!before?.dependsOn.includes(id)) await boardTask(db, id);
  await assertNoCycle(db, task, (other) => [other.parentId]);
  await assertNoCycle(db, task, (other) => other.dependsOn);
}

/** Notes the statuses that a model is being shown. Its next move is checked against them. */
export async function markSeen({ db, caller }: Context, tasks: Task[]): Promise<void> {
  if (caller.kind !== 'agent') return;
  await db.seenTasks.bulkPut(tasks.map(({ id, status }) => ({ chatId: caller.chatId, taskId: id, status })));
}

export function taskLine({ id, status, priority, title }: Task): string {
  return `${id} [${status}, ${priority}] ${title}`;
}
