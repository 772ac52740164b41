import { useLiveQuery } from 'dexie-react-hooks';
import { Ban, Circle, CircleCheck, CircleDot, CircleEllipsis, CircleX, type LucideIcon } from 'lucide-react';
import { createContext, createElement, memo, use, type ReactElement, type ReactNode } from 'react';
import { isClosed, MOVES, type Task, type TaskStatus } from '@/features/work/contract';
import { attempt } from '@/kit/attempt';
import { Badge, type Tone } from '@/kit/badge';
import { Button, IconButton } from '@/kit/button';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { Menu, MenuItem } from '@/kit/menu';
import { LinkRow } from '@/kit/page';
import { PlainText } from '@/kit/plain-text';
import { StatusDot } from '@/kit/status-dot';
import { isLive } from '@/store/live';
import { advance } from './move';

export const STATUS_ICONS: Record<TaskStatus, LucideIcon> = {
  todo: Circle,
  in_progress: CircleDot,
  in_review: CircleEllipsis,
  done: CircleCheck,
  blocked: Ban,
  cancelled: CircleX,
};

/** Each wins over the colour of a button that it is in. */
export const STATUS_COLOURS: Record<TaskStatus, string> = {
  todo: 'text-muted!',
  in_progress: 'text-accent!',
  in_review: 'text-warn!',
  done: 'text-good!',
  blocked: 'text-bad!',
  cancelled: 'text-muted!',
};

export function StatusIcon({ status }: Pick<Task, 'status'>): ReactElement {
  return createElement(STATUS_ICONS[status], { className: STATUS_COLOURS[status] });
}

const PRIORITY_TONES: Record<Task['priority'], Tone> = {
  urgent: 'bad',
  high: 'warn',
  medium: 'plain',
  low: 'plain',
};

/** Offers the legal moves. Each holds only from the status that is on screen. */
export const StatusMenu = memo(function StatusMenu({
  task: { id, status },
  compact,
}: {
  task: Task;
  compact?: boolean;
}): ReactElement {
  const label = t(`status.${status}`);
  const name = t('tasks.statusIs', { status: label });
  const trigger = compact ? (
    <IconButton icon={STATUS_ICONS[status]} label={name} className={STATUS_COLOURS[status]} />
  ) : (
    <Button aria-label={name}>
      <StatusIcon status={status} />
      {label}
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {MOVES[status].map((next) => (
        <MenuItem
          key={next}
          icon={STATUS_ICONS[next]}
          label={t(`status.${next}`)}
          onClick={() => attempt(() => advance({ id, status: next, from: status }))}
        />
      ))}
    </Menu>
  );
});

/** By id. A list that mixes projects reads them once, so that a card has its full height when it is first drawn. */
export const ProjectNames = createContext<ReadonlyMap<string | null, string>>(new Map());

function WaitsMark({ ids }: { ids: string[] }): ReactElement | null {
  const waits = useLiveQuery(
    async () => (await db.tasks.bulkGet(ids)).some((other) => isLive(other) && !isClosed(other)),
    [ids.join()],
  );
  return waits ? <Badge tone="warn">{t('tasks.waits')}</Badge> : null;
}

/** What a list says of a task besides its title. */
export const TaskMarks = memo(function TaskMarks({
  task,
  withProject,
}: {
  task: Task;
  withProject?: boolean;
}): ReactElement {
  const { chatId, priority, rounds, projectId, dependsOn, parentId } = task;
  const project = use(ProjectNames).get(projectId);
  return (
    <>
      {chatId && <StatusDot chatId={chatId} labelled />}
      {priority !== 'medium' && !isClosed(task) && (
        <Badge tone={PRIORITY_TONES[priority]}>{t(`priority.${priority}`)}</Badge>
      )}
      {dependsOn.length > 0 && !isClosed(task) && <WaitsMark ids={dependsOn} />}
      {rounds.length > 0 && <Badge>{t('tasks.rounds', { count: rounds.length })}</Badge>}
      {withProject && parentId && <Badge>{t('tasks.subtask')}</Badge>}
      {project && <span className="max-w-40 truncate text-xs leading-5 text-muted">{project}</span>}
    </>
  );
});

export function TaskRow({ task, children }: { task: Task; children?: ReactNode }): ReactElement {
  return (
    <LinkRow
      to={`/tasks/${task.id}`}
      icon={STATUS_ICONS[task.status]}
      colour={STATUS_COLOURS[task.status]}
      title={task.title}
      detail={<PlainText markdown={task.description} />}
    >
      <TaskMarks task={task} />
      <span className="shrink-0 text-xs text-muted max-sm:sr-only">{t(`status.${task.status}`)}</span>
      {children}
    </LinkRow>
  );
}
