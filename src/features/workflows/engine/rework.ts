import { DeskhandError, toFailure } from '@/base/errors';
import { postMessage } from '@/core/agent/inbox';
import { rootChatId } from '@/core/chat/family';
import type { FeatureHooks } from '@/core/operations/operation';
import { takeLineComments } from '@/features/changes/contract';
import { hasDraft, taskOfChat, type Actor } from '@/features/work/contract';
import { isUnderWay, type WorkflowRun } from '@/features/workflows/contract';
import { descendantsOf } from '@/features/workflows/graph';
import { openRunOfTask } from '@/features/workflows/task-runs';
import type { Db } from '@/store/db';
import type { Store } from '@/store/store';
import { changeRun, endRun, setNode } from './run-state';

function agentsOf(
  { definition, nodes }: WorkflowRun,
  wanted: (state: { status: string }) => boolean,
): string[] {
  return definition.nodes
    .filter(({ id, type }) => type === 'agent' && wanted(nodes[id] ?? { status: '' }))
    .map(({ id }) => id);
}

/** The agents that worked on the draft last. One that only prepared their work is left alone. */
function lastAgents(run: WorkflowRun): string[] {
  const done = agentsOf(run, ({ status }) => status === 'done');
  return done.filter((id) => !done.some((other) => descendantsOf(run.definition, id).has(other)));
}

function reworkMessage({ definition, nodes }: WorkflowRun, comment: string): string {
  const failed = definition.nodes.flatMap(({ id, type }) => {
    const output =
      type === 'review' && (nodes[id]?.output as { passed: boolean; feedback: string } | undefined);
    return output && !output.passed && !comment.includes(output.feedback) ? [output.feedback] : [];
  });
  return [
    '## Sent back from review',
    comment || 'There was no comment. Check your work against the task again.',
    ...(failed.length > 0 ? ['## What the self-review found', ...failed] : []),
    'Your changes are still in the draft. Revise them, and end with a short report.',
  ].join('\n\n');
}

/**
 * Takes a run back to its last agents, who go on in their chats, and has all that follows them run again. Past the
 * limit of rounds the run fails at that point, so that Resume does the rework. Call it within `changeRun`.
 */
export async function goBack(store: Store, run: WorkflowRun, comment: string): Promise<void> {
  const { definition } = run;
  const agents = lastAgents(run);
  const onLines = await takeLineComments(store.db, await rootChatId(store.db, run.id));
  const rework = reworkMessage(run, [...new Set([comment, onLines.trim()])].filter(Boolean).join('\n\n'));
  const again = new Set(agents.flatMap((id) => [id, ...descendantsOf(definition, id)]));
  for (const id of again) {
    const agent = agents.includes(id) && { rework, chatId: run.nodes[id]?.chatId };
    setNode(run, id, { status: 'pending', failures: 0, ...agent }, store.now());
  }
  run.taken = run.taken.filter((index) => !again.has(definition.edges[index]?.from ?? ''));
  Object.assign(run, { status: 'running', sentBack: undefined, rounds: (run.rounds ?? 0) + 1 });
  const rounds = definition.maxRounds;
  if ((run.rounds ?? 0) <= rounds) return;
  const message = `The run has reworked the task ${rounds} times, which is its limit.`;
  await endRun(store, run, toFailure(new DeskhandError('run_round_limit', message, { rounds })));
}

function isOwnNode({ caller }: Actor, run: WorkflowRun): boolean {
  return caller.kind === 'workflow' && caller.chatId === run.id;
}

const chatsOf = (run: WorkflowRun, agents: string[]): string[] =>
  agents.flatMap((id) => run.nodes[id]?.chatId ?? []);

/** Gets a comment to the run's agents, whatever they are doing. It gives false if the run has none that could take it. */
async function takeBack(
  actor: Actor,
  run: WorkflowRun,
  comment: string,
  message = reworkMessage(run, comment),
): Promise<boolean> {
  const working = chatsOf(run, agentsOf(run, isUnderWay));
  if (working.length > 0) {
    for (const chatId of working.filter((id) => id !== actor.caller.chatId))
      await postMessage(actor, { chatId, text: message });
    return true;
  }
  if (lastAgents(run).length === 0) {
    // An agent that is yet to start works on the draft anyway, and gets the comment after its prompt.
    const pending = agentsOf(run, ({ status }) => status === 'pending').flatMap((id) => run.nodes[id] ?? []);
    if (comment)
      for (const state of pending) state.rework = [state.rework, comment].filter(Boolean).join('\n\n');
    return pending.length > 0;
  }
  // The graph may have an agent of its own for this, so the run first goes as far as it can.
  if (isOwnNode(actor, run)) run.sentBack = comment;
  else {
    await actor.db.drivenRuns.update(run.id, { aliveAt: actor.now() });
    await goBack(actor, run, comment);
  }
  return true;
}

/** Whether the chat is that of an agent node under way, or of one of its sub-agents. */
async function isAtWork(db: Db, run: WorkflowRun, chatId: string): Promise<boolean> {
  if (chatsOf(run, agentsOf(run, isUnderWay)).includes(chatId)) return true;
  const parentId = (await db.chats.get(chatId))?.parentId;
  return parentId ? isAtWork(db, run, parentId) : false;
}

/** How a run keeps in step with the task that it works on. */
export const taskHooks: FeatureHooks = {
  // A draft has one agent at a time, so while a run is open, what is written in the task's chats goes to the run.
  async takeTurn(context, chatId, text) {
    const { db } = context;
    const task = await taskOfChat(db, await rootChatId(db, chatId));
    const open = task && (await openRunOfTask(db, task.id));
    if (!open || (await isAtWork(db, open, chatId))) return undefined;
    const refusal = new DeskhandError(
      'run_has_task',
      'A workflow run is working on this task. Only a plain message can go to its agent.',
      { workflow: open.definition.name },
    );
    if (!text) throw refusal;
    const agents = [...agentsOf(open, isUnderWay), ...lastAgents(open)];
    if (task.status === 'in_review') await context.invoke('reject_task', { id: task.id, comment: text });
    else
      await changeRun(context, open.id, async (run) => {
        if (!(await takeBack(context, run, text, text))) throw refusal;
      });
    return chatsOf(open, agents)[0] ?? chatId;
  },

  async taskStage(db, taskId) {
    const run = await openRunOfTask(db, taskId);
    if (!run) return undefined;
    const asksToDeliver = Object.values(run.nodes).some(({ question }) => question?.kind === 'delivery');
    return asksToDeliver && run.sentBack === undefined ? 'delivering' : 'working';
  },

  async taskNews(actor, task, news) {
    const { db } = actor;
    const open = await openRunOfTask(db, task.id);
    if (!open) return false;
    if (news.kind === 'done' && (await hasDraft(db, await rootChatId(db, open.id))))
      throw new DeskhandError('draft_open', "The task's run has changes that the user has yet to decide on.");
    let isReworked = false;
    await changeRun(actor, open.id, async (run) => {
      if (news.kind === 'sent back') isReworked = await takeBack(actor, run, news.comment);
      if (isReworked || isOwnNode(actor, run)) return;
      // A question about a task that is done is moot, but the steps after a delivery still have to run.
      const asks = Object.values(run.nodes).some(({ question }) => question?.kind === 'decision');
      if (news.kind !== 'done' || (asks && !isDelivered(run))) await endRun(actor, run);
    });
    return isReworked;
  },
};

function isDelivered({ definition, nodes }: WorkflowRun): boolean {
  return definition.nodes.some(({ id, type }) => type === 'deliver' && nodes[id]?.status === 'done');
}
