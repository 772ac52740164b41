import { z } from 'zod';
import { DeskhandError, found } from '@/base/errors';
import { rootChatId } from '@/core/chat/family';
import { describeEffects } from '@/core/operations/effects';
import { fileChangeInput } from '@/core/operations/inputs';
import { defineOperation, defineUserOperation, type Context } from '@/core/operations/operation';
import { taskById } from '@/features/work/contract';
import { isUnderWay, type NodeState, type Question, type WorkflowRun } from '@/features/workflows/contract';
import { atomically } from '@/store/db';
import { takeTask } from './run-chat';
import { changeRun, costOf, decisionOutput, endRun, setNode } from './run-state';

const runInput = z.object({ run_id: z.string() });
/** `token` names the attempt that asked, so an answer cannot land on a later question. */
const answerInput = runInput.extend({ node: z.string(), token: z.string() });

type Answer = z.output<typeof answerInput>;

const runWorkflow = defineOperation({
  name: 'run_workflow',
  description: 'Start a workflow. It goes on by itself, and get_workflow_run tells how far it is.',
  input: z.object({ id: z.string(), input: z.record(z.string(), z.string().max(100_000)).default({}) }),
  risk: 'external',
  needs: ['catalogue'],
  repeatable: false,
  reach: 'extra',
  async run({ id, input }, context) {
    const { startRun } = await import('./start');
    const runId = await atomically(context.db, () =>
      startRun(context, id, input, context.caller.kind === 'user' ? 'user' : 'agent'),
    );
    return { text: `Started the run ${runId}.`, value: { id: runId } };
  },
});

/** What a node that did not finish had done by then. */
function aftermathOf({ status, started, effects }: NodeState): string {
  if (status !== 'failed' && status !== 'cancelled') return '';
  return started ? '\nOutcome unknown: it had begun, and may have had its effect.' : describeEffects(effects);
}

const getWorkflowRun = defineOperation({
  name: 'get_workflow_run',
  description: "Read a workflow run's status, and each node's output.",
  input: runInput,
  risk: 'read',
  repeatable: true,
  reach: 'extra',
  async run({ run_id: id }, { db }) {
    const { status, failure, nodes } = found(await db.workflowRuns.get(id), 'run');
    const lines = Object.entries(nodes).map(
      ([node, state]) =>
        `${node}: ${state.status} ${state.failure?.message ?? JSON.stringify(state.output) ?? ''}${aftermathOf(state)}`,
    );
    return { text: [`${status} ${failure?.message ?? ''}`, ...lines].join('\n') };
  },
});

const cancelRun = defineUserOperation({
  name: 'cancel_workflow_run',
  description: 'Cancel a workflow run. Finished nodes stay finished.',
  input: runInput,
  risk: 'record',
  atomic: true,
  async run({ run_id: id }, context) {
    await changeRun(
      context,
      id,
      (run) => (isUnderWay(run) || run.status === 'interrupted') && endRun(context, run),
    );
  },
});

const resumeRun = defineUserOperation({
  name: 'resume_workflow_run',
  description:
    'Go on with a run that failed, was cancelled or was interrupted. Finished nodes do not run again.',
  input: runInput,
  risk: 'record',
  atomic: true,
  async run({ run_id: id }, context) {
    const { db, now } = context;
    if (await db.drivenRuns.get(id)) return;
    found(await db.chats.get(id), 'run');
    const task = await taskById(db, (await db.workflowRuns.get(id))?.taskId ?? '');
    if (task) await takeTask(context, task, id, null);
    await db.drivenRuns.put({ runId: id, aliveAt: now() });
    await changeRun(context, id, async (run) => {
      for (const [node, { status, items, chatId, rework }] of Object.entries(run.nodes)) {
        if (status === 'failed' || status === 'cancelled')
          setNode(run, node, { status: 'pending', failures: 0, items, chatId, rework }, now());
      }
      Object.assign(run, {
        status: 'running',
        failure: undefined,
        activeMs: 0,
        // The rework that the limit held back is the first of the new allowance.
        rounds: run.failure?.code === 'run_round_limit' ? 1 : 0,
        costStart: await costOf(context, id),
      });
    });
  },
});

function asking(run: WorkflowRun, { node, token }: Answer, kind: Question['kind']): NodeState {
  const state = run.nodes[node];
  if (state?.token === token && state.question?.kind === kind) return state;
  throw new DeskhandError('node_over', 'This node has ended meanwhile.');
}

/** Stores an answer. It is also a sign of life, since a run can wait for days. */
async function answer(
  context: Context,
  input: Answer,
  kind: Question['kind'],
  changesOf: (run: WorkflowRun) => Partial<NodeState>,
): Promise<void> {
  await changeRun(context, input.run_id, async (run) => {
    const state = { ...asking(run, input, kind), ...changesOf(run), question: undefined };
    setNode(run, input.node, state, context.now());
    if (state.status === 'failed') run.failure ??= state.failure;
    run.status = 'running';
    await context.db.drivenRuns.put({ runId: run.id, aliveAt: context.now() });
  });
}

const decideNode = defineUserOperation({
  name: 'decide_node',
  description: "Answer a workflow's decision.",
  input: answerInput.extend({
    choices: z.array(z.string()),
    comment: z.string().trim().max(10_000).default(''),
  }),
  risk: 'record',
  atomic: true,
  run: ({ choices, comment, ...input }, context) =>
    answer(context, input, 'decision', ({ definition }) => {
      const node = definition.nodes.find(({ id }) => id === input.node);
      const isValid =
        node?.type === 'decision' &&
        (node.multiple || choices.length === 1) &&
        choices.every((choice) => node.options.includes(choice));
      if (!isValid) throw new DeskhandError('bad_choice', 'That is not one of the options.');
      return { status: 'done', output: decisionOutput(choices, comment) };
    }),
});

const approveNode = defineUserOperation({
  name: 'approve_node',
  description: 'Approve or reject the operation that a workflow wants to run.',
  input: answerInput.extend({ approve: z.boolean() }),
  risk: 'record',
  atomic: true,
  run: ({ approve, ...input }, context) =>
    answer(context, input, 'approval', (run) => {
      if (!approve)
        return { status: 'failed', failure: { code: 'node_rejected', message: 'The user rejected it.' } };
      const { question, granted = [] } = asking(run, input, 'approval');
      const asks = question?.kind === 'approval' && question.asks;
      return {
        status: 'running',
        ...(asks ? { granted: [...granted, JSON.stringify(asks)] } : { approved: true }),
      };
    }),
});

const deliverRun = defineUserOperation({
  name: 'deliver_run',
  description:
    "Deliver a run's draft as it was shown, to the folder, to a new branch or as a pull request, or decline to.",
  input: answerInput.extend({
    to: z.enum(['folder', 'branch', 'pull_request', 'nowhere']),
    files: z.array(fileChangeInput),
    commit: z
      .object({ branch: z.string(), message: z.string(), fingerprint: z.string() })
      .optional()
      .describe('For a branch. plan_commit gives the fingerprint'),
    pull_request: z
      .object({
        title: z.string(),
        body: z.string(),
        branch: z.string(),
        base: z.string(),
        fingerprint: z.string(),
      })
      .optional()
      .describe('plan_pull_request gives the fingerprint'),
  }),
  risk: 'edit',
  run: ({ to, files, commit, pull_request: proposal, ...input }, context) =>
    context.withLock(`delivery:${input.run_id}`, async () => {
      const run = found(await context.db.workflowRuns.get(input.run_id), 'run');
      asking(run, input, 'delivery');
      // Each refuses unless the draft is what was shown, and checks its files against the disk.
      const shown = { chat_id: await rootChatId(context.db, run.id), files };
      let branch = '';
      if (to === 'folder') await context.invoke('apply_draft', shown);
      if (to === 'branch') {
        const { message, fingerprint, ...named } = found(commit, 'commit');
        branch = named.branch;
        await context.invoke('git_commit', { new_branch: branch, message, fingerprint });
        await context.invoke('discard_draft', shown);
      }
      if (to === 'pull_request') {
        branch = found(proposal, 'commit').branch;
        await context.invoke('open_pull_request', found(proposal, 'commit'));
        await context.invoke('discard_draft', shown);
      }
      const output = { delivered: to !== 'nowhere', declined: to === 'nowhere', branch };
      await answer(context, input, 'delivery', () => ({ status: 'done', output }));
    }),
});

export const runOperations = [
  runWorkflow,
  getWorkflowRun,
  cancelRun,
  resumeRun,
  decideNode,
  approveNode,
  deliverRun,
] as const;
