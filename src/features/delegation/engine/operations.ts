import { liveQuery } from 'dexie';
import { z } from 'zod';
import { DeskhandError, found, fromFailure } from '@/base/errors';
import { clip } from '@/base/text';
import { postMessage, postNote } from '@/core/agent/inbox';
import { resume } from '@/core/agent/runs';
import { saveChat } from '@/core/chat/chats';
import type { RunState } from '@/core/chat/records';
import { readPath } from '@/core/chat/transcript';
import { chatOf } from '@/core/operations/caller';
import { defineOperation, type Context } from '@/core/operations/operation';
import { atomically } from '@/store/db';

const TITLE_LENGTH = 80;

const ROLE =
  'You are a sub-agent. Another agent, which shares your draft, sent the next message. Do only that, and do not delegate. Your last message is all that it will see, so report there what you found and changed.';

/** The child has the call's id, so a call that runs again after a reload finds it instead of starting another. */
async function startChild(context: Context, task: string): Promise<void> {
  const { db, caller, invocationId: chatId } = context;
  if (await db.chats.get(chatId)) return;
  const parent = found(await db.chats.get(chatOf(caller)), 'chat');
  if (parent.parentId)
    throw new DeskhandError('nested_delegate', 'A sub-agent cannot delegate. Do the work yourself.');
  // The draft, the grants, the mode and the budget are looked up through `parentId`.
  const title = clip(task.replace(/\s+/g, ' '), TITLE_LENGTH);
  await saveChat(context, chatId, {
    title,
    parentId: parent.id,
    model: parent.model,
    effort: parent.effort,
    projectId: parent.projectId,
  });
  await postNote(context, chatId, ROLE);
  await postMessage(context, { chatId, text: task });
}

function isInterrupted(state: RunState): boolean {
  return state.status === 'paused' && state.reason === 'interrupted';
}

/** Waits, holding nothing, until the child ends or needs waking. It waits through whatever the child asks the user. */
function childRests({ db, signal, invocationId: chatId }: Context): Promise<RunState> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    // One that came from a backup or the mirror has no run.
    const watch = liveQuery(
      async (): Promise<RunState> => (await db.runs.get(chatId))?.state ?? { status: 'idle' },
    ).subscribe({
      next(state) {
        if (state.status !== 'idle' && state.status !== 'failed' && !isInterrupted(state)) return;
        watch.unsubscribe();
        resolve(state);
      },
      error: reject,
    });
    signal.addEventListener('abort', () => {
      watch.unsubscribe();
      reject(signal.reason);
    });
  });
}

const delegate = defineOperation({
  name: 'delegate',
  description:
    'Have a sub-agent do a self-contained task in your draft, and get its report. It sees none of this chat. Calls in one step run at once.',
  input: z.object({ task: z.string().trim().min(1).max(100_000) }),
  risk: 'record',
  repeatable: true,
  parallel: true,
  reach: 'core',
  async run({ task }, context) {
    const { db, invocationId: chatId } = context;
    await atomically(db, () => startChild(context, task));
    let state = await childRests(context);
    // The parent is running, so the user has resumed it, and that goes for its sub-agents too.
    for (; isInterrupted(state); state = await childRests(context))
      await atomically(db, () => resume(context, chatId));
    if (state.status === 'failed') {
      const message = `${state.failure.message} What the sub-agent had changed by then stays.`;
      throw fromFailure({ ...state.failure, message });
    }

    const [last] = await readPath(db, found(await db.chats.get(chatId), 'chat').leafId, 1);
    const answer = last?.entry.kind === 'assistant' ? last.entry : undefined;
    const finished = answer && answer.ending !== 'stopped' && last?.calls.length === 0;
    const notice = finished
      ? ''
      : 'The user stopped the sub-agent before it had finished. What it changed stays.\n';
    return { text: `${notice}${answer?.text ?? ''}`.trim(), card: { kind: 'delegate', chatId } };
  },
});

export const delegationOperations = [delegate] as const;
