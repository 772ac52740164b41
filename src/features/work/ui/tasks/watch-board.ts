import { BOARD, byOrder, tasksWhere, type Task } from '@/features/work/contract';
import { watchRows } from '@/kit/watch-rows';
import type { Db } from '@/store/db';
import { isLive } from '@/store/live';

/** The board's tasks in their order. */
export function watchBoard(
  db: Db,
  onTasks: (tasks: Task[]) => void,
  onError: (error: unknown) => void,
): () => void {
  const readAll = (): Promise<Task[]> => tasksWhere(db, 'planId', BOARD);
  const belongs = (task: Task): boolean => task.planId === BOARD && isLive(task);
  return watchRows({ table: db.tasks, readAll, belongs, order: byOrder }, onTasks, onError);
}
