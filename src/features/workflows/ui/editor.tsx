import { Download, Ellipsis, Play, Plus, Trash, Workflow as WorkflowIcon } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { found } from '@/base/errors';
import { fileNameOf } from '@/core/chat/markdown';
import { problemsIn } from '@/features/workflows/check';
import { NODE_TYPES, WORKFLOW_FILE, type NodeBody, type Workflow } from '@/features/workflows/contract';
import { attempt } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { ConfirmDialog } from '@/kit/confirm-dialog';
import { db } from '@/kit/db';
import { download } from '@/kit/download';
import { invoke } from '@/kit/engine';
import { reopenFolder } from '@/kit/folders/access';
import { FormDialog } from '@/kit/form-dialog';
import { describeFailure, t } from '@/kit/i18n';
import { ScreenHeader } from '@/kit/layout';
import { Menu, MenuItem } from '@/kit/menu';
import { EmptyState } from '@/kit/states';
import { useOperations } from '@/kit/use-operations';
import { useTask } from '@/kit/use-task';
import { Canvas } from './canvas';
import { freeName, withNode } from './graph-edits';
import { NodeEditor, type Edit } from './node-editor';
import { blankBody, NODE_ICONS } from './node-look';
import { RunInputs } from './run-inputs';
import { Split } from './split';
import { NoFolder, WorkflowSettings } from './workflow-settings';

function exportFile({ id: _id, edits: _edits, updatedAt: _at, ...definition }: Workflow): File {
  return new File(
    [JSON.stringify({ ...WORKFLOW_FILE, ...definition }, null, 2)],
    `${fileNameOf(definition.name)}.json`,
    { type: 'application/json' },
  );
}

export function Editor({ workflow }: { workflow: Workflow }): ReactElement {
  const { id } = workflow;
  const navigate = useNavigate();
  const operations = useOperations()?.filter(({ reach }) => reach !== 'user');
  const [selected, setSelected] = useState<string | null>(null);
  const [dialog, setDialog] = useState<'inputs' | 'delete' | null>(null);
  const [input, setInput] = useState<Record<string, string>>({});
  const [busy, start] = useTask();
  const edits = useRef<Promise<unknown>>(Promise.resolve());
  const problems = problemsIn(
    workflow,
    (name) => operations?.some((operation) => operation.name === name) ?? true,
  );
  const node = workflow.nodes.find((one) => one.id === selected);

  /** One after another, each on what is stored by then, so that quick edits and the agent's do not undo each other. */
  const edit: Edit = async (change) => {
    const saved = edits.current.then(async () => {
      const latest = found(await db.workflows.get(id), 'workflow');
      return invoke('save_workflow', { ...latest, ...change(latest) });
    });
    edits.current = Promise.allSettled([saved]);
    await saved;
  };

  async function add(type: NodeBody['type']): Promise<void> {
    let name = '';
    await edit((latest) => {
      name = freeName(latest, type);
      return withNode(latest, { ...blankBody(type), id: name }, selected);
    });
    setSelected(name);
  }

  async function run(): Promise<void> {
    const folder = await db.folders.get((await db.workflowSetups.get(id))?.folderId ?? '');
    if (folder) await reopenFolder(folder.id, true);
    await edits.current;
    await navigate(`/workflows/${id}/${(await invoke('run_workflow', { id, input })).id}`);
  }

  return (
    <>
      <ScreenHeader hasList title={workflow.name}>
        <Menu
          trigger={
            <Button icon={Plus}>
              <span className="max-sm:sr-only">{t('workflow.addNode')}</span>
            </Button>
          }
        >
          {NODE_TYPES.map((type) => (
            <MenuItem
              key={type}
              icon={NODE_ICONS[type]}
              label={t(`workflow.node.${type}`)}
              onClick={() => attempt(() => add(type))}
            />
          ))}
        </Menu>
        <Button
          variant="primary"
          icon={Play}
          disabled={busy}
          onClick={() => (workflow.inputs.length > 0 ? setDialog('inputs') : start(run))}
        >
          {t('workflow.run')}
        </Button>
        <Menu trigger={<IconButton icon={Ellipsis} label={t('workflow.actions')} />}>
          <MenuItem
            icon={Download}
            label={t('workflow.export')}
            onClick={() => download(exportFile(workflow))}
          />
          <MenuItem icon={Trash} label={t('common.delete')} danger onClick={() => setDialog('delete')} />
        </Menu>
      </ScreenHeader>
      <Split
        panel={
          node ? (
            <NodeEditor
              key={node.id}
              definition={workflow}
              node={node}
              operations={operations ?? []}
              edit={edit}
              onSelect={setSelected}
            />
          ) : (
            <WorkflowSettings workflow={workflow} edit={edit} />
          )
        }
      >
        {workflow.nodes.length === 0 ? (
          <EmptyState icon={WorkflowIcon} title={t('workflow.firstNode')} text={t('workflow.firstNodeHint')}>
            {NODE_TYPES.map((type) => (
              <Button
                key={type}
                icon={NODE_ICONS[type]}
                title={t(`workflow.node.${type}.hint`)}
                onClick={() => attempt(() => add(type))}
              >
                {t(`workflow.node.${type}`)}
              </Button>
            ))}
          </EmptyState>
        ) : (
          <>
            <Canvas
              definition={workflow}
              faulty={problems.map((problem) => problem.node)}
              selected={selected}
              onSelect={setSelected}
              onChange={(changes) => attempt(() => edit(() => changes))}
            />
            <ul
              aria-label={t('workflow.problems')}
              className="max-h-28 shrink-0 overflow-y-auto border-t bg-warn-soft px-3 py-1.5 empty:hidden"
            >
              {problems.map((problem, index) => (
                <li key={index}>
                  <button
                    className="text-left wrap-anywhere hover:underline"
                    onClick={() => setSelected(problem.node ?? null)}
                  >
                    {problem.node && `${problem.node}: `}
                    {describeFailure(problem.failure)}
                  </button>
                </li>
              ))}
            </ul>
          </>
        )}
      </Split>
      {dialog === 'inputs' && (
        <FormDialog
          title={workflow.name}
          label={t('workflow.run')}
          ready={!workflow.inputs.includes('task_id') || Boolean(input.task_id)}
          onSubmit={run}
          onClose={() => setDialog(null)}
        >
          <NoFolder workflow={workflow} />
          <RunInputs names={workflow.inputs} values={input} onChange={setInput} />
        </FormDialog>
      )}
      {dialog === 'delete' && (
        <ConfirmDialog
          title={t('common.deleteNamed', { name: workflow.name })}
          text={t('workflow.deleteText')}
          onConfirm={() => invoke('delete_workflow', { id }).then(() => navigate('/workflows'))}
          onClose={() => setDialog(null)}
        />
      )}
    </>
  );
}
