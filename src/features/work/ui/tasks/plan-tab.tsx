import { clsx } from 'clsx';
import { useLiveQuery } from 'dexie-react-hooks';
import { ListChecks, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { InputOf } from '@/core/operations/names';
import { isClosed, TASK_STATUSES, tasksWhere, type Task } from '@/features/work/contract';
import { outline } from '@/features/work/links';
import { offerRestore } from '@/features/work/ui/restore';
import { attempt } from '@/kit/attempt';
import { IconButton } from '@/kit/button';
import { db } from '@/kit/db';
import { AddLine, EditableLine } from '@/kit/editable';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { Menu, MenuItem } from '@/kit/menu';
import { EmptyState, Loading } from '@/kit/states';
import { STATUS_COLOURS, STATUS_ICONS } from './task-look';

function Step({ task, depth }: { task: Task; depth: number }): ReactElement {
  const { id, title, status, planId } = task;
  const edit = (input: InputOf<'task_manager'>): Promise<unknown> =>
    invoke('task_manager', { ...input, id }, planId);
  const trigger = (
    <IconButton
      icon={STATUS_ICONS[status]}
      label={t('tasks.statusIs', { status: t(`status.${status}`) })}
      className={STATUS_COLOURS[status]}
    />
  );
  return (
    <li aria-label={title} className="flex items-center" style={{ paddingLeft: `${depth * 1.25}rem` }}>
      <Menu trigger={trigger}>
        {TASK_STATUSES.map((next) => (
          <MenuItem
            key={next}
            icon={STATUS_ICONS[next]}
            label={t(`status.${next}`)}
            checked={next === status}
            onClick={() => attempt(() => edit({ action: 'update', status: next }))}
          />
        ))}
      </Menu>
      <EditableLine
        wraps
        required
        keep={`${task.id}:title`}
        label={t('plan.step')}
        className={clsx(isClosed(task) && 'text-muted line-through')}
        value={title}
        onSave={(next) => edit({ action: 'update', title: next })}
      />
      <IconButton
        icon={X}
        label={t('common.remove')}
        onClick={() => attempt(() => edit({ action: 'delete' }).then(() => offerRestore('task', id, title)))}
      />
    </li>
  );
}

/** The chat's own plan. The user edits it through the tool that the model uses, and the model is told. */
export function PlanTab({ chatId }: { chatId: string }): ReactElement {
  const plan = useLiveQuery(() => tasksWhere(db, 'planId', chatId), [chatId]);
  if (!plan) return <Loading />;
  return (
    <>
      {plan.length === 0 ? (
        <EmptyState icon={ListChecks} title={t('plan.none')} text={t('plan.noneHint')} />
      ) : (
        <div className="min-h-0 flex-1 overflow-y-auto p-3">
          <p className="px-1.5 pb-2 text-muted">
            {t('plan.progress', { done: plan.filter(isClosed).length, total: plan.length })}
          </p>
          <ul>
            {outline(plan).map((step) => (
              <Step key={step.task.id} {...step} />
            ))}
          </ul>
        </div>
      )}
      <div className="border-t p-3">
        <AddLine
          keep={`${chatId}:new-step`}
          label={t('plan.add')}
          onAdd={(title) => invoke('task_manager', { action: 'create', title }, chatId)}
        />
      </div>
    </>
  );
}
