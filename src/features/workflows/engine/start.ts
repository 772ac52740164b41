import { Cron } from 'croner';
import { DeskhandError, found, toFailure } from '@/base/errors';
import { saveChat } from '@/core/chat/chats';
import type { Runtime } from '@/core/operations/operation';
import type { FileStore } from '@/core/workspace/disk/disk';
import { problemsIn } from '@/features/workflows/check';
import { isUnderWay, type Definition, type WorkflowRun } from '@/features/workflows/contract';
import { atomically } from '@/store/db';

type Starter = FileStore & Pick<Runtime, 'catalogue'>;

export function describeProblems({ catalogue }: Starter, definition: Definition): string {
  const isOperation = (name: string): boolean => (catalogue.get(name)?.reach ?? 'user') !== 'user';
  return problemsIn(definition, isOperation)
    .map(({ node, failure }) => `${node ? `${node}: ` : ''}${failure.message}`)
    .join('\n');
}

export function assertRunnable(
  runtime: Starter,
  definition: Definition,
  input: Record<string, string>,
): void {
  const missing = definition.inputs
    .filter((name) => !input[name]?.trim())
    .map((name) => `input.${name} is missing.`);
  const cause = [describeProblems(runtime, definition), ...missing].filter(Boolean).join('\n');
  if (cause) throw new DeskhandError('cannot_run', `The workflow cannot run:\n${cause}`, { cause });
}

/** A run gets a chat of its own in review mode, so its files go to a draft that nothing else sees. Call it in a transaction. */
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
  try {
    assertRunnable(runtime, definition, input);
  } catch (error) {
    if (trigger !== 'schedule') throw error;
    // Nobody is there to be told, so it goes into the history.
    return db.workflowRuns.add({ ...run, status: 'failed', failure: toFailure(error) });
  }
  const folderId = (await db.workflowSetups.get(workflowId))?.folderId ?? null;
  await saveChat(runtime, id, { mode: 'review', workingFolderId: folderId });
  if (folderId && (await db.folders.get(folderId)))
    await db.grants.put({ folderId, scope: id, writable: true, updatedAt: now() });
  await db.drivenRuns.add({ runId: id, aliveAt: now() });
  return db.workflowRuns.add(run);
}

export function nextDue(cron: string, after: number): number {
  try {
    const next = new Cron(cron, { mode: '5-part', sloppyRanges: true }).nextRun(new Date(after));
    if (next) return next.getTime();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
  }
  throw new DeskhandError(
    'bad_schedule',
    'A schedule is five cron fields, such as "0 9 * * 1-5", that name a time to come.',
  );
}

/**
 * Starts what is due. The run and the next due time are one transaction, so any number of tabs start one run, and
 * any gap is caught up once. A schedule does not start a second run beside one that is still open.
 */
export function fireSchedules(runtime: Starter): Promise<void> {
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
      if (exists && !isBusy) await startRun(runtime, workflowId, input, 'schedule');
    }
  });
}
