import { useLiveQuery } from 'dexie-react-hooks';
import { List, SearchX, SquareKanban } from 'lucide-react';
import { useDeferredValue, useMemo, type ReactElement } from 'react';
import { useParams } from 'react-router';
import { PRIORITIES, TASK_STATUSES } from '@/features/work/contract';
import { ProjectSelect } from '@/features/work/ui/projects/project-select';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { AddLine } from '@/kit/editable';
import { invoke } from '@/kit/engine';
import { SearchField, Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { ScreenHeader } from '@/kit/layout';
import { MAIN, TOOLBAR } from '@/kit/page';
import { EmptyState, Loading } from '@/kit/states';
import { isLive } from '@/store/live';
import { Board } from './board';
import { TaskList } from './task-list';
import { ProjectNames } from './task-look';
import { TaskPage } from './task-page';
import { NO_FILTERS, SORTS, tasksInView, useTaskView, type TaskView } from './task-view';
import { useBoard } from './use-board';

function setView(changes: Partial<TaskView>): void {
  useTaskView.setState(changes);
}

function Toolbar({ view }: { view: TaskView }): ReactElement {
  const { layout, query, projectId, priority, status, sort } = view;
  // A new task takes on the filters, so that it shows where it was typed.
  async function add(title: string): Promise<void> {
    await invoke('create_task', { title, project_id: projectId, priority: priority || undefined });
    setView({ query: '', status: status === 'todo' ? status : '' });
  }
  return (
    <div className={TOOLBAR}>
      <div className="flex-2 basis-48">
        <AddLine keep="new-task" label={t('tasks.add')} onAdd={add} />
      </div>
      <SearchField
        label={t('tasks.search')}
        className="flex-1 basis-36"
        value={query}
        onChange={(text) => setView({ query: text })}
      />
      <ProjectSelect
        none={t('tasks.anyProject')}
        value={projectId}
        onChange={(next) => setView({ projectId: next })}
      />
      <Select<TaskView['priority']>
        aria-label={t('tasks.priority')}
        value={priority}
        options={['', ...PRIORITIES]}
        labelOf={(option) => t(option ? `priority.${option}` : 'tasks.anyPriority')}
        onChange={(next) => setView({ priority: next })}
      />
      {layout === 'list' && (
        <>
          <Select<TaskView['status']>
            aria-label={t('tasks.status')}
            value={status}
            options={['', ...TASK_STATUSES]}
            labelOf={(option) => t(option ? `status.${option}` : 'tasks.anyStatus')}
            onChange={(next) => setView({ status: next })}
          />
          <Select
            aria-label={t('tasks.sort')}
            value={sort}
            options={Object.keys(SORTS) as TaskView['sort'][]}
            labelOf={(option) => t(`sort.${option}`)}
            onChange={(next) => setView({ sort: next })}
          />
        </>
      )}
    </div>
  );
}

function AllTasks(): ReactElement {
  const chosen = useTaskView();
  const projects = useLiveQuery(
    async () => new Map((await db.projects.toArray()).filter(isLive).map(({ id, name }) => [id, name])),
  );
  // The project in the filter may have gone to the trash since.
  const projectGone = projects && !projects.has(chosen.projectId);
  const view = useMemo(() => (projectGone ? { ...chosen, projectId: '' } : chosen), [chosen, projectGone]);
  const drawn = useDeferredValue(view);
  const all = useBoard();
  const tasks = useMemo(() => all && tasksInView(all, drawn), [all, drawn]);

  function content(): ReactElement {
    if (!all || !tasks || !projects) return <Loading />;
    if (all.length === 0)
      return <EmptyState icon={SquareKanban} title={t('tasks.none')} text={t('tasks.noneHint')} />;
    if (tasks.length > 0) {
      return (
        <ProjectNames value={projects}>
          {drawn.layout === 'board' ? <Board tasks={tasks} /> : <TaskList tasks={tasks} />}
        </ProjectNames>
      );
    }
    return (
      <EmptyState icon={SearchX} title={t('common.noMatch')}>
        <Button onClick={() => setView(NO_FILTERS)}>{t('common.clearFilters')}</Button>
      </EmptyState>
    );
  }

  return (
    <main className={MAIN}>
      <ScreenHeader title={t('nav.tasks')}>
        {tasks && <span className="text-muted">{t('tasks.count', { count: tasks.length })}</span>}
        {(['board', 'list'] as const).map((layout) => (
          <Button
            key={layout}
            variant={view.layout === layout ? 'plain' : 'ghost'}
            icon={layout === 'board' ? SquareKanban : List}
            aria-pressed={view.layout === layout}
            onClick={() => setView({ layout })}
          >
            {t(`tasks.${layout}`)}
          </Button>
        ))}
      </ScreenHeader>
      <Toolbar view={view} />
      {content()}
    </main>
  );
}

export function TasksScreen(): ReactElement {
  const { id } = useParams();
  return id ? <TaskPage key={id} id={id} /> : <AllTasks />;
}
