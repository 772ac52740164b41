import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { PRIORITIES, type Task, type TaskStatus } from '@/features/work/contract';
import { hasWords, wordsOf } from '@/kit/picker';

const collator = new Intl.Collator(undefined, { numeric: true });

/** Tasks arrive in their own order, and sorting is stable. */
export const SORTS = {
  order: () => 0,
  priority: (a, b) => PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority),
  updated: (a, b) => b.updatedAt - a.updatedAt,
  created: (a, b) => b.createdAt - a.createdAt,
  title: (a, b) => collator.compare(a.title, b.title),
} satisfies Record<string, (a: Task, b: Task) => number>;

/** An empty filter lets everything through. */
export interface TaskView {
  layout: 'board' | 'list';
  query: string;
  projectId: string;
  priority: Task['priority'] | '';
  /** These two apply to the list alone. */
  status: TaskStatus | '';
  sort: keyof typeof SORTS;
}

export const NO_FILTERS = { query: '', projectId: '', priority: '', status: '' } as const;

export const useTaskView = create<TaskView>()(
  persist((): TaskView => ({ layout: 'board', sort: 'order', ...NO_FILTERS }), {
    name: 'deskhand-task-view',
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export function tasksInView(
  tasks: Task[],
  { layout, query, projectId, priority, status, sort }: TaskView,
): Task[] {
  const words = wordsOf(query);
  const matching = tasks.filter(
    (task) =>
      (!projectId || task.projectId === projectId) &&
      (!priority || task.priority === priority) &&
      (!status || layout === 'board' || task.status === status) &&
      hasWords(`${task.title}\n${task.description}`, words),
  );
  return layout === 'list' ? matching.sort(SORTS[sort]) : matching;
}
