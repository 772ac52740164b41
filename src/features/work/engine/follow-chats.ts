import { liveQuery, type Subscription } from 'dexie';
import type { Runtime } from '@/core/operations/operation';
import { hasDraft, type Task, type TaskStatus } from '@/features/work/contract';
import { atomically, type Db } from '@/store/db';
import { isLive } from '@/store/live';
import { stageOf } from './task-draft';
import { latestTurnId, putStatus } from './task-moves';

interface Move {
  /** The statuses that it goes through, each a legal move from the one before. */
  route: TaskStatus[];
  settledTurnId: string;
}

/** Whether the user has applied the finished work, and has left nothing of it undecided. */
async function isApplied(db: Db, task: Task, chatId: string): Promise<boolean> {
  if (await hasDraft(db, chatId)) return false;
  const leafId = (await db.chats.get(chatId))?.leafId;
  const since = Math.max(task.startedAt ?? 0, (await db.entries.get(leafId ?? ''))?.createdAt ?? 0);
  const sets = await db.changeSets.where({ chatId }).toArray();
  return sets.some(
    ({ state, origin, createdAt }) => state === 'applied' && origin === 'draft' && createdAt >= since,
  );
}

/** The move that the task's chat, or another feature's work on it, calls for, going by stored rows alone. */
async function dueMove(runtime: Runtime, task: Task): Promise<Move | null> {
  const { db } = runtime;
  const { chatId, status, settledTurnId } = task;
  if (!chatId || !isLive(task) || status === 'blocked' || status === 'cancelled') return null;
  // A chat has no run here if only another feature has drafted in it, or if it came from another device.
  const state = (await db.runs.get(chatId))?.state.status;
  const turnId = await latestTurnId(db, chatId);
  const stage = await stageOf(runtime, task.id);
  if (status === 'done') {
    if (!(await hasDraft(db, chatId))) return null;
    return stage === 'working' || (state && state !== 'idle')
      ? { route: ['todo', 'in_progress'], settledTurnId: '' }
      : { route: ['todo', 'in_progress', 'in_review'], settledTurnId: turnId };
  }
  // That feature moves the task with steps of its own, but a delivery is a review even if it has no such step.
  if (stage) {
    if (stage === 'working' || status === 'in_review') return null;
    return { route: status === 'todo' ? ['in_progress', 'in_review'] : ['in_review'], settledTurnId: turnId };
  }
  const isNewTurn = turnId > settledTurnId;
  if (status === 'in_progress')
    return state === 'idle' && isNewTurn ? { route: ['in_review'], settledTurnId: turnId } : null;
  if (status !== 'in_review') return null;
  // A message in the chat, such as comments on the diff, sends the work back.
  if (isNewTurn) return { route: ['in_progress'], settledTurnId };
  const rests = !state || state === 'idle';
  return rests && (await isApplied(db, task, chatId)) ? { route: ['done'], settledTurnId } : null;
}

async function dueTasks(runtime: Runtime): Promise<string[]> {
  const { db } = runtime;
  const drafting = (await db.drafts.orderBy('chatId').uniqueKeys()) as string[];
  const tasks = await db.tasks
    .where('[status+chatId]')
    .anyOf(
      drafting.flatMap((chatId) => [
        ['todo', chatId],
        ['done', chatId],
      ]),
    )
    .toArray();
  // A null is not indexed, so these are the tasks that have a chat.
  for (const status of ['in_progress', 'in_review'])
    tasks.push(
      ...(await db.tasks.where('[status+chatId]').between([status, ''], [status, '\uffff']).toArray()),
    );
  const due: string[] = [];
  for (const task of tasks) if (await dueMove(runtime, task)) due.push(task.id);
  return due;
}

async function catchUp(runtime: Runtime, id: string): Promise<void> {
  const task = await runtime.db.tasks.get(id);
  const move = task && (await dueMove(runtime, task));
  if (!move) return;
  let moved = { ...task, settledTurnId: move.settledTurnId };
  for (const status of move.route) moved = await putStatus(runtime, moved, status);
  await catchUp(runtime, id);
}

/**
 * Moves each task as its chat goes on, and opens a done one again if more changes have been drafted for it. Nothing
 * has to be running at the moment that a run ends or a draft is applied: whichever worker looks next finds the same rows.
 */
export function followChats(runtime: Runtime, onError: (error: unknown) => void): Subscription {
  return liveQuery(() => dueTasks(runtime)).subscribe({
    next: (ids) =>
      ids.forEach((id) => void atomically(runtime.db, () => catchUp(runtime, id)).catch(onError)),
    error: onError,
  });
}
