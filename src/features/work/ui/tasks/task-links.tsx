import { useLiveQuery } from 'dexie-react-hooks';
import { Lightbulb, Link2, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { BOARD, tasksWhere, type Task } from '@/features/work/contract';
import { LatestEvaluation } from '@/features/work/ui/ideas/evaluation-view';
import { act } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { db } from '@/kit/db';
import { AddLine } from '@/kit/editable';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { Menu, MenuItem } from '@/kit/menu';
import { LinkRow, Rows, Section } from '@/kit/page';
import { ListPicker, type Choice } from '@/kit/picker';
import { isLive, linked } from '@/store/live';
import { STATUS_ICONS, TaskRow } from './task-look';

const LINKS = ['dependency', 'parent', 'idea'] as const;

async function choicesFor({ id, dependsOn }: Task, link: (typeof LINKS)[number]): Promise<Choice[]> {
  if (link === 'idea') {
    return (await db.ideas.toArray())
      .filter(isLive)
      .reverse()
      .map((idea) => ({
        key: idea.id,
        icon: Lightbulb,
        label: idea.title,
        detail: idea.description,
        run: () => invoke('update_task', { id, idea_id: idea.id }),
      }));
  }
  return (await tasksWhere(db, 'planId', BOARD))
    .filter((other) => other.id !== id)
    .map((other) => ({
      key: other.id,
      icon: STATUS_ICONS[other.status],
      label: other.title,
      detail: other.description,
      run: () =>
        invoke(
          'update_task',
          link === 'parent' ? { id, parent_id: other.id } : { id, depends_on: [...dependsOn, other.id] },
        ),
    }));
}

function LinkPicker({
  task,
  link,
  onClose,
}: {
  task: Task;
  link: (typeof LINKS)[number];
  onClose: () => void;
}): ReactElement {
  const choices = useLiveQuery(() => choicesFor(task, link), [task, link]);
  return <ListPicker title={t(`tasks.link.${link}`)} choices={choices} onClose={onClose} />;
}

export function LinkMenu({ task }: { task: Task }): ReactElement {
  const [picking, setPicking] = useState<(typeof LINKS)[number] | null>(null);
  return (
    <>
      <Menu
        trigger={
          <Button variant="ghost" icon={Link2}>
            {t('tasks.link')}
          </Button>
        }
      >
        {LINKS.map((link) => (
          <MenuItem key={link} label={t(`tasks.link.${link}`)} onClick={() => setPicking(link)} />
        ))}
      </Menu>
      {picking && <LinkPicker task={task} link={picking} onClose={() => setPicking(null)} />}
    </>
  );
}

/** The tasks and the idea that a task is tied to. */
export function TaskLinks({ task }: { task: Task }): ReactElement | null {
  const { id, dependsOn } = task;
  const links = useLiveQuery(
    async () => ({
      subtasks: await tasksWhere(db, 'parentId', id),
      dependencies: (await db.tasks.bulkGet(dependsOn)).filter(isLive),
      parent: await linked(db.tasks, task.parentId),
      idea: await linked(db.ideas, task.ideaId),
    }),
    [task],
  );
  if (!links) return null;
  const { subtasks, dependencies, parent, idea } = links;
  const unlink = (changes: { parent_id: '' } | { idea_id: '' } | { depends_on: string[] }): ReactElement => (
    <IconButton icon={X} label={t('tasks.unlink')} onClick={() => act('update_task', { id, ...changes })} />
  );
  return (
    <>
      <Section title={t('tasks.subtasks')}>
        <Rows items={subtasks}>{(subtask) => <TaskRow key={subtask.id} task={subtask} />}</Rows>
        <AddLine
          keep={`${id}:new-task`}
          label={t('tasks.addSubtask')}
          onAdd={(title) => invoke('create_task', { title, parent_id: id })}
        />
      </Section>
      {dependencies.length > 0 && (
        <Section title={t('tasks.link.dependency')}>
          <Rows items={dependencies}>
            {(other) => (
              <TaskRow key={other.id} task={other}>
                {unlink({ depends_on: dependsOn.filter((otherId) => otherId !== other.id) })}
              </TaskRow>
            )}
          </Rows>
        </Section>
      )}
      {parent && (
        <Section title={t('tasks.link.parent')}>
          <Rows items={[parent]}>
            {() => (
              <TaskRow key={parent.id} task={parent}>
                {unlink({ parent_id: '' })}
              </TaskRow>
            )}
          </Rows>
        </Section>
      )}
      {idea && (
        <Section title={t('tasks.link.idea')}>
          <Rows items={[idea]}>
            {() => (
              <LinkRow key={idea.id} to={`/ideas/${idea.id}`} icon={Lightbulb} title={idea.title}>
                {unlink({ idea_id: '' })}
              </LinkRow>
            )}
          </Rows>
          <LatestEvaluation ideaId={idea.id} />
        </Section>
      )}
    </>
  );
}
