import { z } from 'zod';
import { found } from '@/base/errors';
import { clip } from '@/base/text';
import { saveChat } from '@/core/chat/chats';
import { defineOperation, defineUserOperation, type FeatureHooks } from '@/core/operations/operation';
import { taskOfChat } from '@/features/work/contract';
import { atomically } from '@/store/db';
import { withEdit } from '@/store/edits';
import { erase, erasing } from '@/store/erase';
import { definitionInput, laidOut } from './definition';
import { readWorkflowFile } from './file';
import { runOperations } from './run-operations';
import { watchWorkflows } from './watch';

const idInput = z.object({ id: z.string() });

const saveWorkflow = defineOperation({
  name: 'save_workflow',
  description: `Create a workflow, or with an id replace one: a graph of nodes {id, type, …} and edges {from, to, when?}. Types and their outputs:
prompt {prompt, fields?: {name: string|number|boolean|list}} → text, or the fields
agent {prompt} → text, files
review {task: a task's id} → passed, feedback
script {language: bash|python, code, env?} → text, json
operation {name, input, each?: list expression, giving item} → text, value
decision {question, options, multiple?} → choice, choices, comment
deliver {message?}, which asks the user to apply the run's draft → delivered, declined
Texts take {{node.field}} and {{input.name}}, but a script's code does not: use env. "when" is a CEL condition.
With an input task_id, a run works on that task's draft and folder. If the task goes back from review, the last agent and all after it run again, up to maxRounds times.`,
  input: definitionInput.extend({ id: z.string().optional() }),
  risk: 'record',
  needs: ['catalogue'],
  repeatable: true,
  reach: 'extra',
  async run({ id: given, ...shape }, context) {
    const { db, now } = context;
    const id = given ?? context.invocationId;
    const definition = { ...shape, nodes: laidOut(shape.nodes, shape.edges) };
    const { errors, warnings } = (await import('./start')).describeProblems(context, definition);
    await atomically(db, async () => {
      const earlier = given ? found(await db.workflows.get(given), 'workflow') : undefined;
      const edits = await withEdit(context, earlier?.edits);
      await db.workflows.put({ ...definition, id, edits, updatedAt: now() });
      // The user scheduled other steps than these.
      if (context.caller.kind !== 'user') await db.workflowSetups.update(id, { cron: '', dueAt: null });
    });
    return {
      text: `Saved the workflow ${id}.${errors && ` It cannot run yet:\n${errors}`}${warnings && `\nCheck these:\n${warnings}`}`,
      value: { id },
    };
  },
});

const listWorkflows = defineOperation({
  name: 'list_workflows',
  description: "List the user's workflows, or with an id read one whole.",
  input: idInput.partial(),
  risk: 'read',
  repeatable: true,
  reach: 'extra',
  async run({ id }, { db }) {
    if (id) return { text: JSON.stringify(found(await db.workflows.get(id), 'workflow')) };
    const lines = (await db.workflows.toArray()).map(
      (one) => `${one.id} ${one.name} (inputs: ${one.inputs.join(', ') || 'none'})`,
    );
    return { text: lines.join('\n') || 'There are none.' };
  },
});

const importWorkflow = defineUserOperation({
  name: 'import_workflow',
  description: 'Add a workflow from a JSON file. It comes with no folder and no schedule.',
  input: z.object({ file: z.instanceof(Blob) }),
  risk: 'record',
  async run({ file }, context) {
    const parsed = await readWorkflowFile(file);
    return (await context.invokeByName('save_workflow', { ...parsed, id: undefined })).value as {
      id: string;
    };
  },
});

const setUpWorkflow = defineUserOperation({
  name: 'set_up_workflow',
  description: "Set a workflow's folder and schedule on this device.",
  input: idInput.extend({
    folder_id: z.string().nullable(),
    cron: z.string().trim().max(200),
    input: z.record(z.string(), z.string()).default({}),
  }),
  risk: 'record',
  needs: ['catalogue'],
  async run({ id, folder_id: folderId, cron, input }, context) {
    const [{ assertRunnable }, { nextDue }] = await Promise.all([
      import('./start'),
      import('@/features/workflows/schedule'),
    ]);
    const workflow = found(await context.db.workflows.get(id), 'workflow');
    // Its folder and its inputs can still be changed while it has a schedule and a problem.
    const isNew = cron !== (await context.db.workflowSetups.get(id))?.cron;
    if (cron && isNew) assertRunnable(context, workflow, input);
    await context.db.workflowSetups.put({
      workflowId: id,
      folderId,
      cron,
      input,
      dueAt: cron ? nextDue(cron, context.now()) : null,
    });
  },
});

const deleteWorkflow = defineUserOperation({
  name: 'delete_workflow',
  description: 'Delete a workflow with its schedule and its history of runs.',
  input: idInput,
  risk: 'destructive',
  run: ({ id }, context) =>
    erasing(context, async () => {
      const { db, now } = context;
      const { name } = found(await db.workflows.get(id), 'workflow');
      const runIds = await db.workflowRuns.where({ workflowId: id }).primaryKeys();
      await erase(context, { workflows: [id] });
      for (const chatId of runIds) {
        const chat = await db.chats.get(chatId);
        // What was done for a task stays with the task.
        const task = await taskOfChat(db, chatId);
        if (task && chat) await saveChat(context, chatId, { title: chat.title || clip(task.title, 200) });
        if (task || !chat || chat.parentId) continue;
        await db.grants.where({ scope: chatId }).delete();
        // Its draft and its agents' chats stay in the trash until that is emptied.
        await saveChat(context, chatId, { title: name, deletedAt: now() });
      }
    }),
});

export const workflowOperations = [
  saveWorkflow,
  listWorkflows,
  importWorkflow,
  setUpWorkflow,
  deleteWorkflow,
  ...runOperations,
] as const;

export const workflowHooks: FeatureHooks = { watch: watchWorkflows };
