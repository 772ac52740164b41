import { useLiveQuery } from 'dexie-react-hooks';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { hasRemedy, type ErrorCode } from '@/base/error-codes';
import type { Failure } from '@/base/errors';
import { mountsOf } from '@/core/workspace/disk/grants';
import { taskById } from '@/features/work/contract';
import type { Workflow } from '@/features/workflows/contract';
import { EXPRESSION_FAULTS } from '@/features/workflows/expressions';
import { stepsOf } from '@/features/workflows/graph';
import { Button, buttonClass } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { reconnect, reopenFolder } from '@/kit/folders/access';
import { FolderChoice, type NamedChoice } from '@/kit/folders/folder-choice';
import { askWhichFolder } from '@/kit/folders/which-folder';
import { t } from '@/kit/i18n';
import { describeModelFailure } from '@/kit/models/model-failure';
import { Notice } from '@/kit/notice';
import { Slot } from '@/kit/slots';
import { useOperations } from '@/kit/use-operations';
import { useTask } from '@/kit/use-task';
import { describeErrors, problemsOf } from './problems';
import { RunDialog } from './run-dialog';
import { setFolder, startRun } from './start-run';
import type { ShownRun } from './use-run';

const NEEDS_FOLDER: ErrorCode[] = ['needs_folder', 'outside_folders', 'not_granted', 'read_only_folder'];
/** No node is at fault in these, so there is nothing to edit. */
const OF_THE_RUN: ErrorCode[] = [
  'agent_stopped',
  'folder_missing',
  'folder_unknown',
  'node_rejected',
  'run_cost_limit',
  'run_round_limit',
  'run_time_limit',
];

/** Setting a task aside cancels its run, whose later steps expect the task to be in progress again. */
async function takeUpAgain(id: string): Promise<void> {
  const task = await taskById(db, id);
  if (!task) return;
  if (task.deletedAt !== null) await invoke('restore_task', { id });
  if (task.status === 'cancelled') await invoke('advance_task', { id, status: 'todo' });
  if (['todo', 'blocked', 'cancelled'].includes(task.status))
    await invoke('advance_task', { id, status: 'in_progress' });
}

/** Uses the click at hand to get the browser's permission back, which is what lapses while nobody watches. */
async function resume({ run, chatId, status }: ShownRun): Promise<void> {
  const working = (await db.chats.get(chatId))?.workingFolderId;
  const mount = (await mountsOf(db, chatId)).find(({ folder }) => folder.id === working);
  if (mount) await reopenFolder(mount.folder.id, mount.writable);
  if (run.taskId && status === 'cancelled') await takeUpAgain(run.taskId);
  await invoke('resume_workflow_run', { run_id: run.id });
}

async function giveFolder(shown: ShownRun, { folderId, writable }: NamedChoice): Promise<void> {
  const { run, chatId } = shown;
  await invoke('grant_folder', { folder_id: folderId, writable, scope: chatId, chat_id: chatId });
  // The next run would otherwise fail in the same way.
  const own = await db.folders.get((await db.workflowSetups.get(run.workflowId))?.folderId ?? '');
  if (!own && writable && !run.taskId) await setFolder(run.workflowId, folderId);
  await resume(shown);
}

function settingsFor({ code }: Failure): { to: string; label: string } | undefined {
  if (code === 'price_unknown' || hasRemedy(code, 'settings'))
    return { to: '/settings/providers', label: t('settings.providers') };
  if (code === 'denied') return { to: '/settings/tools', label: t('nav.settings') };
  const isCap = code === 'chat_cap' || code === 'day_cap';
  return isCap ? { to: '/settings/models', label: t('nav.settings') } : undefined;
}

function NewRun({
  shown,
  workflow,
  label,
}: {
  shown: ShownRun;
  workflow: Workflow;
  label: string;
}): ReactElement {
  const navigate = useNavigate();
  const [busy, start] = useTask();
  const [isAsking, setAsking] = useState(false);
  const { input } = shown.run;
  const hasInputs = workflow.inputs.every((name) => input[name]?.trim());
  return (
    <>
      <Button
        variant="primary"
        disabled={busy}
        onClick={() =>
          hasInputs ? start(async () => navigate(await startRun(workflow, input))) : setAsking(true)
        }
      >
        {label}
      </Button>
      {isAsking && <RunDialog workflow={workflow} onClose={() => setAsking(false)} />}
    </>
  );
}

/** Why a run has stopped short, with the step that mends it. */
export function RunMending({ shown }: { shown: ShownRun }): ReactElement | null {
  const { run, status, chatId } = shown;
  const [busy, start] = useTask();
  const operations = useOperations();
  const stored = useLiveQuery(
    async () => ({
      workflow: await db.workflows.get(run.workflowId),
      chat: await db.chats.get(run.id),
      isTrashed: Boolean((await taskById(db, run.taskId ?? ''))?.deletedAt),
    }),
    [run.workflowId, run.id, run.taskId],
  );
  if (!stored || !['failed', 'cancelled', 'interrupted'].includes(status)) return null;
  const { workflow, chat, isTrashed } = stored;
  const failure = status === 'failed' ? run.failure : undefined;
  const node = Object.keys(run.nodes).find((id) => run.nodes[id]?.status === 'failed');
  const isChanged = workflow && stepsOf(workflow) !== stepsOf(run.definition);
  const canRun = workflow && !describeErrors(problemsOf(workflow, operations));
  const goOn = (): void => start(() => resume(shown));

  function text(): string {
    if (!failure) return t(status === 'cancelled' ? 'workflow.wasCancelled' : 'run.paused.interrupted');
    const problems = failure.code === 'cannot_run' && describeErrors(problemsOf(run.definition, operations));
    return [`${node ? `${node}: ` : ''}${describeModelFailure(failure)}`, problems]
      .filter(Boolean)
      .join('\n');
  }

  function step(): ReactNode {
    // A run that never started has nothing to go on from.
    if (!chat)
      return canRun && !isChanged && <NewRun shown={shown} workflow={workflow} label={t('workflow.run')} />;
    // It would be evaluated on the same values again.
    if (failure && EXPRESSION_FAULTS.includes(failure.code)) return null;
    const variant = isChanged ? 'plain' : 'primary';
    const button = (label: string, onClick: () => void): ReactElement => (
      <Button variant={variant} disabled={busy} onClick={onClick}>
        {label}
      </Button>
    );
    if (failure?.code === 'lapsed_grant') {
      const folder = String(failure.details?.folder);
      return button(t('folders.reconnect'), () => start(() => reconnect(folder).then(() => resume(shown))));
    }
    if (failure?.code === 'folder_missing' || failure?.code === 'folder_unknown') {
      const asked = { ...failure, details: { ...failure.details, chat: chatId } };
      return (
        <>
          {button(t('folders.sayWhich'), () => askWhichFolder({ failure: asked, onAnswer: goOn }))}
          {failure.code === 'folder_missing' && (
            <Button disabled={busy} onClick={goOn}>
              {t('common.tryAgain')}
            </Button>
          )}
        </>
      );
    }
    return button(t(isTrashed && status === 'cancelled' ? 'workflow.restoreAndResume' : 'run.resume'), goOn);
  }

  const settings = failure && settingsFor(failure);
  const needsFolder = chat && failure && NEEDS_FOLDER.includes(failure.code);
  const isOwnFault =
    failure && !needsFolder && hasRemedy(failure.code, 'caller') && !OF_THE_RUN.includes(failure.code);
  return (
    <>
      <Notice tone={failure ? 'bad' : status === 'cancelled' ? 'plain' : 'warn'} text={text()}>
        <div className="flex w-full flex-wrap gap-2 empty:hidden">
          {settings && (
            <Link to={settings.to} className={buttonClass()}>
              {settings.label}
            </Link>
          )}
          {isOwnFault && workflow && (
            <Link to={`/workflows/${workflow.id}${node ? `?node=${node}` : ''}`} className={buttonClass()}>
              {t('workflow.edit')}
            </Link>
          )}
          {step()}
        </div>
      </Notice>
      {failure?.code === 'keys_locked' && <Slot of="chat.keysLocked" onUnlocked={goOn} />}
      {needsFolder && (
        <FolderChoice
          label={t('workflow.chooseFolder')}
          hint={t('workflow.chooseFolder.hint')}
          onChoose={(chosen) => giveFolder(shown, chosen)}
        />
      )}
      {isChanged && (
        <Notice tone="accent" text={t(chat ? 'workflow.changedSince' : 'workflow.changed')}>
          <div className="w-full">
            {canRun ? (
              <NewRun shown={shown} workflow={workflow} label={t('workflow.runNewVersion')} />
            ) : (
              <Link to={`/workflows/${workflow.id}`} className={buttonClass()}>
                {t('workflow.seeProblems')}
              </Link>
            )}
          </div>
        </Notice>
      )}
    </>
  );
}
