import { DeskhandError, toFailure, type Failure } from '@/base/errors';
import type { JsonSchema } from '@/features/tools/contract';
import type { Definition, NodeOf, WorkflowNode } from './contract';
import { expressionsIn, hasOpenBraces, notACondition } from './expressions';
import { ancestorsOf } from './graph';
import { inputFaults } from './operation-input';
import { outputsOf, UNKNOWN, type Shape } from './outputs';
import { itemOf, shapeOf } from './shapes';

export interface Problem {
  /** The node at fault, or that the faulty edge leads to. */
  node?: string;
  failure: Failure;
  /** It is hardly what was meant, but the workflow can run with it. */
  isWarning: boolean;
}

export const MAX_ITEMS = 200;

export function badEach(expression: string): DeskhandError {
  const message = `${expression} must give a list of at most ${MAX_ITEMS} items.`;
  return new DeskhandError('bad_each', message, { expression, limit: MAX_ITEMS });
}

/** Their text is a program, so no output may become part of it. */
const RUN_CODE = ['run_command', 'run_python'];
/** A workflow that ran or rewrote workflows could multiply itself. */
const NOT_FOR_NODES = ['run_workflow', 'save_workflow', 'use_tool'];

export function mayBeNode(name: string): boolean {
  return !NOT_FOR_NODES.includes(name) && !RUN_CODE.includes(name);
}

/** The parts of a node in which braces stand for values. */
function templatesOf(node: WorkflowNode): unknown {
  switch (node.type) {
    case 'script':
      return node.env;
    case 'operation':
      return node.input;
    case 'decision':
      return node.question;
    case 'review':
      return node.task;
    case 'deliver':
      return node.message;
    default:
      return node.prompt;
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

/** The names that an expression may use after these nodes have ended. */
function namesAfter({ nodes, inputs }: Definition, ids: Set<string>): Record<string, Shape> {
  const earlier = nodes.filter(({ id }) => ids.has(id));
  return {
    ...Object.fromEntries(earlier.map((node) => [node.id, { kind: 'record', fields: outputsOf(node) }])),
    input: { kind: 'record', fields: Object.fromEntries(inputs.map((name) => [name, { kind: 'string' }])) },
  };
}

/**
 * Everything that would stop a run, found without starting one. `schemaOf` gives the input that an operation takes,
 * and nothing for a name that is no tool.
 */
export function problemsIn(
  definition: Definition,
  schemaOf: (name: string) => JsonSchema | undefined,
): Problem[] {
  const { nodes, edges } = definition;
  const problems = new Map<string, Problem>();
  function report(node: string | undefined, error: unknown, isWarning = false): void {
    const failure = toFailure(error);
    problems.set(`${node} ${failure.message}`, { node, failure, isWarning });
  }
  function check(node: string, expression: string, names: Record<string, Shape>): Shape {
    try {
      return shapeOf(expression, names, (warning) => report(node, warning, true));
    } catch (error) {
      report(node, error);
      return UNKNOWN;
    }
  }

  function checkOperation(node: NodeOf<'operation'>, earlier: Record<string, Shape>): Record<string, Shape> {
    const { id, name, each, input } = node;
    const list = each.trim() ? check(id, each, earlier) : undefined;
    const names = list ? { ...earlier, item: itemOf(list) } : earlier;
    if (list && list.kind !== 'list' && list.kind !== 'unknown') report(id, badEach(each));
    const schema = mayBeNode(name) ? schemaOf(name) : undefined;
    if (schema) {
      const { refused, ignored } = inputFaults(input, schema, (expression) => check(id, expression, names));
      for (const error of refused) report(id, error);
      for (const error of ignored) report(id, error, true);
    } else if (name) {
      const message = `"${name}" is no operation that a node can run. For code, use a script node.`;
      report(id, new DeskhandError('bad_operation', message, { name }));
    }
    return names;
  }

  if (nodes.length === 0) report(undefined, new DeskhandError('no_nodes', 'The workflow has no nodes.'));
  for (const { from, to, when } of edges) {
    if (![from, to].every((end) => nodes.some(({ id }) => id === end))) {
      const message = `The edge ${from} → ${to} names a node that does not exist.`;
      report(undefined, new DeskhandError('dangling_edge', message, { from, to }));
    } else if (when.trim()) {
      const { kind } = check(to, when, namesAfter(definition, ancestorsOf(definition, from).add(from)));
      if (kind !== 'boolean' && kind !== 'unknown') report(to, notACondition(when));
    }
  }
  for (const node of nodes) {
    const { id } = node;
    const ancestors = ancestorsOf(definition, id);
    if (ancestors.has(id)) report(id, new DeskhandError('in_cycle', 'It is part of a cycle.'));
    if (!isComplete(node)) report(id, new DeskhandError('node_incomplete', 'Not all of it is filled in.'));
    const earlier = namesAfter(definition, ancestors);
    const names = node.type === 'operation' ? checkOperation(node, earlier) : earlier;
    for (const expression of expressionsIn(templatesOf(node))) check(id, expression, names);
    if (hasOpenBraces(templatesOf(node)))
      report(id, new DeskhandError('open_braces', 'Two opening braces have no closing pair.'), true);
    const [first = ''] = node.type === 'script' ? expressionsIn(node.code) : [];
    if (Object.hasOwn(names, /^\s*(\w+)\./.exec(first)?.[1] ?? ''))
      report(id, new DeskhandError('braces_in_code', 'Braces in code are not filled in. Use env.'), true);
  }
  return [...problems.values()];
}
