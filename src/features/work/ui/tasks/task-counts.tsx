import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { TASK_STATUSES } from '@/features/work/contract';
import { t } from '@/kit/i18n';
import { Section } from '@/kit/page';
import { StatusIcon } from './task-look';
import { NO_FILTERS, useTaskView } from './task-view';
import { useBoard } from './use-board';

/** For Home. It has its full size while the tasks load. */
export function TaskCounts(): ReactElement {
  const tasks = useBoard();
  const byStatus = Object.groupBy(tasks ?? [], ({ status }) => status);
  return (
    <Section title={t('nav.tasks')}>
      <div className="grid grid-cols-3 gap-2 md:grid-cols-6">
        {TASK_STATUSES.map((status) => (
          <Link
            key={status}
            to="/tasks"
            className="space-y-1 rounded-lg border p-2.5 hover:bg-sunken"
            onClick={() => useTaskView.setState({ ...NO_FILTERS, layout: 'list', status })}
          >
            <p className="flex items-center gap-1.5 text-xs text-muted">
              <StatusIcon status={status} />
              {t(`status.${status}`)}
            </p>
            <p className="text-lg font-semibold">{tasks ? (byStatus[status]?.length ?? 0) : '\u00a0'}</p>
          </Link>
        ))}
      </div>
    </Section>
  );
}
