import { useState, type ReactElement } from 'react';
import { DeskhandError, toFailure } from '@/base/errors';
import type { Workflow, WorkflowSetup } from '@/features/workflows/contract';
import { taskInputsOf } from '@/features/workflows/graph';
import {
  cronOf,
  MONTH_DAYS,
  nextTimes,
  plainOf,
  RHYTHMS,
  USUAL_SCHEDULE,
  type PlainSchedule,
} from '@/features/workflows/schedule';
import { attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Field, Select } from '@/kit/field';
import { describeFailure, formatDate, t, useLanguage } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { SavedField } from '@/kit/typed/saved-field';
import { useKept } from '@/kit/typed/store';
import { labelOfInput, TaskSelect } from './run-inputs';

const WEEKDAYS = ['1', '2', '3', '4', '5', '6', '0'];
const TIMES_SHOWN = 3;

/** The first of January 2023 was a Sunday. */
const nameOfWeekday = (weekday: string): string =>
  new Date(2023, 0, 1 + Number(weekday)).toLocaleDateString(useLanguage.getState(), { weekday: 'long' });

const twoDigits = (value: number): string => String(value).padStart(2, '0');

function NextTimes({ cron, dueAt }: { cron: string; dueAt: number }): ReactElement {
  return (
    <div className="text-xs text-muted">
      <ol aria-label={t('workflow.schedule.next')} className="mb-1 text-sm text-ink">
        {nextTimes(cron, dueAt - 1000, TIMES_SHOWN).map((time) => (
          <li key={time}>{formatDate(time, { weekday: 'short', hour: 'numeric', minute: '2-digit' })}</li>
        ))}
      </ol>
      {t('workflow.schedule.hint')}
    </div>
  );
}

interface PlainFieldsProps {
  workflowId: string;
  plain: PlainSchedule;
  choose: (changes: Partial<PlainSchedule>) => Promise<void>;
}

function PlainFields({ workflowId, plain, choose }: PlainFieldsProps): ReactElement | null {
  if (plain.rhythm === 'quarter' || plain.rhythm === 'hourly') return null;
  function saveTime(text: string): Promise<void> {
    const [hour, minute] = text.split(':').map(Number);
    if (minute === undefined) throw new DeskhandError('bad_time', 'Give the hour and the minute.');
    return choose({ hour, minute });
  }
  return (
    <div className="flex flex-wrap gap-3">
      {plain.rhythm === 'weekly' && (
        <Field label={t('workflow.schedule.day')}>
          <Select
            value={String(plain.weekday)}
            options={WEEKDAYS}
            labelOf={nameOfWeekday}
            onChange={(weekday) => choose({ weekday: Number(weekday) })}
          />
        </Field>
      )}
      {plain.rhythm === 'monthly' && (
        <Field label={t('workflow.schedule.day')}>
          <Select
            value={plain.day}
            options={MONTH_DAYS}
            labelOf={(day) => (day === 'L' ? t('workflow.schedule.lastDay') : day)}
            onChange={(day) => choose({ day })}
          />
        </Field>
      )}
      <SavedField
        type="time"
        label={t('workflow.schedule.time')}
        keep={`${workflowId}:schedule:time`}
        value={`${twoDigits(plain.hour)}:${twoDigits(plain.minute)}`}
        onSave={saveTime}
      />
    </div>
  );
}

interface ScheduleProps {
  workflow: Workflow;
  setup: WorkflowSetup;
  /** What stops the workflow from running, if anything does. */
  errors: string;
}

export function ScheduleFields({ workflow, setup, errors }: ScheduleProps): ReactElement {
  const { id, inputs } = workflow;
  const [wantsCron, setWantsCron] = useState(() => `${id}:schedule:cron` in useKept.getState());
  /** A schedule that was chosen and is not stored, with the cause. It is stored as soon as the inputs are there. */
  const [refused, setRefused] = useState<{ cron: string; cause: string }>();
  const cron = refused?.cron ?? setup.cron;
  const plain = wantsCron ? undefined : plainOf(cron);
  const rhythm = plain?.rhythm ?? (cron || wantsCron ? 'cron' : 'never');

  async function store(next: string, changed: Record<string, string> = {}): Promise<void> {
    const { folderId, input } = (await db.workflowSetups.get(id)) ?? setup;
    await invoke('set_up_workflow', { id, folder_id: folderId, cron: next, input: { ...input, ...changed } });
  }
  async function choose(next: string): Promise<void> {
    try {
      await store(next);
      setRefused(undefined);
    } catch (error) {
      const failure = toFailure(error);
      const told =
        failure.code === 'input_missing' ? t('workflow.schedule.needsInputs') : describeFailure(failure);
      const cause = [told, failure.code === 'cannot_run' && errors].filter(Boolean).join('\n');
      setRefused({ cron: next, cause });
    }
  }
  async function setInput(name: string, value: string): Promise<void> {
    await store(setup.cron, { [name]: value });
    if (refused) await choose(refused.cron);
  }
  function pick(option: typeof rhythm): void {
    setWantsCron(option === 'cron');
    if (option === 'never') void choose('');
    else if (option !== 'cron') void choose(cronOf({ ...(plainOf(cron) ?? USUAL_SCHEDULE), rhythm: option }));
  }

  return (
    <>
      <Field label={t('workflow.schedule')}>
        <Select<typeof rhythm>
          className="w-full"
          value={rhythm}
          options={['never', ...RHYTHMS, 'cron']}
          labelOf={(option) => t(`workflow.schedule.${option}`)}
          onChange={pick}
        />
      </Field>
      {plain && (
        <PlainFields
          workflowId={id}
          plain={plain}
          choose={(changes) => choose(cronOf({ ...plain, ...changes }))}
        />
      )}
      {rhythm === 'cron' && (
        <SavedField
          label={t('workflow.schedule.cronField')}
          hint={t('workflow.schedule.cronHint')}
          keep={`${id}:schedule:cron`}
          code
          placeholder="0 9 * * 1-5"
          value={cron}
          onSave={(text) => {
            if (text.trim()) nextTimes(text.trim(), Date.now(), 1);
            return choose(text.trim());
          }}
        />
      )}
      {refused ? (
        <Notice tone="warn" text={`${t('workflow.schedule.refused')} ${refused.cause}`}>
          <Button onClick={() => choose(refused.cron)}>{t('common.tryAgain')}</Button>
        </Notice>
      ) : (
        setup.dueAt && <NextTimes cron={setup.cron} dueAt={setup.dueAt} />
      )}
      {rhythm !== 'never' && inputs.length > 0 && (
        <fieldset className="min-w-0 space-y-2 rounded-lg border p-3">
          <legend className="px-1 text-muted">{t('workflow.schedule.inputs')}</legend>
          {inputs.map((name) => {
            const field = { label: labelOfInput(name), value: setup.input[name] ?? '' };
            return taskInputsOf(workflow).includes(name) ? (
              <TaskSelect key={name} {...field} onChange={(value) => attempt(() => setInput(name, value))} />
            ) : (
              <SavedField
                key={name}
                {...field}
                keep={`${id}:schedule:input:${name}`}
                onSave={(value) => setInput(name, value)}
              />
            );
          })}
        </fieldset>
      )}
    </>
  );
}
