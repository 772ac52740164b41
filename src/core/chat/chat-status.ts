import type { Db } from '@/store/db';
import type { RunState } from './records';
import { openCalls } from './transcript';

export type ChatStatus = RunState['status'];

/** What a chat is doing, as its user sees it: one whose sub-agent needs the user is waiting too. */
export async function statusOfChat(db: Db, chatId: string): Promise<ChatStatus> {
  const status = (await db.runs.get(chatId))?.state.status ?? 'idle';
  if (status !== 'running' || (await db.chats.where({ parentId: chatId }).count()) === 0) return status;
  // A sub-agent's chat has the id of the call that started it.
  const children = await db.runs.bulkGet((await openCalls(db, chatId)).map(({ id }) => id));
  const stuck = children.some((run) => run?.state.status === 'waiting' || run?.state.status === 'paused');
  return stuck ? 'waiting' : status;
}
