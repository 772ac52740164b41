import type { CodeWith } from '@/base/error-codes';
import { openCallsOnDraft } from '@/core/chat/family';
import type { Activity, Run, RunState } from '@/core/chat/records';
import type { Store } from '@/store/store';

/** Marks the chat as having work, so that some tab's worker takes it. Call it in the act's transaction. */
export async function wake({ db, now }: Store, chatId: string, changes: Partial<Run> = {}): Promise<void> {
  const run = await db.runs.get(chatId);
  await db.runs.put({
    chatId,
    turn: null,
    interrupt: null,
    ...run,
    ...changes,
    state: { status: 'running' },
    wakes: (run?.wakes ?? 0) + 1,
    aliveAt: now(),
  });
}

/**
 * Runs stay on their device, so a chat from a backup or the mirror can have open calls and no turn. This gives it,
 * and the chats that share its draft, the turns that they were in. Call it before the user's act wakes the chat.
 */
export async function takeOverTurn(store: Store, chatId: string): Promise<void> {
  const { db, now } = store;
  if ((await db.runs.get(chatId))?.turn) return;
  const parentId = (await db.chats.get(chatId))?.parentId;
  for (const { chatId: id, entryId, byHand } of await openCallsOnDraft(db, chatId)) {
    const [run, entry] = [await db.runs.get(id), await db.entries.get(entryId)];
    if (byHand || !entry || (run && (run.turn || run.state.status !== 'idle'))) continue;
    const turn = { id: entry.turnId, steps: 0, recent: [] };
    await db.runs.put({
      chatId: id,
      turn,
      interrupt: null,
      state: { status: 'waiting' },
      wakes: run?.wakes ?? 0,
      aliveAt: now(),
    });
    // It has to be waiting for its sub-agent's report again.
    if (id === parentId) await wake(store, id);
  }
}

/** Has a run look again at the calls that wait for the user. It never starts a run that rests for another cause. */
export async function wakeIfWaiting(store: Store, chatId: string): Promise<void> {
  const status = (await store.db.runs.get(chatId))?.state.status;
  if (status === 'waiting' || status === 'running') await wake(store, chatId);
}

/** Goes on after a pause or a failure, with a fresh allowance of steps. */
export async function resume(store: Store, chatId: string): Promise<void> {
  const run = await store.db.runs.get(chatId);
  if (run?.state.status === 'running') return;
  await wake(store, chatId, { turn: run?.turn ? { id: run.turn.id, steps: 0, recent: [] } : null });
}

/** Ends the turn at once, whatever it is doing or waiting for. */
export async function stop(store: Store, chatId: string): Promise<void> {
  const run = await store.db.runs.get(chatId);
  if (run && run.state.status !== 'idle') await wake(store, chatId, { interrupt: 'stop' });
}

/** Lets the run rest, unless the user acted after `seen` was read: that act would otherwise go unnoticed. */
export async function rest({ db }: Store, seen: Run, state: RunState): Promise<void> {
  await db.runs.update(seen.chatId, (run) => {
    if (run.wakes === seen.wakes) run.state = state;
  });
}

/** Says in the chat what is going on, for as long as it takes. */
export async function busyWith<T>(
  { db }: Store,
  chatId: string,
  activity: Activity,
  work: () => Promise<T>,
): Promise<T> {
  await db.runs.update(chatId, { activity });
  try {
    return await work();
  } finally {
    await db.runs.update(chatId, { activity: undefined });
  }
}

/** Goes on with the runs that paused for `reason`, now that it is lifted. */
export async function resumePaused(
  store: Store,
  reason: CodeWith<'lift'>,
  wanted: (chatId: string) => Promise<boolean> | boolean = () => true,
): Promise<void> {
  for (const { chatId, state } of await store.db.runs.where('state.status').equals('paused').toArray()) {
    if (state.status === 'paused' && state.reason === reason && (await wanted(chatId)))
      await resume(store, chatId);
  }
}
