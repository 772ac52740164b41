import { DeskhandError } from '@/base/errors';
import { parse, type Term } from './expressions';
import { BOOLEAN, NUMBER, STRING, UNKNOWN, type Shape } from './outputs';

/** In `list.map(x, …)` and its like, `x` is the macro's own. */
const MACROS = ['map', 'filter', 'all', 'exists', 'exists_one'];
const ORDERS = ['<', '<=', '>', '>='];
const SUMS = ['+', '-', '*', '/', '%'];

function literalShape(value: unknown): Shape {
  if (typeof value === 'string') return STRING;
  if (typeof value === 'boolean') return BOOLEAN;
  return typeof value === 'number' || typeof value === 'bigint' ? NUMBER : UNKNOWN;
}

export function itemOf(shape: Shape): Shape {
  return (shape.kind === 'list' && shape.item) || UNKNOWN;
}

/** How a message names the value that a term gives, such as `tasks.value[0]`. */
function pathOf({ op, args }: Term): string {
  if (op === 'id') return String(args);
  if (op === 'value') return typeof args === 'string' ? JSON.stringify(args) : String(args);
  if (op !== '.' && op !== '[]') return '…';
  const [holder, key] = args as [Term, Term | string];
  return typeof key === 'string' ? `${pathOf(holder)}.${key}` : `${pathOf(holder)}[${pathOf(key)}]`;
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
    if (askedFor.has(`${pathOf(holder)}.${name}`)) return UNKNOWN;
    if (holder.args === 'input') throw noReference(`input.${name}`);
    const details = { node: pathOf(holder), name, fields: Object.keys(shape.fields).join(', ') };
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
        walk(key, names);
        return itemOf(walk(holder, names));
      }
      case 'call': {
        const [name, given] = args as [string, Term[]];
        if (name === 'has') {
          const [holder, field] = (given[0] as Term).args as [Term, string];
          askedFor.add(`${pathOf(holder)}.${field}`);
          walk(holder, names);
          return BOOLEAN;
        }
        all(given);
        return name === 'size' ? NUMBER : UNKNOWN;
      }
      case 'rcall': {
        const [name, receiver, given] = args as [string, Term, Term[]];
        const item = itemOf(walk(receiver, names));
        const own = MACROS.includes(name) ? { [String(given[0]?.args)]: item } : {};
        const last = given.map((term) => walk(term, { ...names, ...own })).at(-1);
        if (name === 'map') return { kind: 'list', item: last };
        return name === 'filter' ? { kind: 'list', item } : UNKNOWN;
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
    if (op === 'in') {
      compare(itemOf(right), left, (args as Term[])[0] as Term);
      return BOOLEAN;
    }
    if (!ORDERS.includes(op) && !SUMS.includes(op)) return op === 'list' ? { kind: 'list' } : UNKNOWN;
    const areKnown = left.kind !== 'unknown' && right.kind !== 'unknown';
    if (areKnown && (left.kind !== right.kind || (SUMS.includes(op) && op !== '+' && left.kind !== 'number')))
      throw mismatch();
    if (ORDERS.includes(op)) return BOOLEAN;
    return areKnown && left.kind !== 'record' ? { kind: left.kind } : UNKNOWN;
  }

  return walk(parse(source), known);
}
