import { DeskhandError } from '@/base/errors';
import { stop } from '@/core/agent/runs';
import type { Context } from '@/core/operations/operation';
import { hasDraft, isClosed, MOVES, type Task, type TaskStatus } from '@/features/work/contract';
import type { Db } from '@/store/db';
import { isLive } from '@/store/live';
import type { Store } from '@/store/store';
import { withChanges } from './records';
import { announce, draftOpen } from './task-draft';

/** A move to one of these stops whatever works on the task. */
const SET_ASIDE: TaskStatus[] = ['todo', 'blocked', 'cancelled'];

/** Refuses to act on a task that has moved since the caller looked. A model need not say what it saw. */
export async function assertAsSeen({ db, caller }: Context, task: Task, from?: TaskStatus): Promise<void> {
  const seen =
    from ?? (caller.kind === 'agent' ? (await db.seenTasks.get([caller.chatId, task.id]))?.status : null);
  if (!seen || seen === task.status) return;
  throw new DeskhandError(
    'task_moved',
    `The task was ${seen}, and someone has moved it to ${task.status} since. Read it again with get_task.`,
    { status: task.status },
  );
}

/** The only way in which a task's status changes. Call it in the transaction that read the task. */
export async function putStatus(store: Store, task: Task, status: TaskStatus, comment = ''): Promise<Task> {
  const legal = MOVES[task.status].join(', ');
  if (!MOVES[task.status].includes(status)) {
    throw new DeskhandError(
      'illegal_move',
      `A task cannot go from ${task.status} to ${status}. It can go to: ${legal}.`,
      {
        status: task.status,
        legal,
      },
    );
  }
  const sentBack = task.status === 'in_review' && status === 'in_progress';
  const moved = withChanges(store, task, {
    status,
    rounds: sentBack ? [...task.rounds, { comment, at: store.now() }] : task.rounds,
    startedAt: status === 'in_progress' ? store.now() : task.startedAt,
  });
  await store.db.tasks.put(moved);
  return moved;
}

/** The turn of the newest message that a chat has started on, or empty. Turns' ids are in time order. */
export async function latestTurnId(db: Db, chatId: string): Promise<string> {
  const leafId = (await db.chats.get(chatId))?.leafId;
  const turnId = leafId && (await db.entries.get(leafId))?.turnId;
  return turnId && (await db.entries.get(turnId))?.kind === 'user' ? turnId : '';
}

async function assertReady(db: Db, task: Task): Promise<void> {
  const open = (await db.tasks.bulkGet(task.dependsOn)).filter(isLive).filter((other) => !isClosed(other));
  if (open.length === 0) return;
  const titles = open.map(({ title }) => `“${title}”`).join(', ');
  throw new DeskhandError(
    'task_waits',
    `It depends on ${titles}. Finish that first, or remove the dependency.`,
    {
      titles,
    },
  );
}

/** Keeps the task's chat in step with a move that someone asks for. */
async function moveWithChat(store: Store, task: Task, status: TaskStatus, comment?: string): Promise<Task> {
  const { db } = store;
  const { chatId } = task;
  const legal = MOVES[task.status].includes(status);
  if (legal && status === 'in_progress' && task.status !== 'in_review') await assertReady(db, task);
  if (!chatId || !legal) return putStatus(store, task, status, comment);

  if (status === 'done' && (await hasDraft(db, chatId))) throw draftOpen();
  if (SET_ASIDE.includes(status)) await stop(store, chatId);
  // What the chat has done so far must not move the task again. A turn that is under way still may.
  const goesOn = status === 'in_progress' && (await db.runs.get(chatId))?.turn;
  const settledTurnId = goesOn ? '' : await latestTurnId(db, chatId);
  return putStatus(store, { ...task, settledTurnId }, status, comment);
}

/** Moves a task from review back into progress. `isReworked` says that another feature has taken that up. */
export async function sendBack(
  context: Context,
  before: Task,
  comment = '',
): Promise<{ task: Task; isReworked: boolean }> {
  const task = await moveWithChat(context, before, 'in_progress', comment);
  return { task, isReworked: await announce(context, task, { kind: 'sent back', comment }) };
}

/** A move that someone asks for. Whatever works on the task hears of it. */
export async function moveTask(
  context: Context,
  before: Task,
  status: TaskStatus,
  comment?: string,
): Promise<Task> {
  if (before.status === 'in_review' && status === 'in_progress')
    return (await sendBack(context, before, comment)).task;
  const task = await moveWithChat(context, before, status);
  if (status === 'done') await announce(context, task, { kind: 'done' });
  if (SET_ASIDE.includes(status)) await announce(context, task, { kind: 'set aside' });
  return task;
}

/** The fewest legal moves from one status to another. */
export function routeBetween(from: TaskStatus, to: TaskStatus): TaskStatus[] {
  // Grows as it is walked.
  const routes = new Map<TaskStatus, TaskStatus[]>([[from, []]]);
  for (const [status, route] of routes) {
    for (const next of MOVES[status]) if (!routes.has(next)) routes.set(next, [...route, next]);
  }
  return routes.get(to) ?? [];
}
