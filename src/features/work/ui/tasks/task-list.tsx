import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { VList } from 'virtua';
import type { Task } from '@/features/work/contract';
import { PlainText } from '@/kit/plain-text';
import { When } from '@/kit/when';
import { StatusMenu, TaskMarks } from './task-look';

export function TaskList({ tasks }: { tasks: Task[] }): ReactElement {
  return (
    <VList data={tasks} role="list" className="min-h-0 flex-1">
      {(task) => (
        <div
          key={task.id}
          role="listitem"
          className="flex items-center gap-x-2 border-b px-3 hover:bg-sunken max-sm:flex-wrap"
        >
          <StatusMenu task={task} compact />
          <Link to={`/tasks/${task.id}`} className="flex h-9 min-w-32 flex-1 basis-4/5 items-center gap-2">
            <span className="truncate font-medium">{task.title}</span>
            <span className="flex-1 truncate text-muted max-sm:hidden">
              <PlainText markdown={task.description} />
            </span>
          </Link>
          <span className="flex max-w-full shrink-0 items-center gap-2 empty:hidden max-sm:-mt-1 max-sm:pb-2 max-sm:pl-9">
            <TaskMarks task={task} withProject />
          </span>
          <When time={task.updatedAt} className="w-20 text-right max-md:hidden" />
        </div>
      )}
    </VList>
  );
}
