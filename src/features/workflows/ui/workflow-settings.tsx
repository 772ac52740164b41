import { useLiveQuery } from 'dexie-react-hooks';
import { useId, useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import type { Workflow, WorkflowSetup } from '@/features/workflows/contract';
import { attempt } from '@/kit/attempt';
import { buttonClass } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Field, Select } from '@/kit/field';
import { Fold } from '@/kit/fold';
import { canPickFolders, pickFolder, reopenFolder } from '@/kit/folders/access';
import { formatTime, t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { Section } from '@/kit/page';
import type { Edit } from './node-editor';
import { shownStatus } from './node-look';
import { RunInputs } from './run-inputs';
import { RunRows, RUNS_SHOWN } from './run-rows';
import { TypedField } from './typed-field';
import { linesIn } from './typed-lines';

const PICK = 'pick';
const SCHEDULES = { '0 * * * *': 'hourly', '0 9 * * *': 'daily', '0 9 * * 1': 'weekly' } as const;

/** Says so before the run, and not only in what its agent reports. */
export function NoFolder({ workflow: { id, nodes } }: { workflow: Workflow }): ReactElement | null {
  const lacks = useLiveQuery(async () => !(await db.workflowSetups.get(id))?.folderId, [id]);
  const needs = nodes.some(({ type }) => type === 'deliver' || type === 'review');
  return lacks && needs ? <Notice tone="warn" text={t('workflow.noFolder')} /> : null;
}

function Setup({
  workflow: { id, inputs },
  setup,
}: {
  workflow: Workflow;
  setup: WorkflowSetup;
}): ReactElement {
  const listId = useId();
  const folders = new Map(
    useLiveQuery(() => db.folders.orderBy('name').toArray())?.map((folder) => [folder.id, folder.name]),
  );
  const [input, setInput] = useState(setup.input);
  const save = (changes: object): Promise<void> =>
    invoke('set_up_workflow', { id, folder_id: setup.folderId, cron: setup.cron, input, ...changes });
  async function chooseFolder(option: string): Promise<void> {
    const chosen = option && (await (option === PICK ? pickFolder(true) : reopenFolder(option, true)));
    if (chosen !== null) await save({ folder_id: chosen ? chosen.folderId : null });
  }
  return (
    <>
      <Field label={t('workflow.folder')} hint={t('workflow.folder.hint')}>
        <Select
          className="w-full"
          value={setup.folderId ?? ''}
          options={['', ...folders.keys(), ...(canPickFolders ? [PICK] : [])]}
          labelOf={(option) => folders.get(option) ?? t(option ? 'folders.open' : 'folders.noneChosen')}
          onChange={(option) => attempt(() => chooseFolder(option))}
        />
      </Field>
      <TypedField
        label={t('workflow.schedule')}
        hint={
          setup.dueAt
            ? t('workflow.schedule.next', { time: formatTime(setup.dueAt) })
            : t('workflow.schedule.hint')
        }
        code
        list={listId}
        placeholder="0 9 * * 1-5"
        value={setup.cron}
        onSave={(cron) => save({ cron })}
      />
      <datalist id={listId}>
        {Object.entries(SCHEDULES).map(([cron, name]) => (
          <option key={cron} value={cron} label={t(`workflow.schedule.${name}`)} />
        ))}
      </datalist>
      {inputs.length > 0 && (
        <Fold summary={t('workflow.schedule.inputs')}>
          <div className="space-y-2" onBlur={() => attempt(() => save({}))}>
            <RunInputs names={inputs} values={input} onChange={setInput} />
          </div>
        </Fold>
      )}
    </>
  );
}

/** The panel while no node is selected. */
export function WorkflowSettings({ workflow, edit }: { workflow: Workflow; edit: Edit }): ReactElement {
  const { id } = workflow;
  const setup = useLiveQuery(
    async () =>
      (await db.workflowSetups.get(id)) ?? {
        workflowId: id,
        folderId: null,
        cron: '',
        input: {},
        dueAt: null,
      },
    [id],
  );
  const runs = useLiveQuery(
    () => db.workflowRuns.where({ workflowId: id }).reverse().limit(RUNS_SHOWN).toArray(),
    [id],
  );
  const waiting = runs?.find((run) => shownStatus(run) === 'waiting');
  return (
    <>
      {waiting && (
        <Notice tone="accent" text={t('workflow.runWaits')}>
          <Link to={`/workflows/${id}/${waiting.id}`} className={buttonClass('primary')}>
            {t('workflow.openRun')}
          </Link>
        </Notice>
      )}
      <TypedField
        label={t('workflow.name')}
        value={workflow.name}
        onSave={(name) => edit(() => ({ name }))}
      />
      <TypedField
        label={t('workflow.description')}
        rows={3}
        value={workflow.description}
        onSave={(description) => edit(() => ({ description }))}
      />
      <NoFolder workflow={workflow} />
      {setup && <Setup workflow={workflow} setup={setup} />}
      <Fold summary={t('workflow.inputsAndLimits')}>
        <TypedField
          label={t('workflow.inputs')}
          hint={t('workflow.inputs.hint')}
          rows={2}
          code
          value={workflow.inputs.join('\n')}
          onSave={(text) => edit(() => ({ inputs: linesIn(text) }))}
        />
        {(['maxMinutes', 'maxDollars'] as const).map((name) => (
          <TypedField
            key={name}
            label={t(`workflow.${name}`)}
            hint={t('workflow.noLimit')}
            value={String(workflow[name])}
            onSave={(text) => edit(() => ({ [name]: Number(text) }))}
          />
        ))}
      </Fold>
      <Section title={t('workflow.runs')}>
        <RunRows runs={runs} />
      </Section>
    </>
  );
}
