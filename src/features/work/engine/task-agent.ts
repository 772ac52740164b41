import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { clip } from '@/base/text';
import { postMessage } from '@/core/agent/inbox';
import { saveChat } from '@/core/chat/chats';
import { noModel } from '@/core/models/connect';
import { defineOperation, type Context } from '@/core/operations/operation';
import { isClosed, tasksWhere, type Task } from '@/features/work/contract';
import type { Db } from '@/store/db';
import { linked } from '@/store/live';
import { describeIdea } from './idea-text';
import { joinProject } from './project-chats';
import { idInput, sections } from './records';
import { assertAsSeen, moveTask } from './task-moves';
import { fromInput } from './task-operations';
import { boardTask, markSeen, taskLine } from './task-store';

async function briefFor(db: Db, task: Task): Promise<string> {
  const idea = await linked(db.ideas, task.ideaId);
  const subtasks = await tasksWhere(db, 'parentId', task.id);
  return sections({
    Task: `${task.title}\n\n${task.description}`.trim(),
    'Acceptance criteria': task.criteria,
    Subtasks: subtasks.filter((subtask) => !isClosed(subtask)).map(({ title }) => title),
    'Part of': (await linked(db.tasks, task.parentId))?.title,
    'The idea behind it': idea && (await describeIdea(db, idea)),
    'Comments from earlier reviews': task.rounds.map(({ comment }) => comment).filter(Boolean),
  });
}

/** Has the agent work on a task that is in progress: in the chat that it has, or in a new one. */
async function handOver(context: Context, task: Task, followUp: string): Promise<Task> {
  const { db, now, settings } = context;
  const earlier = await linked(db.chats, task.chatId);
  const model = earlier?.model ?? settings.defaultModel;
  if (!model) throw noModel();
  const chatId = earlier?.id ?? context.newId();
  const title = earlier?.title ?? clip(task.title, 200);
  await saveChat(context, chatId, { title, model, mode: 'review', archived: false, activeAt: now() });
  const project = await linked(db.projects, task.projectId);
  if (project && !earlier?.workingFolderId) await joinProject(context, chatId, project);
  await postMessage(context, { chatId, text: earlier ? followUp : await briefFor(db, task) });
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
    const status = (await db.runs.get(before.chatId ?? ''))?.state.status;
    if (status === 'running' || status === 'waiting')
      throw new DeskhandError('task_busy', 'An agent is already working on this task.');
    const moved = before.status === 'in_progress' ? before : await moveTask(context, before, 'in_progress');
    const task = await handOver(context, moved, `Go on with this.\n\n${await briefFor(db, moved)}`);
    return { text: `Started ${taskLine(task)}\nChat: ${task.chatId}`, value: task };
  },
});

const rejectTask = defineOperation({
  name: 'reject_task',
  description:
    'Send a task back from review with comments. If an agent did the work, it goes on in the same draft.',
  input: idInput.extend({ comment: z.string().trim().min(1).max(10_000) }),
  risk: 'external',
  repeatable: false,
  reach: 'extra',
  atomic: true,
  async run({ id, comment }, context) {
    const before = await boardTask(context.db, id);
    await assertAsSeen(context, before, 'in_review');
    const moved = await moveTask(context, before, 'in_progress', comment);
    const task = moved.chatId
      ? await handOver(context, moved, sections({ 'Sent back from review': comment }))
      : moved;
    await markSeen(context, [task]);
    return { text: `Sent back ${taskLine(task)}`, value: task };
  },
});

export const taskAgentOperations = [startTask, rejectTask] as const;
