import { clsx } from 'clsx';
import { useEffect, useRef, useState, type DragEvent, type KeyboardEvent, type ReactElement } from 'react';
import { VList, type VListHandle } from 'virtua';
import { MOVES, TASK_STATUSES, type Task, type TaskStatus } from '@/features/work/contract';
import { attempt } from '@/kit/attempt';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { Card, HINT_ID, isAt, type Controls, type Focus } from './board-card';
import { advance } from './move';
import { StatusIcon } from './task-look';

function Column({
  status,
  tasks,
  controls,
}: {
  status: TaskStatus;
  tasks: Task[];
  controls: Controls;
}): ReactElement {
  const { dragged, focus, onDrag, move } = controls;
  const list = useRef<VListHandle>(null);
  const [markedId, setMarkedId] = useState<string | null>(null);
  const focusIndex = focus?.status === status ? tasks.findIndex((task) => isAt(task, focus)) : -1;
  useEffect(() => {
    if (focusIndex >= 0) list.current?.scrollToIndex(focusIndex, { align: 'nearest' });
  }, [focusIndex]);

  /** The task that a drop here would go before. */
  function placeOf({ target, clientY }: DragEvent): string {
    const row = (target as Element).closest<HTMLElement>('[data-task]');
    if (!row) return '';
    const { top, height } = row.getBoundingClientRect();
    const index = tasks.findIndex(({ id }) => id === row.dataset.task);
    return tasks[index + Number(clientY > top + height / 2)]?.id ?? '';
  }

  const refuses = dragged && dragged.status !== status && !MOVES[dragged.status].includes(status);
  const over = dragged && !refuses ? markedId : null;
  return (
    <section
      aria-label={t(`status.${status}`)}
      className={clsx(
        'flex min-w-56 flex-1 snap-center flex-col rounded-xl max-sm:min-w-72',
        over === null ? 'bg-sunken' : 'bg-accent-soft',
        refuses && 'opacity-45',
      )}
      onDragOver={(event) => {
        if (!dragged) return;
        event.preventDefault();
        setMarkedId(placeOf(event));
      }}
      onDragLeave={() => setMarkedId(null)}
      onDrop={(event) => {
        event.preventDefault();
        setMarkedId(null);
        onDrag(null);
        // An illegal drop is sent too, so that the answer names the legal moves.
        if (dragged) move(dragged, status, placeOf(event));
      }}
    >
      <h2 className="flex h-9 shrink-0 items-center gap-2 px-3 font-medium">
        <StatusIcon status={status} />
        {t(`status.${status}`)}
        <span className="font-normal text-muted">{tasks.length}</span>
      </h2>
      <VList ref={list} data={tasks} className="min-h-0 flex-1">
        {(task) => <Card key={task.id} task={task} marked={over === task.id} controls={controls} />}
      </VList>
    </section>
  );
}

export function Board({ tasks }: { tasks: Task[] }): ReactElement {
  const [dragged, setDragged] = useState<Task | null>(null);
  const [focus, setFocus] = useState<Focus | null>(null);
  const [announcement, setAnnouncement] = useState('');
  const columns = Object.groupBy(tasks, ({ status }) => status);

  // A phone shows one column, and an empty one would look like an empty board.
  const row = useRef<HTMLDivElement>(null);
  const [firstFilled] = useState(() => TASK_STATUSES.findIndex((status) => columns[status]));
  useEffect(() => {
    row.current?.children[firstFilled]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [firstFilled]);

  function move({ id, title, status: from }: Task, status: TaskStatus, beforeId?: string): void {
    if (beforeId === id) return;
    void attempt(async () => {
      const moved = await (status === from
        ? invoke('update_task', { id, before_id: beforeId })
        : advance({ id, status, from, before_id: beforeId }));
      if (!moved) return;
      setFocus(moved);
      setAnnouncement(t('board.moved', { title, status: t(`status.${status}`) }));
    });
  }

  function onKey(event: KeyboardEvent, task: Task): void {
    const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
    if (!key.startsWith('Arrow') || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    const column = columns[task.status] ?? [];
    const index = column.indexOf(task);
    if (key === 'ArrowUp' || key === 'ArrowDown') {
      const neighbour = column[index + (key === 'ArrowUp' ? -1 : 1)];
      if (!neighbour) return;
      if (!shiftKey) return setFocus(neighbour);
      return move(task, task.status, key === 'ArrowUp' ? neighbour.id : (column[index + 2]?.id ?? ''));
    }
    const inDirection = key === 'ArrowRight' ? TASK_STATUSES : TASK_STATUSES.toReversed();
    const beyond = inDirection.slice(inDirection.indexOf(task.status) + 1);
    const status = beyond.find((next) => (shiftKey ? MOVES[task.status].includes(next) : columns[next]));
    if (status && shiftKey) move(task, status);
    else if (status) setFocus(columns[status]?.[index] ?? columns[status]?.at(-1) ?? null);
  }

  const controls: Controls = {
    dragged,
    focus,
    onDrag: setDragged,
    onFocused: () => setFocus(null),
    onKey,
    move,
  };
  return (
    <>
      <div
        ref={row}
        className="flex min-h-0 flex-1 gap-2 overflow-x-auto px-3 pt-3 pb-2 max-sm:snap-x max-sm:snap-mandatory"
      >
        {TASK_STATUSES.map((status) => (
          <Column key={status} status={status} tasks={columns[status] ?? []} controls={controls} />
        ))}
      </div>
      <p id={HINT_ID} className="px-5 pb-2 text-xs text-muted max-sm:hidden pointer-coarse:hidden">
        {t('board.keys')}
      </p>
      <p role="status" className="sr-only">
        {announcement}
      </p>
    </>
  );
}
