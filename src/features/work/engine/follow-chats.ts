import { liveQuery, type Subscription } from 'dexie';
import type { Task, TaskStatus } from '@/features/work/contract';
import { atomically, type Db } from '@/store/db';
import { isLive } from '@/store/live';
import type { Store } from '@/store/store';
import { latestTurnId, putStatus } from './task-moves';

/** Whether the user has applied the agent's finished work, and has left nothing of it undecided. */
async function isApplied(db: Db, task: Task, chatId: string): Promise<boolean> {
  if ((await db.drafts.where({ chatId }).count()) > 0) return false;
  const leafId = (await db.chats.get(chatId))?.leafId;
  const since = Math.max(task.startedAt ?? 0, (await db.entries.get(leafId ?? ''))?.createdAt ?? 0);
  const sets = await db.changeSets.where({ chatId }).toArray();
  return sets.some(
    ({ state, origin, createdAt }) => state === 'applied' && origin === 'draft' && createdAt >= since,
  );
}

/** The move that the task's chat calls for, going by stored rows alone. */
async function dueMove(db: Db, task: Task): Promise<{ status: TaskStatus; settledTurnId: string } | null> {
  const { chatId, settledTurnId } = task;
  if (!chatId || !isLive(task)) return null;
  const idle = (await db.runs.get(chatId))?.state.status === 'idle';
  const turnId = await latestTurnId(db, chatId);
  const isNewTurn = turnId > settledTurnId;
  if (task.status === 'in_progress')
    return idle && isNewTurn ? { status: 'in_review', settledTurnId: turnId } : null;
  if (task.status !== 'in_review') return null;
  // A message in the chat, such as comments on the diff, sends the work back.
  if (isNewTurn) return { status: 'in_progress', settledTurnId };
  return idle && (await isApplied(db, task, chatId)) ? { status: 'done', settledTurnId } : null;
}

async function dueTasks(db: Db): Promise<string[]> {
  const due: string[] = [];
  for (const status of ['in_progress', 'in_review']) {
    // A null is not indexed, so these are the tasks that have a chat.
    const tasks = await db.tasks.where('[status+chatId]').between([status, ''], [status, '\uffff']).toArray();
    for (const task of tasks.filter(isLive)) if (await dueMove(db, task)) due.push(task.id);
  }
  return due;
}

async function catchUp(store: Store, id: string): Promise<void> {
  const task = await store.db.tasks.get(id);
  const move = task && (await dueMove(store.db, task));
  if (!move) return;
  const moved = { ...task, settledTurnId: move.settledTurnId };
  await putStatus(store, moved, move.status);
  await catchUp(store, id);
}

/**
 * Moves each task as its chat goes on. Nothing has to be running at the moment that a run ends or a draft
 * is applied: whichever worker looks next finds the same rows.
 */
export function followChats(store: Store, onError: (error: unknown) => void): Subscription {
  return liveQuery(() => dueTasks(store.db)).subscribe({
    next: (ids) => ids.forEach((id) => void atomically(store.db, () => catchUp(store, id)).catch(onError)),
    error: onError,
  });
}
