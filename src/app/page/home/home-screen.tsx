import { useLiveQuery } from 'dexie-react-hooks';
import { SquarePen } from 'lucide-react';
import { type ReactElement } from 'react';
import { Link } from 'react-router';
import { TASK_STATUSES, type Task } from '@/features/work/contract';
import { StatusIcon } from '@/features/work/ui/tasks/task-look';
import { NO_FILTERS, useTaskView } from '@/features/work/ui/tasks/task-view';
import { useBoard } from '@/features/work/ui/tasks/use-board';
import { Badge } from '@/kit/badge';
import { buttonClass } from '@/kit/button';
import { t } from '@/kit/i18n';
import { ScreenHeader } from '@/kit/layout';
import { LinkRow, MAIN, Page, Rows, Section } from '@/kit/page';
import { Loading } from '@/kit/states';
import { readAgenda, reviewsOf, type AgendaItem } from './agenda';
import { UsageChart } from './usage-chart';

function Agenda({
  title,
  empty,
  items,
}: {
  title: string;
  empty: string;
  items: AgendaItem[];
}): ReactElement {
  return (
    <Section title={title}>
      <Rows items={items} empty={empty}>
        {({ why, waits, ...link }) => (
          <LinkRow key={link.to} {...link}>
            <Badge tone={waits ? 'warn' : 'accent'}>{why}</Badge>
          </LinkRow>
        )}
      </Rows>
    </Section>
  );
}

function TaskCounts({ tasks }: { tasks: Task[] }): ReactElement {
  const byStatus = Object.groupBy(tasks, ({ status }) => status);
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
            <p className="text-lg font-semibold">{byStatus[status]?.length ?? 0}</p>
          </Link>
        ))}
      </div>
    </Section>
  );
}

export function HomeScreen(): ReactElement {
  const agenda = useLiveQuery(readAgenda);
  const board = useBoard();
  return (
    <main className={MAIN}>
      <ScreenHeader title={t('nav.home')}>
        <Link to="/chat/new" className={buttonClass('primary')}>
          <SquarePen />
          {t('chats.new')}
        </Link>
      </ScreenHeader>
      {agenda && board ? (
        <Page>
          <Agenda
            title={t('home.waiting')}
            empty={t('home.noneWaiting')}
            items={[...agenda.filter(({ waits }) => waits), ...reviewsOf(board)]}
          />
          <Agenda
            title={t('home.running')}
            empty={t('home.noneRunning')}
            items={agenda.filter(({ waits }) => !waits)}
          />
          <TaskCounts tasks={board} />
          <UsageChart />
        </Page>
      ) : (
        <Loading />
      )}
    </main>
  );
}
