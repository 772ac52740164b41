import { DeskhandError } from '@/base/errors';
import type { FIELD_TYPES, NodeBody } from './contract';
import { parse, type Term } from './expressions';

/** What is known of a value before a run. */
export type Shape =
  | { kind: 'unknown' }
  /** With `options`, it is always one of those. */
  | { kind: (typeof FIELD_TYPES)[number]; options?: string[] }
  | { kind: 'record'; fields: Record<string, Shape> };

export const UNKNOWN: Shape = { kind: 'unknown' };
const STRING: Shape = { kind: 'string' };
const BOOLEAN: Shape = { kind: 'boolean' };
const LIST: Shape = { kind: 'list' };

export function outputsOf(node: NodeBody): Record<string, Shape> {
  switch (node.type) {
    case 'prompt': {
      const fields = Object.entries(node.fields).map(([name, kind]) => [name, { kind }] as const);
      return fields.length > 0 ? Object.fromEntries(fields) : { text: STRING };
    }
    case 'agent':
      return { text: STRING, files: LIST };
    case 'review':
      return { passed: BOOLEAN, feedback: STRING, criteria: LIST };
    case 'script':
      return { text: STRING, json: UNKNOWN };
    case 'operation':
      return node.each.trim() ? { items: LIST } : { text: STRING, value: UNKNOWN };
    case 'decision': {
      const options = node.multiple ? ['', ...node.options] : node.options;
      return { choice: { kind: 'string', options }, choices: LIST, comment: STRING, timedOut: BOOLEAN };
    }
    case 'deliver':
      return { delivered: BOOLEAN, declined: BOOLEAN, branch: STRING };
  }
}

/** In `list.map(x, …)` and its like, `x` is the macro's own. */
const MACROS = ['map', 'filter', 'all', 'exists', 'exists_one'];
const ORDERS = ['<', '<=', '>', '>='];
const SUMS = ['+', '-', '*', '/', '%'];

function literalShape(value: unknown): Shape {
  if (typeof value === 'string') return STRING;
  if (typeof value === 'boolean') return BOOLEAN;
  return typeof value === 'number' || typeof value === 'bigint' ? { kind: 'number' } : UNKNOWN;
}

/**
 * Works out what an expression gives, from the shapes of the names that it may use. It throws for what would fail
 * when it is evaluated, and calls `warn` for what would run but cannot be meant.
 */
export function shapeOf(
  source: string,
  known: Record<string, Shape>,
  warn: (error: DeskhandError) => void,
): Shape {
  const expression = source.trim();
  const mismatch = (): DeskhandError =>
    new DeskhandError('expression_types', `${expression} combines values of types that do not fit.`, {
      expression,
    });
  const noReference = (name: string): DeskhandError =>
    new DeskhandError('bad_reference', `"${name}" is no input, and no node that comes earlier.`, { name });

  /** The fields that it has asked about with `has`, and so may use although they are not known. */
  const askedFor = new Set<string>();

  function fieldOf(holder: Term, name: string, names: Record<string, Shape>): Shape {
    const shape = walk(holder, names);
    if (shape.kind === 'unknown') return UNKNOWN;
    if (shape.kind !== 'record') {
      const message = `${expression} asks for "${name}" in a value that has no fields.`;
      throw new DeskhandError('expression_field', message, { expression, name });
    }
    if (Object.hasOwn(shape.fields, name)) return shape.fields[name] ?? UNKNOWN;
    if (askedFor.has(`${String(holder.args)}.${name}`)) return UNKNOWN;
    if (holder.args === 'input') throw noReference(`input.${name}`);
    const details = { node: String(holder.args), name, fields: Object.keys(shape.fields).join(', ') };
    throw new DeskhandError(
      'no_such_output',
      `${details.node} has no "${name}". It has: ${details.fields}.`,
      details,
    );
  }

  function compare(left: Shape, right: Shape, other: Term): void {
    if (left.kind !== 'unknown' && right.kind !== 'unknown' && left.kind !== right.kind)
      return warn(mismatch());
    const options = 'options' in left ? left.options : undefined;
    if (!options || other.op !== 'value' || typeof other.args !== 'string' || options.includes(other.args))
      return;
    const details = { name: other.args, options: options.filter(Boolean).join(', ') };
    warn(new DeskhandError('no_such_option', `"${other.args}" is none of: ${details.options}.`, details));
  }

  function walk({ op, args }: Term, names: Record<string, Shape>): Shape {
    const all = (terms: unknown): Shape[] => ([terms].flat(2) as Term[]).map((term) => walk(term, names));
    const demand = (terms: unknown, kind: Shape['kind']): Shape => {
      if (all(terms).some((shape) => shape.kind !== 'unknown' && shape.kind !== kind)) throw mismatch();
      return kind === 'number' ? { kind } : BOOLEAN;
    };
    switch (op) {
      case 'value':
        return literalShape(args);
      case 'id':
        if (!Object.hasOwn(names, String(args))) throw noReference(String(args));
        return names[String(args)] ?? UNKNOWN;
      case '.':
        return fieldOf(...(args as [Term, string]), names);
      case '[]': {
        const [holder, key] = args as [Term, Term];
        if (key.op === 'value' && typeof key.args === 'string') return fieldOf(holder, key.args, names);
        return (all(args), UNKNOWN);
      }
      case 'call': {
        const [name, given] = args as [string, Term[]];
        if (name === 'has') {
          const [holder, field] = (given[0] as Term).args as [Term, string];
          askedFor.add(`${String(holder.args)}.${field}`);
          walk(holder, names);
          return BOOLEAN;
        }
        all(given);
        return name === 'size' ? { kind: 'number' } : UNKNOWN;
      }
      case 'rcall': {
        const [name, receiver, given] = args as [string, Term, Term[]];
        walk(receiver, names);
        const own = MACROS.includes(name) ? { [String(given[0]?.args)]: UNKNOWN } : {};
        for (const term of given) walk(term, { ...names, ...own });
        return name === 'map' || name === 'filter' ? LIST : UNKNOWN;
      }
      case '!_':
      case '&&':
      case '||':
        return demand(args, 'boolean');
      case '-_':
        return demand(args, 'number');
      case '?:':
        demand((args as Term[])[0], 'boolean');
        return (all((args as Term[]).slice(1)), UNKNOWN);
      default:
    }
    const [left = UNKNOWN, right = UNKNOWN] = all(args);
    if (op === '==' || op === '!=') {
      const [first, second] = args as [Term, Term];
      if (first.op === 'value') compare(right, left, first);
      else compare(left, right, second);
      return BOOLEAN;
    }
    if (!ORDERS.includes(op) && !SUMS.includes(op))
      return op === 'list' ? LIST : op === 'in' ? BOOLEAN : UNKNOWN;
    const areKnown = left.kind !== 'unknown' && right.kind !== 'unknown';
    if (areKnown && (left.kind !== right.kind || (SUMS.includes(op) && op !== '+' && left.kind !== 'number')))
      throw mismatch();
    if (ORDERS.includes(op)) return BOOLEAN;
    return areKnown && left.kind !== 'record' ? { kind: left.kind } : UNKNOWN;
  }

  return walk(parse(source), known);
}
