import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { BOARD, isClosed, tasksWhere } from '@/features/work/contract';
import { db } from '@/kit/db';
import { Field, Input, Select } from '@/kit/field';
import { t } from '@/kit/i18n';

const MAX_TASKS = 300;

interface RunInputsProps {
  names: string[];
  values: Record<string, string>;
  onChange: (values: Record<string, string>) => void;
}

/** An input named `task_id` is chosen from the open tasks, so that nobody has to type an id. */
export function RunInputs({ names, values, onChange }: RunInputsProps): ReactElement[] {
  const wantsTask = names.includes('task_id');
  const tasks = useLiveQuery(
    async () =>
      wantsTask
        ? (await tasksWhere(db, 'planId', BOARD)).filter((task) => !isClosed(task)).slice(0, MAX_TASKS)
        : [],
    [wantsTask],
  );
  const titles = new Map(tasks?.map(({ id, title }) => [id, title]));
  return names.map((name) => {
    const set = (value: string): void => onChange({ ...values, [name]: value });
    return (
      <Field key={name} label={name === 'task_id' ? t('workflow.field.task') : name}>
        {name === 'task_id' ? (
          <Select
            className="w-full"
            value={values[name] ?? ''}
            options={['', ...titles.keys()]}
            labelOf={(id) => titles.get(id) ?? t('workflow.pickOne')}
            onChange={set}
          />
        ) : (
          <Input value={values[name] ?? ''} onChange={({ target }) => set(target.value)} />
        )}
      </Field>
    );
  });
}
