import { DeskhandError, found, toFailure } from '@/base/errors';
import type { Runtime } from '@/core/operations/operation';
import type { Actor } from '@/features/work/contract';
import { problemsIn } from '@/features/workflows/check';
import { isUnderWay, type Definition, type WorkflowRun } from '@/features/workflows/contract';
import { taskIdOf } from '@/features/workflows/graph';
import { inputSchemaOf } from '@/features/workflows/operation-input';
import { nextDue } from '@/features/workflows/schedule';
import { atomically } from '@/store/db';
import { openRunChat } from './run-chat';
import { costOf } from './run-state';

type Starter = Actor & Pick<Runtime, 'catalogue' | 'hooks'>;

/** What stops the workflow from running, and what is only doubtful, each as lines for a model. */
export function describeProblems(
  { catalogue }: Pick<Runtime, 'catalogue'>,
  definition: Definition,
): { errors: string; warnings: string } {
  const problems = problemsIn(definition, (name) => {
    const operation = catalogue.get(name);
    return operation && operation.reach !== 'user' ? inputSchemaOf(operation) : undefined;
  });
  const lines = (wanted: boolean): string =>
    problems
      .filter(({ isWarning }) => isWarning === wanted)
      .map(({ node, failure }) => `${node ? `${node}: ` : ''}${failure.message}`)
      .join('\n');
  return { errors: lines(false), warnings: lines(true) };
}

export function assertRunnable(
  runtime: Pick<Runtime, 'catalogue'>,
  definition: Definition,
  input: Record<string, string>,
): void {
  const cause = describeProblems(runtime, definition).errors;
  if (cause) throw new DeskhandError('cannot_run', `The workflow cannot run:\n${cause}`);
  const names = definition.inputs.filter((name) => !input[name]?.trim()).join(', ');
  if (names)
    throw new DeskhandError('input_missing', `The workflow needs these inputs: ${names}.`, { names });
}

/** Call it in a transaction. */
export async function startRun(
  runtime: Starter,
  workflowId: string,
  input: Record<string, string>,
  trigger: WorkflowRun['trigger'],
): Promise<string> {
  const { db, now } = runtime;
  const {
    id: _id,
    edits: _edits,
    updatedAt: _at,
    ...definition
  } = found(await db.workflows.get(workflowId), 'workflow');
  const id = runtime.newId();
  const nodes = Object.fromEntries(
    definition.nodes.map((node) => [node.id, { status: 'pending' as const, failures: 0 }]),
  );
  const run: WorkflowRun = {
    id,
    workflowId,
    definition,
    input,
    trigger,
    status: 'running',
    nodes,
    taken: [],
    events: [],
    activeMs: 0,
    costStart: 0,
    createdAt: now(),
    updatedAt: now(),
  };
  const folderId = (await db.workflowSetups.get(workflowId))?.folderId ?? null;
  try {
    assertRunnable(runtime, definition, input);
    run.taskId = await openRunChat(runtime, id, taskIdOf(definition, input), folderId);
  } catch (error) {
    if (trigger !== 'schedule' || !(error instanceof DeskhandError)) throw error;
    // Nobody is there to be told, so it goes into the history.
    return db.workflowRuns.add({ ...run, status: 'failed', failure: toFailure(error) });
  }
  await db.drivenRuns.add({ runId: id, aliveAt: now() });
  return db.workflowRuns.add({ ...run, costStart: await costOf(runtime, id) });
}

/**
 * Starts what is due. The run and the next due time are one transaction, so any number of tabs start one run, and
 * any gap is caught up once. A schedule does not start a second run beside one that is still open.
 */
export function fireSchedules(runtime: Runtime): Promise<void> {
  const { db, now } = runtime;
  return atomically(db, async () => {
    for (const { workflowId, cron, input } of await db.workflowSetups
      .where('dueAt')
      .belowOrEqual(now())
      .toArray()) {
      const exists = await db.workflows.get(workflowId);
      await db.workflowSetups.update(workflowId, { dueAt: exists ? nextDue(cron, now()) : null });
      const open = await db.workflowRuns.bulkGet(await db.drivenRuns.toCollection().primaryKeys());
      const isBusy = open.some(
        (run) => run?.workflowId === workflowId && run.trigger === 'schedule' && isUnderWay(run),
      );
      if (exists && !isBusy)
        await startRun({ ...runtime, caller: { kind: 'user' } }, workflowId, input, 'schedule');
    }
  });
}
