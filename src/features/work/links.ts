import type { Db } from '@/store/db';
import type { Evaluation, Task, Verdict } from './contract';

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
