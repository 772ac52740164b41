import { toJson } from '@/store/json';
import type { Definition, Edge, WorkflowNode } from './contract';

/** Of a node, an input, a field of an answer or an environment variable. */
export const NAME = /^[a-z]\w{0,39}$/i;

/** The words that mean something else in an expression, and so cannot name a node. */
export const RESERVED =
  /^(input|item|true|false|null|in|as|if|else|for|while|loop|break|continue|return|let|var|const|function|import|package|namespace|void|int|uint|double|bool|string|bytes|list|map|type|constructor)$/;

function reachedFrom(id: string, edges: Edge[], near: 'from' | 'to', far: 'from' | 'to'): Set<string> {
  const found = new Set(edges.filter((edge) => edge[near] === id).map((edge) => edge[far]));
  // Grows as it is walked.
  for (const next of found) for (const edge of edges) if (edge[near] === next) found.add(edge[far]);
  return found;
}

export function ancestorsOf({ edges }: Pick<Definition, 'edges'>, id: string): Set<string> {
  return reachedFrom(id, edges, 'to', 'from');
}

export function descendantsOf({ edges }: Pick<Definition, 'edges'>, id: string): Set<string> {
  return reachedFrom(id, edges, 'from', 'to');
}

const EDITS = ['write_file', 'patch_file', 'rename_file', 'delete_file'];
const READS = /^(read_file|list_directory|search_files|run_checks|git_\w+)$/;

export function usesDraft(node: WorkflowNode): boolean {
  return node.type === 'operation' ? EDITS.includes(node.name) : !['prompt', 'decision'].includes(node.type);
}

/** Whether a run is sure to need a folder. An agent or a script may do without one. */
export function needsFolder({ nodes }: Pick<Definition, 'nodes'>): boolean {
  return nodes.some((node) =>
    node.type === 'operation'
      ? EDITS.includes(node.name) || READS.test(node.name)
      : node.type === 'review' || node.type === 'deliver',
  );
}

/** The inputs that hold a task's id: `task_id`, and any other that a review names as its task. */
export function taskInputsOf({ inputs, nodes }: Pick<Definition, 'inputs' | 'nodes'>): string[] {
  const reviewed = nodes.map(
    (node) => node.type === 'review' && /^\s*{{\s*input\.(\w+)\s*}}\s*$/.exec(node.task)?.[1],
  );
  return inputs.filter((name) => name === 'task_id' || reviewed.includes(name));
}

/** The task whose draft a run with this input works on. A workflow that only reads or moves a task has none. */
export function taskIdOf(
  definition: Pick<Definition, 'inputs' | 'nodes'>,
  input: Record<string, string>,
): string | undefined {
  const [name] = taskInputsOf(definition);
  return name && definition.nodes.some(usesDraft) ? input[name]?.trim() : undefined;
}

/** All that decides what a run does, however the nodes are laid out and their fields are ordered. */
export function stepsOf({ inputs, nodes, edges, maxMinutes, maxDollars, maxRounds }: Definition): string {
  const steps = nodes.map(({ x: _x, y: _y, ...node }) => node);
  return toJson([inputs, steps, edges, maxMinutes, maxDollars, maxRounds]);
}
