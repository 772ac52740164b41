import { Environment } from '@marcbachmann/cel-js';
import { DeskhandError } from '@/base/errors';

export type Scope = Record<string, unknown>;

const PLACEHOLDER = /\{\{(.+?)\}\}/gs;

/** An interpreter with no access to anything but its scope. JSON has one kind of number, so integers mix with it. */
const cel = new Environment({ unlistedVariablesAreDyn: true, homogeneousAggregateLiterals: false })
  .registerOperator('double + int', (a: number, b: bigint) => a + Number(b))
  .registerOperator('double - int', (a: number, b: bigint) => a - Number(b))
  .registerOperator('double * int', (a: number, b: bigint) => a * Number(b))
  .registerOperator('double / int', (a: number, b: bigint) => a / Number(b))
  .registerOperator('int + double', (a: bigint, b: number) => Number(a) + b)
  .registerOperator('int - double', (a: bigint, b: number) => Number(a) - b)
  .registerOperator('int * double', (a: bigint, b: number) => Number(a) * b)
  .registerOperator('int / double', (a: bigint, b: number) => Number(a) / b);

function faulty(expression: string, error: unknown): DeskhandError {
  const details = { expression: expression.trim(), cause: (error as Error).message.split('\n')[0] ?? '' };
  return new DeskhandError('bad_expression', `${details.expression}: ${details.cause}`, details);
}

function namesIn(node: unknown): string[] {
  if (Array.isArray(node)) return node.flatMap(namesIn);
  const { op, args } = Object(node) as { op?: string; args?: unknown };
  if (op === 'id') return [String(args)];
  if (op !== 'rcall' || !Array.isArray(args)) return op && op !== 'value' ? namesIn(args) : [];
  // In list.map(x, …) and its like, x is the macro's own.
  const [name, receiver, rest] = args as [string, unknown, unknown[]];
  const own = ['map', 'filter', 'all', 'exists', 'exists_one'].includes(name) ? namesIn(rest[0]) : [];
  return [...namesIn(receiver), ...namesIn(rest).filter((used) => !own.includes(used))];
}

/** The nodes, or `input` or `item`, that an expression refers to. It throws if the expression cannot be parsed. */
export function referencesOf(expression: string): string[] {
  try {
    return namesIn(cel.parse(expression).ast);
  } catch (error) {
    throw faulty(expression, error);
  }
}

/** As plain JSON, whatever types the expression library uses. */
export function toData(value: unknown): unknown {
  return JSON.parse(
    JSON.stringify(value ?? null, (_key, part: unknown) => (typeof part === 'bigint' ? Number(part) : part)),
  );
}

export function evaluate(expression: string, scope: Scope): unknown {
  try {
    return toData(cel.evaluate(expression, scope));
  } catch (error) {
    throw faulty(expression, error);
  }
}

export function holds(condition: string, scope: Scope): boolean {
  const value = evaluate(condition, scope);
  if (typeof value === 'boolean') return value;
  throw faulty(condition, new Error(`it gives ${JSON.stringify(value).slice(0, 80)}, not true or false`));
}

/** Every expression in the templates of a value. */
export function expressionsIn(value: unknown): string[] {
  if (typeof value === 'string')
    return [...value.matchAll(PLACEHOLDER)].map(([, expression = '']) => expression);
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(expressionsIn) : [];
}

/** A copy of some JSON, with each expression in its templates rewritten. */
export function mapExpressions<Value>(value: Value, rewrite: (expression: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (_key, part: unknown) =>
    typeof part === 'string'
      ? part.replace(PLACEHOLDER, (_match, expression: string) => `{{${rewrite(expression)}}}`)
      : part,
  ) as Value;
}

/** A plain path into a skipped node is empty, so that a join can name both of its branches. */
function valueOf(expression: string, scope: Scope): unknown {
  const root = /^\s*(\w+)(\.\w+)*\s*$/.exec(expression)?.[1];
  return root && scope[root] === null ? null : evaluate(expression, scope);
}

/** One pass, so that braces in a value stay text. */
export function fillText(template: string, scope: Scope): string {
  return template.replace(PLACEHOLDER, (_match, expression: string) => {
    const value = valueOf(expression, scope);
    return typeof value === 'string' ? value : value === null ? '' : JSON.stringify(value);
  });
}

/** Fills the templates inside a value. A string that is one placeholder alone keeps the type of what it refers to. */
export function fill(value: unknown, scope: Scope): unknown {
  if (Array.isArray(value)) return value.map((item) => fill(item, scope));
  if (typeof value === 'object' && value !== null) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fill(item, scope)]));
  }
  if (typeof value !== 'string') return value;
  const [first] = expressionsIn(value);
  return first !== undefined && value === `{{${first}}}` ? valueOf(first, scope) : fillText(value, scope);
}
