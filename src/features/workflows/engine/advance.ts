import { DeskhandError, toFailure } from '@/base/errors';
import { isUnderWay, type WorkflowRun } from '@/features/workflows/contract';
import { EXPRESSION_FAULTS, holds, type Scope } from '@/features/workflows/expressions';
import type { Store } from '@/store/store';
import { goBack } from './rework';
import { costOf, endRun, setNode } from './run-state';

const MAX_AT_ONCE = 4;

/** What expressions see. A skipped node is null. */
export function scopeOf({ nodes, input }: WorkflowRun): Scope {
  return {
    ...Object.fromEntries(Object.entries(nodes).map(([id, { output }]) => [id, output ?? null])),
    input,
  };
}

/** Starts or skips each node whose predecessors have all ended. A condition that cannot be evaluated throws. */
function startReadyNodes({ now, newId }: Store, run: WorkflowRun): void {
  const { nodes, edges } = run.definition;
  const statusOf = (id: string): string | undefined => run.nodes[id]?.status;
  for (let skipped = true; skipped;) {
    skipped = false;
    for (const { id, join, type } of nodes) {
      const state = run.nodes[id];
      const incoming = edges.filter(({ to }) => to === id);
      if (
        state?.status !== 'pending' ||
        incoming.some(({ from }) => statusOf(from) !== 'done' && statusOf(from) !== 'skipped')
      )
        continue;
      const taken = incoming.filter(
        ({ from, when }) => statusOf(from) === 'done' && (!when.trim() || holds(when, scopeOf(run))),
      );
      run.taken = [...new Set([...run.taken, ...taken.map((edge) => edges.indexOf(edge))])];
      if (incoming.length > 0 && taken.length < (join === 'all' ? incoming.length : 1)) {
        setNode(run, id, { ...state, status: 'skipped' }, now());
        skipped = true;
      } else if (nodes.filter((other) => statusOf(other.id) === 'running').length < MAX_AT_ONCE) {
        setNode(run, id, { ...state, status: 'running', token: newId() }, now());
        if (type === 'agent') run.sentBack = undefined;
      }
    }
  }
}

async function assertWithinLimits(
  store: Store,
  { id, definition, activeMs, costStart }: WorkflowRun,
): Promise<void> {
  const { maxMinutes: minutes, maxDollars: dollars } = definition;
  if (minutes > 0 && activeMs > minutes * 60_000) {
    throw new DeskhandError('run_time_limit', `The run reached its limit of ${minutes} minutes.`, {
      minutes,
    });
  }
  if (dollars > 0 && (await costOf(store, id)) - costStart >= dollars) {
    throw new DeskhandError('run_cost_limit', `The run reached its limit of $${dollars}.`, { dollars });
  }
}

/** Works out what a run does next, from its row alone. Call it within `changeRun`. */
export async function advance(store: Store, run: WorkflowRun): Promise<void> {
  const has = (status: string): boolean => Object.values(run.nodes).some((node) => node.status === status);
  try {
    if (has('pending') || has('running')) await assertWithinLimits(store, run);
    if (!run.failure) startReadyNodes(store, run);
  } catch (error) {
    const failure = toFailure(error);
    if (!EXPRESSION_FAULTS.includes(failure.code)) return endRun(store, run, failure);
    run.failure = failure;
  }
  // After a failure nothing new starts, but work that is running may finish: a resumed run need not repeat it.
  if (has('running')) run.status = 'running';
  else if (run.failure) await endRun(store, run, run.failure);
  else if (run.sentBack !== undefined && !has('waiting')) {
    await goBack(store, run, run.sentBack);
    if (isUnderWay(run)) await advance(store, run);
  } else run.status = has('waiting') ? 'waiting' : 'done';
}
