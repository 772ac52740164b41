import { useLiveQuery } from 'dexie-react-hooks';
import { Folder } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import type { Workflow } from '@/features/workflows/contract';
import { needsFolder, taskIdOf, taskInputsOf } from '@/features/workflows/graph';
import { invoke } from '@/kit/engine';
import { FolderChoice } from '@/kit/folders/folder-choice';
import { FormDialog } from '@/kit/form-dialog';
import { t } from '@/kit/i18n';
import { useTyped } from '@/kit/typed/use-typed';
import { RunInputs } from './run-inputs';
import { placeOf, setFolder, startRun } from './start-run';

export const runKeyOf = (workflowId: string): string => `${workflowId}:run`;

/** Says where the run will work, and takes a folder if it has none. */
function Place({
  workflow,
  input,
}: {
  workflow: Workflow;
  input: Record<string, string>;
}): ReactElement | null {
  const place = useLiveQuery(() => placeOf(workflow, input), [workflow, taskIdOf(workflow, input)]);
  if (!place) return null;
  const { folder, project } = place;
  if (folder) {
    return (
      <p className="flex items-center gap-2 text-muted">
        <Folder />
        {t('workflow.worksIn', { folder: folder.name })}
      </p>
    );
  }
  return (
    <FolderChoice
      label={t('workflow.chooseFolder')}
      hint={project ? t('errors.task_needs_folder', { project: project.name }) : t('workflow.noFolder')}
      onChoose={({ folderId, name, writable }) =>
        project
          ? invoke('bind_folder', { id: project.id, folder: name, writable })
          : setFolder(workflow.id, folderId)
      }
    />
  );
}

export function RunDialog({ workflow, onClose }: { workflow: Workflow; onClose: () => void }): ReactElement {
  const navigate = useNavigate();
  const typed = useTyped(
    runKeyOf(workflow.id),
    Object.fromEntries(workflow.inputs.map((name) => [name, ''])),
  );
  const input = Object.fromEntries(workflow.inputs.map((name) => [name, typed.values[name] ?? '']));
  const knowsPlace =
    (needsFolder(workflow) || taskIdOf(workflow, input)) &&
    taskInputsOf(workflow).every((name) => input[name]);
  return (
    <FormDialog
      title={workflow.name}
      label={t('workflow.run')}
      typed={typed}
      ready={Object.values(input).every((value) => value.trim())}
      onSubmit={async () => navigate(await startRun(workflow, input))}
      onClose={onClose}
    >
      <RunInputs definition={workflow} values={input} onChange={typed.set} />
      {knowsPlace && <Place workflow={workflow} input={input} />}
    </FormDialog>
  );
}
