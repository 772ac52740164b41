import { liveQuery } from 'dexie';
import { DeskhandError, found } from '@/base/errors';
import type { Runtime } from '@/core/operations/operation';
import { isUnderWay, type NodeState, type WorkflowRun } from '@/features/workflows/contract';
import { toData, type Scope } from '@/features/workflows/expressions';
import { scopeOf } from './advance';
import { changeRun, setNode } from './run-state';

const MAX_OUTPUT_LENGTH = 500_000;

/** One try at one node. It starts from the stored state, so a first start and a reload are the same. */
export interface Attempt {
  runtime: Runtime;
  run: WorkflowRun;
  state: NodeState;
  scope: Scope;
  signal: AbortSignal;
  /** Throws if the node was cancelled meanwhile, which also rolls back a transaction around it. */
  update: (changes: Partial<NodeState>) => Promise<void>;
  finish: (output: unknown) => Promise<void>;
  /** Waits until `query` gives something. */
  until: <T>(query: () => Promise<T | false | undefined>) => Promise<T>;
  stored: () => Promise<NodeState>;
}

export function openAttempt(
  runtime: Runtime,
  run: WorkflowRun,
  nodeId: string,
  signal: AbortSignal,
): Attempt {
  const state = found(run.nodes[nodeId], 'node');

  async function update(changes: Partial<NodeState>): Promise<void> {
    await changeRun(runtime, run.id, (latest) => {
      const own = latest.nodes[nodeId];
      if (!own || own.token !== state.token || !isUnderWay(own))
        throw new DeskhandError('node_over', 'This node has ended meanwhile.');
      setNode(latest, nodeId, { ...own, ...changes }, runtime.now());
    });
  }

  function finish(output: unknown): Promise<void> {
    const data = toData(output);
    if (JSON.stringify(data).length > MAX_OUTPUT_LENGTH) {
      const limit = MAX_OUTPUT_LENGTH;
      throw new DeskhandError('output_too_large', `A node's output can have ${limit} characters.`, { limit });
    }
    return update({
      status: 'done',
      output: data,
      question: undefined,
      failure: undefined,
      items: undefined,
      started: undefined,
    });
  }

  function until<T>(query: () => Promise<T | false | undefined>): Promise<T> {
    signal.throwIfAborted();
    return new Promise<T>((resolve, reject) => {
      const watch = liveQuery(query).subscribe({
        next: (value) => value && (watch.unsubscribe(), resolve(value)),
        error: reject,
      });
      signal.addEventListener('abort', () => (watch.unsubscribe(), reject(signal.reason)));
    });
  }

  const stored = async (): Promise<NodeState> =>
    found((await runtime.db.workflowRuns.get(run.id))?.nodes[nodeId], 'node');
  return { runtime, run, state, scope: scopeOf(run), signal, update, finish, until, stored };
}
