import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { postMessage } from '@/core/agent/inbox';
import { resume, resumePaused } from '@/core/agent/runs';
import { saveChat } from '@/core/chat/chats';
import { rootChatId } from '@/core/chat/family';
import { dayOf, spentInChat, spentOnDay } from '@/core/models/spending';
import { chatInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { writeSettings } from '@/core/operations/settings';
import type { Store } from '@/store/store';

async function postCommand(
  store: Store,
  chatId: string,
  command: 'clear' | 'compact',
  text = '',
): Promise<void> {
  if (!(await store.db.chats.get(chatId))?.title)
    throw new DeskhandError('chat_empty', 'This chat has no messages yet.');
  await postMessage(store, { chatId, command, text });
}

const clearContext = defineUserOperation({
  name: 'clear_context',
  description: 'Have the model start afresh in this chat. The history stays on screen.',
  input: chatInput,
  risk: 'record',
  atomic: true,
  run: ({ chat_id: chatId }, context) => postCommand(context, chatId, 'clear'),
});

const compactContext = defineUserOperation({
  name: 'compact_context',
  description: 'Have the model go on from a summary of this chat. The history stays on screen.',
  input: chatInput.extend({ focus: z.string().trim().max(2000).optional() }),
  risk: 'record',
  covers: ['focus'],
  atomic: true,
  run: ({ chat_id: chatId, focus }, context) => postCommand(context, chatId, 'compact', focus),
});

const retryNow = defineUserOperation({
  name: 'retry_now',
  description: 'End the wait before the next attempt to reach the model.',
  input: chatInput,
  risk: 'record',
  atomic: true,
  async run({ chat_id: chatId }, { db }) {
    await db.runs.update(chatId, { retry: undefined });
  },
});

const extendCap = defineUserOperation({
  name: 'extend_cap',
  description: 'Let a run that a spending cap has paused spend that much again.',
  input: chatInput,
  risk: 'record',
  atomic: true,
  async run({ chat_id: chatId }, context) {
    const { db, now } = context;
    const state = (await db.runs.get(chatId))?.state;
    if (state?.status !== 'paused') return;
    if (state.reason === 'day_cap') {
      await writeSettings(
        db,
        { dayCapStart: { day: dayOf(now()), spent: await spentOnDay(db, now()) } },
        now(),
      );
    } else if (state.reason === 'chat_cap') {
      const root = await rootChatId(db, chatId);
      await saveChat(context, root, { capStart: await spentInChat(db, root) });
    } else return;
    await resume(context, chatId);
    // Its parent and its sub-agents share the budget. Other chats are left for the user to start.
    const root = await rootChatId(db, chatId);
    await resumePaused(context, state.reason, async (other) => (await rootChatId(db, other)) === root);
  },
});

export const runOperations = [clearContext, compactContext, retryNow, extendCap] as const;
