import { useLiveQuery } from 'dexie-react-hooks';
import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { BOARD, PRIORITIES, type Task } from '@/features/work/contract';
import { ProjectSelect } from '@/features/work/ui/projects/project-select';
import { RecordPage } from '@/features/work/ui/record-page';
import { act, attempt } from '@/kit/attempt';
import { IconButton } from '@/kit/button';
import { db } from '@/kit/db';
import { AddLine, EditableLine, EditableTitle, MarkdownSection } from '@/kit/editable';
import { invoke } from '@/kit/engine';
import { Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Page, Rows, Section } from '@/kit/page';
import { Slot } from '@/kit/slots';
import { When } from '@/kit/when';
import { LinkMenu, TaskLinks } from './task-links';
import { StatusMenu } from './task-look';
import { AgentControls, Review } from './task-work';

/** Starts from the stored list, one edit at a time: the list on screen may not have the last one yet. */
function editCriteria(id: string, edit: (criteria: string[]) => string[]): Promise<unknown> {
  return navigator.locks.request(`deskhand:criteria:${id}`, async () =>
    invoke('update_task', { id, criteria: edit((await db.tasks.get(id))?.criteria ?? []).filter(Boolean) }),
  );
}

function Criteria({ task: { id, criteria } }: { task: Task }): ReactElement {
  const replace = (old: string, text: string): Promise<unknown> =>
    editCriteria(id, (stored) => stored.map((other) => (other === old ? text : other)));
  return (
    <Section title={t('tasks.criteria')}>
      <Rows items={[...new Set(criteria)]}>
        {(criterion) => (
          <li key={criterion} className="flex items-center gap-1 px-1 py-0.5">
            <EditableLine
              wraps
              keep={`${id}:criterion:${criterion}`}
              label={t('tasks.criterion')}
              value={criterion}
              onSave={(text) => replace(criterion, text)}
            />
            <IconButton
              icon={X}
              label={t('common.remove')}
              onClick={() => attempt(() => replace(criterion, ''))}
            />
          </li>
        )}
      </Rows>
      <AddLine
        keep={`${id}:new-criterion`}
        label={t('tasks.addCriterion')}
        onAdd={(text) => editCriteria(id, (stored) => [...stored, text])}
      />
    </Section>
  );
}

function Details({ task }: { task: Task }): ReactElement {
  const { id, rounds } = task;
  return (
    <Page>
      <div className="space-y-2">
        <EditableTitle
          keep={`${id}:title`}
          label={t('work.title')}
          value={task.title}
          onSave={(title) => invoke('update_task', { id, title })}
        />
        <div className="flex flex-wrap items-center gap-2 *:h-8">
          <StatusMenu task={task} />
          <Select
            aria-label={t('tasks.priority')}
            value={task.priority}
            options={PRIORITIES}
            labelOf={(priority) => t(`priority.${priority}`)}
            onChange={(priority) => act('update_task', { id, priority })}
          />
          <ProjectSelect
            value={task.projectId ?? ''}
            onChange={(projectId) => act('update_task', { id, project_id: projectId })}
          />
          <LinkMenu task={task} />
          <span className="flex-1" />
          <AgentControls task={task} />
        </div>
      </div>
      {task.chatId && task.status === 'in_progress' && <Slot of="chat.notices" chatId={task.chatId} />}
      <Slot of="work.aboutTask" task={task} />
      <Review task={task} />
      <MarkdownSection
        keep={`${id}:text`}
        title={t('work.description')}
        empty={t('work.noDescription')}
        value={task.description}
        onSave={(description) => invoke('update_task', { id, description })}
      />
      <Criteria task={task} />
      {rounds.length > 0 && (
        <Section title={t('tasks.rounds', { count: rounds.length })}>
          <Rows items={rounds.toReversed()}>
            {({ comment, at }) => (
              <li key={at} className="flex gap-3 px-3 py-2">
                <p className="flex-1 whitespace-pre-wrap wrap-anywhere">{comment || t('tasks.noComment')}</p>
                <When time={at} />
              </li>
            )}
          </Rows>
        </Section>
      )}
      <TaskLinks task={task} />
    </Page>
  );
}

export function TaskPage({ id }: { id: string }): ReactElement {
  const task = useLiveQuery(async () => {
    const stored = await db.tasks.get(id);
    return stored?.planId === BOARD ? stored : null;
  }, [id]);
  return (
    <RecordPage kind="task" record={task} title={task?.title}>
      {(shown) => <Details task={shown} />}
    </RecordPage>
  );
}
