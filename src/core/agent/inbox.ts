import type { InboxItem } from '@/core/chat/records';
import type { Store } from '@/store/store';
import { takeOverTurn, wake } from './runs';

/** Accepts a message. It waits for a turn that is under way, and ends one that is paused or has failed. */
export async function postMessage(
  store: Store,
  message: Omit<InboxItem, 'id' | 'kind'> & { id?: string },
): Promise<void> {
  await store.db.inbox.add({ id: store.newId(), ...message, kind: 'user' });
  await takeOverTurn(store, message.chatId);
  const run = await store.db.runs.get(message.chatId);
  const underWay = (run?.state.status === 'running' || run?.state.status === 'waiting') && !run.interrupt;
  await wake(store, message.chatId, { interrupt: run?.turn && !underWay ? 'skip' : null });
}

/** Tells the model of something that the user did, at its next step. It starts no run. */
export async function postNote(store: Store, chatId: string, text: string): Promise<void> {
  await store.db.inbox.add({ id: store.newId(), chatId, kind: 'note', text });
}
