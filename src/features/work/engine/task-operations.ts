import { z } from 'zod';
import { defineOperation } from '@/core/operations/operation';
import { BOARD, MOVES, PRIORITIES, TASK_STATUSES, tasksWhere, type Task } from '@/features/work/contract';
import type { Db } from '@/store/db';
import { isLive, linked } from '@/store/live';
import { describeIdea } from './idea-text';
import {
  idInput,
  linkInput,
  markdownInput,
  mentions,
  pageInput,
  pageOf,
  sections,
  titleInput,
  withChanges,
} from './records';
import { assertMayChangeProject, stageOf } from './task-draft';
import { assertAsSeen, moveTask } from './task-moves';
import { addTask, assertLinks, boardTask, markSeen, orderBefore, taskLine } from './task-store';

export const statusInput = z.enum(TASK_STATUSES);
export const fromInput = statusInput
  .optional()
  .describe('The status that you saw. It fails if the task has moved');

const taskFields = z
  .object({
    title: titleInput,
    description: markdownInput,
    priority: z.enum(PRIORITIES),
    criteria: z.array(z.string().trim().min(1).max(2000)).max(100).describe('Acceptance criteria'),
    project_id: linkInput,
    idea_id: linkInput,
    parent_id: linkInput.describe('The task that it is a subtask of, or empty for none'),
    depends_on: z.array(z.string()).max(100).describe('Ids of tasks that must be finished first'),
  })
  .partial();

function changesOf(input: z.output<typeof taskFields>): Partial<Task> {
  const { project_id: projectId, idea_id: ideaId, parent_id: parentId, depends_on: ids, ...rest } = input;
  return { ...rest, projectId, ideaId, parentId, dependsOn: ids && [...new Set(ids)] };
}

const beforeInput = z.string().optional().describe('Put it before this task. Empty puts it last');

async function orderOf(db: Db, beforeId: string | undefined): Promise<string | undefined> {
  return beforeId === undefined
    ? undefined
    : orderBefore(db, beforeId ? await boardTask(db, beforeId) : undefined);
}

const createTask = defineOperation({
  name: 'create_task',
  description: "Add a task to the user's board. For your own steps use task_manager.",
  input: taskFields.extend({ title: titleInput }),
  risk: 'record',
  repeatable: false,
  reach: 'extra',
  exposed: true,
  atomic: true,
  async run(input, context) {
    const { db, caller } = context;
    const origin = (await linked(db.tasks, input.parent_id)) ?? (await linked(db.ideas, input.idea_id));
    const chat = caller.kind === 'agent' ? await db.chats.get(caller.chatId) : undefined;
    const project = await linked(db.projects, (origin ?? chat)?.projectId);
    const blank = await addTask(context, { title: input.title, projectId: project?.id ?? null });
    const task = withChanges(context, blank, changesOf(input));
    await assertLinks(db, task);
    await db.tasks.put(task);
    await markSeen(context, [task]);
    return { text: `Created ${taskLine(task)}`, value: task };
  },
});

const updateTask = defineOperation({
  name: 'update_task',
  description:
    "Change a task's text, priority, criteria, links or place in the order. For status use advance_task.",
  input: idInput.extend(taskFields.shape).extend({ before_id: beforeInput }),
  risk: 'record',
  repeatable: true,
  reach: 'extra',
  exposed: true,
  atomic: true,
  async run({ id, before_id: beforeId, ...input }, context) {
    const { db } = context;
    const before = await boardTask(db, id);
    const task = withChanges(context, before, { ...changesOf(input), order: await orderOf(db, beforeId) });
    await assertLinks(db, task, before);
    if (task.projectId !== before.projectId) await assertMayChangeProject(context, task);
    await db.tasks.put(task);
    await markSeen(context, [task]);
    return { text: `Updated ${taskLine(task)}`, value: task };
  },
});

const advanceTask = defineOperation({
  name: 'advance_task',
  description:
    'Move a task to another status. The way to finish is todo, in_progress, in_review, done. Going back from review counts a round.',
  input: idInput.extend({
    status: statusInput,
    from: fromInput,
    comment: z.string().trim().max(10_000).optional().describe('Why it goes back from review'),
    before_id: beforeInput,
  }),
  risk: 'record',
  repeatable: false,
  reach: 'extra',
  exposed: true,
  atomic: true,
  async run({ id, status, from, comment, before_id: beforeId }, context) {
    const before = await boardTask(context.db, id);
    await assertAsSeen(context, before, from);
    // A task also moves by itself, as when its draft is applied, and that must not fail the step that would move it.
    if (context.caller.kind !== 'user' && before.status === status && (await stageOf(context, id)))
      return { text: `It is there already: ${taskLine(before)}`, value: before };
    const placed = withChanges(context, before, { order: await orderOf(context.db, beforeId) });
    const task = await moveTask(context, placed, status, comment);
    await markSeen(context, [task]);
    return { text: `Moved ${taskLine(task)}`, value: task };
  },
});

const listTasks = defineOperation({
  name: 'list_tasks',
  description: "List or search the tasks on the user's board, in their order.",
  input: pageInput.extend({ project_id: z.string().optional(), status: statusInput.optional() }),
  risk: 'read',
  repeatable: true,
  reach: 'extra',
  exposed: true,
  async run({ query, offset, project_id: projectId, status }, context) {
    const all = await (projectId
      ? tasksWhere(context.db, 'projectId', projectId)
      : tasksWhere(context.db, 'planId', BOARD));
    const matching = all.filter(
      (task) => task.status === (status ?? task.status) && mentions(query, task.title, task.description),
    );
    const { items, text } = pageOf(matching, offset, taskLine);
    await markSeen(context, items);
    return { text, value: items };
  },
});

const getTask = defineOperation({
  name: 'get_task',
  description: 'Read a task with its criteria, subtasks, dependencies and idea.',
  input: idInput,
  risk: 'read',
  repeatable: true,
  reach: 'extra',
  exposed: true,
  async run({ id }, context) {
    const { db } = context;
    const task = await boardTask(db, id);
    const subtasks = await tasksWhere(db, 'parentId', id);
    const dependencies = (await db.tasks.bulkGet(task.dependsOn)).filter(isLive);
    const project = await linked(db.projects, task.projectId);
    const idea = await linked(db.ideas, task.ideaId);
    await markSeen(context, [task, ...subtasks, ...dependencies]);
    const details = sections({
      Description: task.description,
      'Acceptance criteria': task.criteria,
      Project: project && `${project.id} ${project.name}`,
      'Subtask of': (await linked(db.tasks, task.parentId))?.id,
      Subtasks: subtasks.map(taskLine),
      'Depends on': dependencies.map(taskLine),
      'Sent back': task.rounds.map(({ comment }) => comment || 'With no comment.'),
      Chat: task.chatId,
      Idea: idea && `${idea.id} ${await describeIdea(db, idea)}`,
    });
    return {
      text: `${taskLine(task)}\nIt can go to: ${MOVES[task.status].join(', ')}\n\n${details}`.trim(),
      value: task,
    };
  },
});

export const taskOperations = [createTask, updateTask, advanceTask, listTasks, getTask] as const;
