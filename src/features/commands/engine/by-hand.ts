import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { clip } from '@/base/text';
import { brief } from '@/core/agent/briefing';
import { appendEntry } from '@/core/agent/entries';
import { wake } from '@/core/agent/runs';
import { saveChat } from '@/core/chat/chats';
import { readSince } from '@/core/chat/transcript';
import { chatInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { atomically } from '@/store/db';

const TITLE_LENGTH = 60;

/** Stored as a call like the model's own, so that the mode, the card, Stop and Undo all hold for it. */
export const runByHand = defineUserOperation({
  name: 'run_by_hand',
  description: 'Run a shell command in a chat, without the model. The model sees it with the next message.',
  input: chatInput.extend({ command: z.string().trim().min(1).max(100_000) }),
  risk: 'sandbox',
  needs: ['everything'],
  async run({ chat_id: chatId, command }, context) {
    const { db, now, newId } = context;
    async function assertIdle(): Promise<void> {
      const run = await db.runs.get(chatId);
      if (run && (run.turn || run.state.status !== 'idle')) {
        throw new DeskhandError(
          'chat_busy',
          'The agent has not finished. Stop it, or wait, and then run the command.',
        );
      }
    }
    await assertIdle();
    // Only the holder of this lock may append.
    await context.withLock(`chat:${chatId}`, async () => {
      await assertIdle();
      const chat = await atomically(db, () => saveChat(context, chatId));
      const turnId = newId();
      await brief(
        context,
        chatId,
        turnId,
        await readSince(db, chat.leafId, ({ kind }) => kind === 'segment'),
      );
      await atomically(db, async () => {
        const text = `!${command}`;
        const model = chat.model ?? context.settings.defaultModel ?? { providerId: '', model: '' };
        const entryId = newId();
        await saveChat(context, chatId, {
          title: chat.title || clip(text, TITLE_LENGTH),
          archived: false,
          activeAt: now(),
        });
        await appendEntry(context, { chatId, turnId, id: turnId }, { kind: 'user', text });
        await appendEntry(
          context,
          { chatId, turnId, id: entryId },
          { kind: 'assistant', text: '', reasoning: '', ending: 'complete', model },
        );
        await db.calls.add({
          id: newId(),
          chatId,
          entryId,
          index: 0,
          wireId: '',
          name: 'run_command',
          arguments: JSON.stringify({ command }),
          cutOff: false,
          byHand: true,
          state: { status: 'pending' },
          updatedAt: now(),
        });
        await wake(context, chatId);
      });
    });
  },
});
