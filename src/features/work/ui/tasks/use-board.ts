import { useEffect, useState } from 'react';
import { useErrorBoundary } from 'react-error-boundary';
import type { Task } from '@/features/work/contract';
import { db } from '@/kit/db';
import { watchBoard } from './watch-board';

/** Undefined while it loads. */
export function useBoard(): Task[] | undefined {
  const [tasks, setTasks] = useState<Task[]>();
  const { showBoundary } = useErrorBoundary();
  useEffect(() => watchBoard(db, setTasks, showBoundary), [showBoundary]);
  return tasks;
}
