import { clsx } from 'clsx';
import { useEffect, useRef, type KeyboardEvent, type ReactElement } from 'react';
import { Link } from 'react-router';
import { type Task, type TaskStatus } from '@/features/work/contract';
import { PlainText } from '@/kit/plain-text';
import { StatusMenu, TaskMarks } from './task-look';

export const HINT_ID = 'board-keys';

/** The card that should have the focus once it is drawn in that column. It may be scrolled away, or on its way. */
export interface Focus {
  id: string;
  status: TaskStatus;
  order: string;
}

export interface Controls {
  /** As it was when the drag began, which is the state that the user saw. */
  dragged: Task | null;
  focus: Focus | null;
  onDrag: (task: Task | null) => void;
  onFocused: () => void;
  onKey: (event: KeyboardEvent, task: Task) => void;
  /** An empty `beforeId` is the column's end. */
  move: (task: Task, status: TaskStatus, beforeId?: string) => void;
}

export function isAt(task: Task, focus: Focus | null): boolean {
  return task.id === focus?.id && task.status === focus.status && task.order === focus.order;
}

export function Card({
  task,
  marked,
  controls,
}: {
  task: Task;
  marked: boolean;
  controls: Controls;
}): ReactElement {
  const { dragged, focus, onDrag, onFocused, onKey } = controls;
  const link = useRef<HTMLAnchorElement>(null);
  const wanted = isAt(task, focus);
  useEffect(() => {
    if (!wanted) return;
    // The list keeps a new row hidden, and so unfocusable, until it has measured it.
    let frame = requestAnimationFrame(function take() {
      link.current?.focus();
      if (document.activeElement === link.current) onFocused();
      else frame = requestAnimationFrame(take);
    });
    return () => cancelAnimationFrame(frame);
  }, [wanted, onFocused]);
  return (
    <div
      data-task={task.id}
      className={clsx('border-t-2 px-2 pb-1', marked ? 'border-accent' : 'border-transparent')}
    >
      <article
        draggable
        aria-label={task.title}
        className={clsx(
          'relative flex gap-0.5 rounded-lg border bg-raised p-1 hover:border-muted/50',
          dragged?.id === task.id && 'opacity-45',
        )}
        onDragStart={({ dataTransfer }) => {
          dataTransfer.setData('text/plain', task.title);
          onDrag(task);
        }}
        onDragEnd={() => onDrag(null)}
      >
        <span className="z-1">
          <StatusMenu task={task} compact />
        </span>
        <div className="min-w-0 flex-1 space-y-1 py-1 pr-1">
          <Link
            ref={link}
            to={`/tasks/${task.id}`}
            draggable={false}
            aria-describedby={HINT_ID}
            className="line-clamp-3 font-medium outline-none wrap-anywhere after:absolute after:inset-0 after:rounded-lg after:outline-accent focus-visible:after:outline-2"
            onKeyDown={(event) => onKey(event, task)}
          >
            {task.title}
          </Link>
          {task.description && (
            <p className="truncate text-xs text-muted">
              <PlainText markdown={task.description} />
            </p>
          )}
          <div className="flex flex-wrap items-center gap-x-1.5 gap-y-1 *:max-w-full empty:hidden">
            <TaskMarks task={task} withProject />
          </div>
        </div>
      </article>
    </div>
  );
}
