import { DeskhandError, toFailure, type Failure } from '@/base/errors';
import type { Definition, WorkflowNode } from './contract';
import { expressionsIn, referencesOf } from './expressions';

export interface Problem {
  /** The node at fault, or that the faulty edge leads to. */
  node?: string;
  failure: Failure;
}

/** Their text is a program, so no output may become part of it. */
const RUN_CODE = ['run_command', 'run_python'];
/** A workflow that ran or rewrote workflows could multiply itself. */
const NOT_FOR_NODES = ['run_workflow', 'save_workflow', 'use_tool'];

export function mayBeNode(name: string): boolean {
  return !NOT_FOR_NODES.includes(name) && !RUN_CODE.includes(name);
}

function ancestorsOf({ edges }: Definition, id: string): Set<string> {
  const found = new Set(edges.filter(({ to }) => to === id).map(({ from }) => from));
  // Grows as it is walked.
  for (const next of found) for (const { from, to } of edges) if (to === next) found.add(from);
  return found;
}

function expressionsOf(node: WorkflowNode): string[] {
  switch (node.type) {
    case 'script':
      return expressionsIn(node.env);
    case 'operation':
      return [...expressionsIn(node.input), ...(node.each.trim() ? [node.each] : [])];
    case 'decision':
      return expressionsIn(node.question);
    case 'review':
      return expressionsIn(node.task);
    case 'deliver':
      return expressionsIn(node.message);
    default:
      return expressionsIn(node.prompt);
  }
}

function isComplete(node: WorkflowNode): boolean {
  switch (node.type) {
    case 'script':
      return node.code.trim() !== '';
    case 'decision':
      return (
        node.question.trim() !== '' &&
        node.options.length > 0 &&
        ['', ...node.options].includes(node.fallback)
      );
    case 'review':
      return node.task.trim() !== '';
    case 'prompt':
    case 'agent':
      return node.prompt.trim() !== '';
    case 'operation':
      return node.name !== '';
    default:
      return true;
  }
}

/** Everything that would stop a run, found without starting one. `isOperation` knows the catalogue. */
export function problemsIn(definition: Definition, isOperation: (name: string) => boolean): Problem[] {
  const { nodes, edges, inputs } = definition;
  const problems: Problem[] = [];
  const report = (node: string | undefined, error: unknown): void =>
    void problems.push({ node, failure: toFailure(error) });
  const ids = nodes.map(({ id }) => id);

  function checkReferences(node: string, expression: string, known: string[]): void {
    try {
      const name = referencesOf(expression).find((used) => !known.includes(used));
      const input = [...expression.matchAll(/(?<![\w.'"])input\.(\w+)/g)].find(
        ([, field = '']) => !inputs.includes(field),
      )?.[0];
      const wrong = name ?? input;
      if (wrong)
        throw new DeskhandError('bad_reference', `"${wrong}" is no input, and no node that comes earlier.`, {
          name: wrong,
        });
    } catch (error) {
      report(node, error);
    }
  }

  if (nodes.length === 0) report(undefined, new DeskhandError('no_nodes', 'The workflow has no nodes.'));
  for (const { from, to, when } of edges) {
    const missing = [from, to].find((id) => !ids.includes(id));
    if (missing !== undefined) {
      report(
        undefined,
        new DeskhandError('dangling_edge', `The edge ${from} → ${to} names a node that does not exist.`, {
          from,
          to,
        }),
      );
    } else if (when.trim()) checkReferences(to, when, ['input', from, ...ancestorsOf(definition, from)]);
  }
  for (const node of nodes) {
    const { id } = node;
    const earlier = ancestorsOf(definition, id);
    if (earlier.has(id)) report(id, new DeskhandError('in_cycle', 'It is part of a cycle.'));
    if (!isComplete(node)) report(id, new DeskhandError('node_incomplete', 'Not all of it is filled in.'));
    if (node.type === 'operation' && node.name && (!isOperation(node.name) || !mayBeNode(node.name))) {
      const message = `"${node.name}" is no operation that a node can run. For code, use a script node.`;
      report(id, new DeskhandError('bad_operation', message, { name: node.name }));
    }
    const known = ['input', ...earlier, ...(node.type === 'operation' && node.each.trim() ? ['item'] : [])];
    for (const expression of expressionsOf(node)) checkReferences(id, expression, known);
  }
  return problems;
}
