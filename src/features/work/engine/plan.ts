import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { postNote } from '@/core/agent/inbox';
import { defineOperation, type Context } from '@/core/operations/operation';
import { tasksWhere, type Task, type TaskStatus } from '@/features/work/contract';
import { outline } from '@/features/work/links';
import { titleInput, withChanges } from './records';
import { putStatus, routeBetween } from './task-moves';
import { statusInput } from './task-operations';
import { addTask, orderBefore } from './task-store';
import { trashTask } from './trash-operations';

const MAX_STEPS = 200;
const USER_EDIT = 'The user edited your plan. It is now:';

const planInput = z.object({
  action: z.enum(['set', 'create', 'update', 'list', 'get', 'complete', 'delete']),
  id: z.string().optional(),
  title: titleInput.optional(),
  parent_id: z.string().optional(),
  status: statusInput.optional(),
  steps: z
    .array(z.object({ title: titleInput, status: statusInput.optional() }))
    .max(MAX_STEPS)
    .optional(),
});

function lineOf({ id, status, title }: Task): string {
  return `${id} [${status}] ${title}`;
}

function planFull(): DeskhandError {
  return new DeskhandError('plan_full', `A plan has at most ${MAX_STEPS} steps.`, { limit: MAX_STEPS });
}

function render(plan: Task[], { withIds = true } = {}): string {
  const lines = outline(plan).map(
    ({ task, depth }) => '  '.repeat(depth) + (withIds ? lineOf(task) : `[${task.status}] ${task.title}`),
  );
  return lines.join('\n') || 'The plan is empty.';
}

/** Only this plan is searched, so another chat's step is as absent as one that never was. */
function stepOf(plan: Task[], id: string | undefined): Task {
  // Small models name a step more reliably than they copy its id.
  const step = plan.find((task) => task.id === id) ?? plan.find((task) => task.title === id);
  if (step) return step;
  throw new DeskhandError('no_such_step', `Give the id of a step of this chat's plan:\n${render(plan)}`);
}

/** Nobody reviews a step, so it takes the legal moves to its status in one go. */
async function walk(context: Context, step: Task, status: TaskStatus = step.status): Promise<Task> {
  let current = step;
  for (const next of routeBetween(step.status, status)) current = await putStatus(context, current, next);
  return current;
}

/**
 * Makes the plan these steps, in this order. One that is there already, by title or id, keeps its id, its substeps
 * and, unless another is given, its status. The others go to the trash.
 */
async function setPlan(
  context: Context,
  planId: string,
  steps: z.output<typeof planInput>['steps'],
): Promise<string> {
  const { db } = context;
  if (!steps) throw new DeskhandError('step_needs_title', 'set needs `steps`, each with a title.');
  const unnamed = new Set(await tasksWhere(db, 'planId', planId));
  const kept = steps.map(({ title }) => {
    const step = [...unnamed].find((task) => task.title === title || task.id === title);
    if (step) unnamed.delete(step);
    return step;
  });
  const hasLostParent = ({ parentId }: Task): boolean => [...unnamed].some(({ id }) => id === parentId);
  for (const [index, { title, status }] of steps.entries()) {
    const old = kept[index];
    const step = old
      ? withChanges(context, old, {
          order: await orderBefore(db),
          ...(hasLostParent(old) && { parentId: null }),
        })
      : await addTask(context, { title, planId });
    await db.tasks.put(step);
    await walk(context, step, status);
  }
  for (const step of unnamed) if (!step.parentId) await trashTask(context, step);
  const plan = await tasksWhere(db, 'planId', planId);
  if (plan.length > MAX_STEPS) throw planFull();
  return render(plan, { withIds: false });
}

async function edit(context: Context, planId: string, input: z.output<typeof planInput>): Promise<string> {
  const { action, id, title, parent_id: wantedParent, status } = input;
  const plan = await tasksWhere(context.db, 'planId', planId);
  const parentId = wantedParent ? stepOf(plan, wantedParent).id : undefined;
  if (action === 'create') {
    if (!title) throw new DeskhandError('step_needs_title', 'A new step needs a title.');
    if (plan.length >= MAX_STEPS) throw planFull();
    const step = await addTask(context, { title, planId, parentId: parentId ?? null });
    return `Created ${lineOf(await walk(context, step, status))}`;
  }
  const step = stepOf(plan, id ?? title);
  if (action === 'delete') {
    await trashTask(context, step);
    return `Deleted ${lineOf(step)}`;
  }
  for (let above = parentId; above; above = plan.find((task) => task.id === above)?.parentId ?? undefined) {
    if (above === step.id) throw new DeskhandError('task_cycle', 'A step cannot be put under itself.');
  }
  const changed = withChanges(context, step, { title, parentId });
  await context.db.tasks.put(changed);
  return `Updated ${lineOf(await walk(context, changed, action === 'complete' ? 'done' : status))}`;
}

/** One note stands for all the edits that the model has not heard of yet. */
async function tellModel(context: Context, chatId: string): Promise<void> {
  const { db } = context;
  await db.inbox
    .where({ chatId, kind: 'note' })
    .filter(({ text }) => text.startsWith(USER_EDIT))
    .delete();
  await postNote(context, chatId, `${USER_EDIT}\n${render(await tasksWhere(db, 'planId', chatId))}`);
}

export const taskManager = defineOperation({
  name: 'task_manager',
  description: "This chat's plan, which the user sees. set gives all its steps at once, also to update them.",
  input: planInput,
  risk: 'record',
  repeatable: false,
  reach: 'core',
  atomic: true,
  async run(input, context) {
    const { db, caller } = context;
    const { chatId } = caller;
    if (!chatId) throw new DeskhandError('needs_chat', 'This works only within a chat.');
    if (input.action === 'list' || input.action === 'get') {
      const plan = await tasksWhere(db, 'planId', chatId);
      if (input.action === 'list') return { text: render(plan) };
      const step = stepOf(plan, input.id ?? input.title);
      return { text: render([step, ...plan.filter(({ parentId }) => parentId === step.id)]) };
    }
    const isWhole = input.action === 'set';
    if (!isWhole && input.steps?.length)
      throw new DeskhandError('step_needs_title', '`steps` goes with the action set, and is the whole plan.');
    const text = await (isWhole ? setPlan(context, chatId, input.steps) : edit(context, chatId, input));
    if (caller.kind === 'user') await tellModel(context, chatId);
    return { text };
  },
});
