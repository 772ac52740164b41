import { liveQuery } from 'dexie';
import { retryOf, type ErrorCode } from '@/base/error-codes';
import { DeskhandError, hasCode, toFailure, type Failure } from '@/base/errors';
import { stop } from '@/core/agent/runs';
import { forbidsRerun } from '@/core/operations/effects';
import type { Runtime } from '@/core/operations/operation';
import { isUnderWay, type WorkflowNode, type WorkflowRun } from '@/features/workflows/contract';
import { EXPRESSION_FAULTS } from '@/features/workflows/expressions';
import { advance } from './advance';
import { openAttempt, type Attempt } from './attempt';
import { runAgent, runPrompt, runReview } from './model-nodes';
import { runOperation, runScript } from './operation-nodes';
import { changeRun, setNode } from './run-state';
import { runDecision, runDeliver } from './user-nodes';

const TICK_MS = 1000;
const AUTO_RESUME_MS = 60_000;
/** A node's own failures that trying again cannot help. */
const FINAL: ErrorCode[] = [...EXPRESSION_FAULTS, 'nobody_decided', 'agent_stopped'];

function runNode(node: WorkflowNode, attempt: Attempt): Promise<void> {
  switch (node.type) {
    case 'prompt':
      return runPrompt(node, attempt);
    case 'agent':
      return runAgent(node, attempt);
    case 'review':
      return runReview(node, attempt);
    case 'script':
      return runScript(node, attempt);
    case 'operation':
      return runOperation(node, attempt);
    case 'decision':
      return runDecision(node, attempt);
    case 'deliver':
      return runDeliver(node, attempt);
  }
}

/** Puts a node back in line if it has tries left, and otherwise fails it and the run. Call it within `changeRun`. */
async function failNode(
  runtime: Runtime,
  run: WorkflowRun,
  node: WorkflowNode,
  failure: Failure,
): Promise<void> {
  const state = run.nodes[node.id];
  if (!state) return;
  const failures = state.failures + 1;
  const { items, chatId, rework, input, approved, started, effects } = state;
  const timedOut = failure.code === 'node_timeout';
  if (chatId && timedOut) await stop(runtime, chatId);
  // A call that was cut off may have had its effect outside.
  const cutOff = timedOut && started;
  setNode(
    run,
    node.id,
    { status: 'failed', failures, failure, items, chatId, rework, input, effects, started: cutOff },
    runtime.now(),
  );
  const isFinal =
    retryOf(failure.code) === 'never' || FINAL.includes(failure.code) || cutOff || forbidsRerun(effects);
  // The node is not at fault, and another try in this tab would end the same way.
  if (failure.code === 'part_missing') run.status = 'interrupted';
  else if (failures > node.retries || isFinal) run.failure ??= failure;
  else
    setNode(
      run,
      node.id,
      { status: 'pending', failures, failure, items, chatId, rework, approved },
      runtime.now(),
    );
}

/** Counts running time by ticks, so that neither waiting for the user nor a closed tab counts. */
async function countTime(runtime: Runtime, run: WorkflowRun): Promise<void> {
  for (const node of run.definition.nodes) {
    const state = run.nodes[node.id];
    if (state?.status !== 'running') continue;
    state.activeMs = (state.activeMs ?? 0) + TICK_MS;
    const seconds = node.timeoutSeconds;
    if (seconds === 0 || state.activeMs <= seconds * 1000) continue;
    await failNode(
      runtime,
      run,
      node,
      toFailure(new DeskhandError('node_timeout', `It took more than ${seconds} s.`, { seconds })),
    );
  }
  run.activeMs += TICK_MS;
  await runtime.db.drivenRuns.update(run.id, { aliveAt: runtime.now() });
}

/** Drives a run until it ends. The caller holds its lock. Starting, resuming and recovering are all this. */
export async function driveRun(runtime: Runtime, runId: string): Promise<void> {
  const { db, now } = runtime;
  const driven = await db.drivenRuns.get(runId);
  if (!driven) return;
  // As with a chat: going on by itself would spend the user's money long after they left.
  await changeRun(
    runtime,
    runId,
    (run) =>
      run.status === 'running' && now() - driven.aliveAt > AUTO_RESUME_MS && (run.status = 'interrupted'),
  );

  const attempts = new Map<string | undefined, { stop: AbortController; ended: Promise<void> }>();
  const faults: unknown[] = [];
  let wake = (): void => {};
  let ticks = 0;
  const watch = liveQuery(() => db.workflowRuns.get(runId)).subscribe({
    next: () => wake(),
    error: (error) => faults.push(error),
  });
  const timer = setInterval(() => (ticks++, wake()), TICK_MS);

  async function tryNode(run: WorkflowRun, node: WorkflowNode, signal: AbortSignal): Promise<void> {
    const token = run.nodes[node.id]?.token;
    try {
      await runNode(node, openAttempt(runtime, run, node.id, signal));
    } catch (error) {
      if (signal.aborted || hasCode(error, 'node_over')) return;
      await changeRun(runtime, runId, async (latest) => {
        const state = latest.nodes[node.id];
        if (state && state.token === token && isUnderWay(state))
          await failNode(runtime, latest, node, toFailure(error));
      });
    }
  }

  try {
    while (faults.length === 0) {
      const woken = new Promise<void>((resolve) => (wake = resolve));
      const ticked = ticks > 0;
      ticks = 0;
      const run = await changeRun(runtime, runId, async (latest) => {
        if (ticked && latest.status === 'running') await countTime(runtime, latest);
        if (isUnderWay(latest)) await advance(runtime, latest);
      });
      if (!isUnderWay(run)) return;
      const live = run.definition.nodes.filter(({ id }) => isUnderWay(run.nodes[id] ?? { status: '' }));
      const tokens = live.map(({ id }) => run.nodes[id]?.token);
      for (const [token, attempt] of attempts) if (!tokens.includes(token)) attempt.stop.abort();
      for (const [index, node] of live.entries()) {
        if (attempts.has(tokens[index])) continue;
        const controller = new AbortController();
        const ended = tryNode(run, node, controller.signal)
          .catch((error: unknown) => void faults.push(error))
          .finally(() => wake());
        attempts.set(tokens[index], { stop: controller, ended });
      }
      await woken;
    }
    throw faults[0];
  } finally {
    clearInterval(timer);
    watch.unsubscribe();
    for (const attempt of attempts.values()) attempt.stop.abort();
    await Promise.all([...attempts.values()].map(({ ended }) => ended));
  }
}
