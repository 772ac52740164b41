import type { Table } from 'dexie';
import type { Db } from '@/store/db';
import type { Evaluation, Task, Verdict, WorkRecord } from './contract';

export function isLive<T extends Pick<WorkRecord, 'deletedAt'>>(record: T | undefined): record is T {
  return record?.deletedAt === null;
}

/** What a link leads to, unless that is in the trash or gone. */
export async function linked<T extends Pick<WorkRecord, 'deletedAt'>>(
  table: Table<T, string>,
  id: string | null | undefined,
): Promise<T | null> {
  const record = id ? await table.get(id) : undefined;
  return isLive(record) ? record : null;
}

export function byOrder(a: Task, b: Task): number {
  return a.order === b.order ? (a.id < b.id ? -1 : 1) : a.order < b.order ? -1 : 1;
}

/** The tasks with this value that are not in the trash, in their order. */
export async function tasksWhere(
  db: Db,
  index: 'planId' | 'projectId' | 'parentId' | 'ideaId',
  value: string,
): Promise<Task[]> {
  return (await db.tasks.where(index).equals(value).toArray()).filter(isLive).sort(byOrder);
}

/** Each task followed by its subtasks. */
export function outline(tasks: Task[]): { task: Task; depth: number }[] {
  const ids = new Set(tasks.map(({ id }) => id));
  const below = (task: Task, depth: number): { task: Task; depth: number }[] => [
    { task, depth },
    ...tasks.filter(({ parentId }) => parentId === task.id).flatMap((child) => below(child, depth + 1)),
  ];
  return tasks.filter(({ parentId }) => !ids.has(parentId ?? '')).flatMap((task) => below(task, 0));
}

/** Newest first. */
export async function evaluationsOf(db: Db, ideaId: string): Promise<Evaluation[]> {
  return (await db.evaluations.where({ ideaId }).sortBy('id')).reverse();
}

/** From the newest evaluation that finished. */
export async function verdictOf(db: Db, ideaId: string): Promise<Verdict | null> {
  for (const { state } of await evaluationsOf(db, ideaId)) if (state.status === 'done') return state.verdict;
  return null;
}
