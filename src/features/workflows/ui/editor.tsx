import { Download, Ellipsis, Play, Plus, Trash, Workflow as WorkflowIcon } from 'lucide-react';
import { createElement, useMemo, useRef, useState, type ReactElement } from 'react';
import { useNavigate, useSearchParams } from 'react-router';
import { found } from '@/base/errors';
import { fileNameOf } from '@/core/chat/markdown';
import { NODE_TYPES, WORKFLOW_FILE, type NodeBody, type Workflow } from '@/features/workflows/contract';
import { needsFolder } from '@/features/workflows/graph';
import { attempt } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { ConfirmDialog } from '@/kit/confirm-dialog';
import { db } from '@/kit/db';
import { download } from '@/kit/download';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { ScreenHeader } from '@/kit/layout';
import { Menu, MenuItem } from '@/kit/menu';
import { EmptyState } from '@/kit/states';
import { showToast } from '@/kit/toasts';
import { useKept } from '@/kit/typed/store';
import { useReopened } from '@/kit/typed/use-typed';
import { useOperations } from '@/kit/use-operations';
import { useTask } from '@/kit/use-task';
import { Canvas } from './canvas';
import { freeName, withNode } from './graph-edits';
import { NodeEditor, type Edit } from './node-editor';
import { blankBody, NODE_ICONS } from './node-look';
import { describeErrors, ProblemList, problemsOf } from './problems';
import { RunDialog, runKeyOf } from './run-dialog';
import { Split } from './split';
import { placeOf, startRun } from './start-run';
import { unsavedIn } from './typed-keys';
import { WorkflowSettings } from './workflow-settings';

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
  const operations = useOperations();
  // In the address, so that a reload comes back to the node whose text was being typed.
  const [query, setQuery] = useSearchParams();
  const node = workflow.nodes.find((one) => one.id === query.get('node'));
  const selected = node?.id ?? null;
  const [isDeleting, setDeleting] = useState(false);
  const [isStarting, setStarting] = useReopened(runKeyOf(id));
  const [busy, start] = useTask();
  const edits = useRef<Promise<unknown>>(Promise.resolve());
  const problems = useMemo(() => problemsOf(workflow, operations), [workflow, operations]);
  // The fields in the panel speak for themselves while they are typed in.
  const unsaved = unsavedIn(useKept(), id).filter((field) => field.fault || field.node !== selected);

  function setSelected(name: string | null): void {
    // A rename ends by selecting its node, and by then the user may have left for another screen.
    if (location.hash.split('?')[0] !== `#/workflows/${id}`) return;
    // The canvas keeps a click from moving the focus, and a field is saved when it loses that.
    if (document.activeElement?.matches('input, textarea')) (document.activeElement as HTMLElement).blur();
    setQuery(name ? { node: name } : {}, { replace: true });
  }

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
    await edits.current;
    const latest = found(await db.workflows.get(id), 'workflow');
    // A run would use the value from before the typing, which is not what the screen shows.
    const [typing] = unsavedIn(useKept.getState(), id);
    const blocking = problemsOf(latest, operations).filter(({ isWarning }) => !isWarning);
    if (typing || blocking.length > 0) {
      setSelected((typing ? typing.node : blocking[0]?.node) ?? null);
      const cause = typing ? t('workflow.unsaved') : describeErrors(blocking.slice(0, 1));
      showToast({ tone: 'bad', text: `${t('errors.cannot_run')} ${cause}` });
    } else if (latest.inputs.length > 0 || (needsFolder(latest) && !(await placeOf(latest, {})).folder))
      setStarting(true);
    else await navigate(await startRun(latest, {}));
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
        <Button variant="primary" icon={Play} disabled={busy} onClick={() => start(run)}>
          {t('workflow.run')}
        </Button>
        <Menu trigger={<IconButton icon={Ellipsis} label={t('workflow.actions')} />}>
          <MenuItem
            icon={Download}
            label={t('workflow.export')}
            onClick={() => download(exportFile(workflow))}
          />
          <MenuItem icon={Trash} label={t('common.delete')} danger onClick={() => setDeleting(true)} />
        </Menu>
      </ScreenHeader>
      <Split
        panel={
          node ? (
            <NodeEditor
              key={node.id}
              definition={workflow}
              node={node}
              operations={operations?.filter(({ reach }) => reach !== 'user') ?? []}
              edit={edit}
              onSelect={setSelected}
            />
          ) : (
            <WorkflowSettings workflow={workflow} errors={describeErrors(problems)} edit={edit} />
          )
        }
      >
        {workflow.nodes.length === 0 ? (
          <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
            <EmptyState
              icon={WorkflowIcon}
              title={t('workflow.firstNode')}
              text={t('workflow.firstNodeHint')}
            >
              <div className="grid max-w-xl gap-2 sm:grid-cols-2">
                {NODE_TYPES.map((type) => (
                  <button
                    key={type}
                    className="rounded-lg border bg-raised px-3 py-2 text-left hover:bg-hover"
                    onClick={() => attempt(() => add(type))}
                  >
                    <span className="flex items-center gap-2 font-medium">
                      {createElement(NODE_ICONS[type])}
                      {t(`workflow.node.${type}`)}
                    </span>
                    <span className="text-xs text-muted">{t(`workflow.node.${type}.hint`)}</span>
                  </button>
                ))}
              </div>
            </EmptyState>
          </div>
        ) : (
          <>
            <Canvas
              definition={workflow}
              faulty={[...problems, ...unsaved].map((problem) => problem.node)}
              selected={selected}
              onSelect={setSelected}
              onChange={(changes) => attempt(() => edit(() => changes))}
            />
            <ProblemList problems={problems} unsaved={unsaved} onSelect={setSelected} />
          </>
        )}
      </Split>
      {isStarting && <RunDialog workflow={workflow} onClose={() => setStarting(false)} />}
      {isDeleting && (
        <ConfirmDialog
          title={t('common.deleteNamed', { name: workflow.name })}
          text={t('workflow.deleteText')}
          onConfirm={() => invoke('delete_workflow', { id }).then(() => navigate('/workflows'))}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
