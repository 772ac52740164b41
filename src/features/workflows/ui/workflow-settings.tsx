import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { MAX_LIMIT, MAX_ROUNDS, type Workflow } from '@/features/workflows/contract';
import { needsFolder, taskInputsOf } from '@/features/workflows/graph';
import { attempt } from '@/kit/attempt';
import { buttonClass } from '@/kit/button';
import { db } from '@/kit/db';
import { Field, Select } from '@/kit/field';
import { Fold } from '@/kit/fold';
import { chooseFolder, reopenFolder } from '@/kit/folders/access';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { NumberSetting } from '@/kit/number-setting';
import { Section } from '@/kit/page';
import { SavedField } from '@/kit/typed/saved-field';
import { useKept } from '@/kit/typed/store';
import type { Edit } from './node-editor';
import { shownStatus } from './node-look';
import { RunRows, RUNS_SHOWN } from './run-rows';
import { ScheduleFields } from './schedule-fields';
import { setFolder } from './start-run';
import { keyOf } from './typed-keys';
import { linesIn, nameIn } from './typed-lines';

const PICK = 'pick';
const FOLDED = ['inputs', 'maxMinutes', 'maxDollars', 'maxRounds'];

function FolderField({
  workflow,
  folderId,
}: {
  workflow: Workflow;
  folderId: string | null;
}): ReactElement | null {
  const known = useLiveQuery(() => db.folders.orderBy('name').toArray());
  if (!known) return null;
  const folders = new Map(known.map((folder) => [folder.id, folder.name]));
  const current = folderId && folders.has(folderId) ? folderId : '';
  const hasTask = taskInputsOf(workflow).length > 0;
  async function choose(option: string): Promise<void> {
    const chosen = option && (await (option === PICK ? chooseFolder(true) : reopenFolder(option, true)));
    if (chosen !== null) await setFolder(workflow.id, chosen ? chosen.folderId : null);
  }
  return (
    <>
      <Field
        label={t('workflow.folder')}
        hint={t(hasTask ? 'workflow.folder.taskHint' : 'workflow.folder.hint')}
      >
        <Select
          className="w-full"
          value={current}
          options={['', ...folders.keys(), PICK]}
          labelOf={(option) =>
            folders.get(option) ?? t(option ? 'workflow.otherFolder' : 'folders.noneChosen')
          }
          onChange={(option) => attempt(() => choose(option))}
        />
      </Field>
      {!current && !hasTask && needsFolder(workflow) && <Notice tone="warn" text={t('workflow.noFolder')} />}
    </>
  );
}

interface SettingsProps {
  workflow: Workflow;
  /** What stops it from running, if anything does. */
  errors: string;
  edit: Edit;
}

/** The panel while no node is selected. */
export function WorkflowSettings({ workflow, errors, edit }: SettingsProps): ReactElement {
  const { id } = workflow;
  const keyOfField = (field: string): string => keyOf(id, null, field);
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
      <SavedField
        label={t('workflow.name')}
        keep={keyOfField('name')}
        value={workflow.name}
        onSave={(name) => name.trim() && edit(() => ({ name }))}
      />
      <SavedField
        label={t('workflow.description')}
        keep={keyOfField('description')}
        rows={3}
        value={workflow.description}
        onSave={(description) => edit(() => ({ description }))}
      />
      {setup && <FolderField workflow={workflow} folderId={setup.folderId} />}
      {setup && <ScheduleFields workflow={workflow} setup={setup} errors={errors} />}
      <Fold
        summary={t('workflow.inputsAndLimits')}
        defaultOpen={FOLDED.some((field) => keyOfField(field) in useKept.getState())}
      >
        <SavedField
          label={t('workflow.inputs')}
          hint={t('workflow.inputs.hint')}
          keep={keyOfField('inputs')}
          rows={2}
          code
          value={workflow.inputs.join('\n')}
          onSave={(text) => edit(() => ({ inputs: linesIn(text).map(nameIn) }))}
        />
        {(['maxMinutes', 'maxDollars'] as const).map((name) => (
          <NumberSetting
            key={name}
            label={t(`workflow.${name}`)}
            hint={t('workflow.noLimit')}
            keep={keyOfField(name)}
            min={0}
            max={MAX_LIMIT}
            step="any"
            value={workflow[name]}
            onSave={(value) => edit(() => ({ [name]: value }))}
          />
        ))}
        {taskInputsOf(workflow).length > 0 && (
          <NumberSetting
            label={t('workflow.maxRounds')}
            hint={t('workflow.maxRounds.hint')}
            keep={keyOfField('maxRounds')}
            min={1}
            max={MAX_ROUNDS}
            value={workflow.maxRounds}
            onSave={(maxRounds) => edit(() => ({ maxRounds }))}
          />
        )}
      </Fold>
      <Section title={t('workflow.runs')}>
        <RunRows runs={runs} />
      </Section>
    </>
  );
}
