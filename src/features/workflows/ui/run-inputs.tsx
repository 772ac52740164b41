import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { BOARD, isClosed, liveProjects, tasksWhere } from '@/features/work/contract';
import type { Definition } from '@/features/workflows/contract';
import { taskInputsOf } from '@/features/workflows/graph';
import { buttonClass } from '@/kit/button';
import { db } from '@/kit/db';
import { Field, Select, Textarea } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';

interface TaskSelectProps {
  label: string;
  value: string;
  onChange: (id: string) => void;
}

/** Offers the open tasks by title and project, so that nobody has to type an id. */
export function TaskSelect({ label, value, onChange }: TaskSelectProps): ReactElement | null {
  const titles = useLiveQuery(async () => {
    const projects = new Map((await liveProjects(db)).map(({ id, name }) => [id, name]));
    const tasks = (await tasksWhere(db, 'planId', BOARD)).filter(
      (task) => !isClosed(task) || task.id === value,
    );
    return new Map(
      tasks.map(({ id, title, projectId }) => [
        id,
        [title, projects.get(projectId ?? '')].filter(Boolean).join(' · '),
      ]),
    );
  }, [value]);
  if (!titles) return null;
  if (titles.size === 0) {
    return (
      <Notice text={t('workflow.noTasks')}>
        <Link to="/tasks" className={buttonClass()}>
          {t('tasks.add')}
        </Link>
      </Notice>
    );
  }
  return (
    <Field label={label}>
      <Select
        className="w-full"
        value={titles.has(value) ? value : ''}
        options={['', ...titles.keys()]}
        labelOf={(id) => titles.get(id) ?? t('workflow.pickOne')}
        onChange={onChange}
      />
    </Field>
  );
}

export function labelOfInput(name: string): string {
  return name === 'task_id' ? t('workflow.field.task') : name;
}

interface RunInputsProps {
  definition: Definition;
  values: Record<string, string>;
  /** Gets only the input that changed. */
  onChange: (change: Record<string, string>) => void;
}

export function RunInputs({ definition, values, onChange }: RunInputsProps): ReactElement[] {
  return definition.inputs.map((name) => {
    const [label, value] = [labelOfInput(name), values[name] ?? ''];
    return taskInputsOf(definition).includes(name) ? (
      <TaskSelect key={name} label={label} value={value} onChange={(id) => onChange({ [name]: id })} />
    ) : (
      <Field key={name} label={label}>
        <Textarea
          rows={1}
          className="field-sizing-content max-h-48"
          value={value}
          onChange={({ target }) => onChange({ [name]: target.value })}
        />
      </Field>
    );
  });
}
