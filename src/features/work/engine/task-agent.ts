import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { clip } from '@/base/text';
import { postMessage } from '@/core/agent/inbox';
import { saveChat } from '@/core/chat/chats';
import { noModel } from '@/core/models/connect';
import { defineOperation, type Context } from '@/core/operations/operation';
import { draftOf } from '@/core/workspace/draft/drafts';
import { takeLineComments } from '@/features/changes/contract';
import { isClosed, tasksWhere, type Task } from '@/features/work/contract';
import type { Db } from '@/store/db';
import { linked } from '@/store/live';
import { describeIdea } from './idea-text';
import { idInput, sections } from './records';
import { assertNobodyWorks, openTaskChat } from './task-draft';
import { assertAsSeen, moveTask, sendBack } from './task-moves';
import { fromInput } from './task-operations';
import { boardTask, markSeen, taskLine } from './task-store';

const MAX_LISTED_FILES = 100;

async function briefFor(db: Db, task: Task): Promise<string> {
  const idea = await linked(db.ideas, task.ideaId);
  const subtasks = await tasksWhere(db, 'parentId', task.id);
  const drafted = task.chatId ? await draftOf(db, task.chatId) : [];
  return sections({
    Task: `${task.title}\n\n${task.description}`.trim(),
    'Acceptance criteria': task.criteria,
    Subtasks: subtasks.filter((subtask) => !isClosed(subtask)).map(({ title }) => title),
    'Part of': (await linked(db.tasks, task.parentId))?.title,
    'The idea behind it': idea && (await describeIdea(db, idea)),
    'Files that your draft has changed so far': drafted.map(({ path }) => path).slice(0, MAX_LISTED_FILES),
    'Comments from earlier reviews': task.rounds.map(({ comment }) => comment).filter(Boolean),
  });
}

/** Has the agent work on a task that is in progress: in the chat that it has, or in a new one. */
async function handOver(context: Context, task: Task, followUp: string): Promise<Task> {
  const { db, now, settings } = context;
  const chat = await openTaskChat(context, task, context.newId());
  const chatId = chat.id;
  const model = chat.model ?? settings.defaultModel;
  if (!model) throw noModel();
  const title = chat.title || clip(task.title, 200);
  await saveChat(context, chatId, { title, model, archived: false, activeAt: now() });
  // A chat in which only another feature has drafted has not been told the task.
  await postMessage(context, { chatId, text: chat.leafId ? followUp : await briefFor(db, task) });
  const started = { ...task, chatId, updatedAt: now() };
  await db.tasks.put(started);
  await markSeen(context, [started]);
  return started;
}

const startTask = defineOperation({
  name: 'start_task',
  description: 'Have an agent do a task, in a chat of its own in review mode. It returns at once.',
  input: idInput.extend({ from: fromInput }),
  // It spends the user's money on a run that nobody may be watching.
  risk: 'external',
  repeatable: false,
  reach: 'extra',
  atomic: true,
  async run({ id, from }, context) {
    const { db } = context;
    const before = await boardTask(db, id);
    await assertAsSeen(context, before, from);
    await assertNobodyWorks(context, before);
    const moved = before.status === 'in_progress' ? before : await moveTask(context, before, 'in_progress');
    const task = await handOver(context, moved, `Go on with this.\n\n${await briefFor(db, moved)}`);
    return { text: `Started ${taskLine(task)}\nChat: ${task.chatId}`, value: task };
  },
});

const rejectTask = defineOperation({
  name: 'reject_task',
  description:
    'Send a task back from review with comments. If an agent did the work, it goes on in the same draft.',
  input: idInput.extend({ comment: z.string().trim().max(10_000) }),
  risk: 'external',
  repeatable: false,
  reach: 'extra',
  atomic: true,
  async run({ id, comment: typed }, context) {
    const { db, caller } = context;
    const before = await boardTask(db, id);
    await assertAsSeen(context, before, 'in_review');
    const onLines = caller.kind === 'agent' ? '' : await takeLineComments(db, before.chatId ?? '');
    // Sent from the task's chat, the comments on lines are the message itself.
    const comment = [...new Set([typed, onLines.trim()])].filter(Boolean).join('\n\n');
    if (!comment) throw new DeskhandError('needs_comment', 'Say what should be different.');
    const { task: moved, isReworked } = await sendBack(context, before, comment);
    const task =
      moved.chatId && !isReworked
        ? await handOver(context, moved, sections({ 'Sent back from review': comment }))
        : moved;
    await markSeen(context, [task]);
    return { text: `Sent back ${taskLine(task)}`, value: task };
  },
});

export const taskAgentOperations = [startTask, rejectTask] as const;
