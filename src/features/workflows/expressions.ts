import { Environment } from '@marcbachmann/cel-js';
import type { ErrorCode } from '@/base/error-codes';
import { DeskhandError } from '@/base/errors';

export type Scope = Record<string, unknown>;

const PLACEHOLDER = /\{\{(.+?)\}\}/gs;

/** An interpreter with no access to anything but its scope. JSON has one kind of number, so integers mix with it. */
const cel = new Environment({ unlistedVariablesAreDyn: true, homogeneousAggregateLiterals: false })
  .registerOperator('double + int', (a: number, b: bigint) => a + Number(b))
  .registerOperator('double - int', (a: number, b: bigint) => a - Number(b))
  .registerOperator('double * int', (a: number, b: bigint) => a * Number(b))
  .registerOperator('double / int', (a: number, b: bigint) => a / Number(b))
  .registerOperator('double % int', (a: number, b: bigint) => a % Number(b))
  .registerOperator('int + double', (a: bigint, b: number) => Number(a) + b)
  .registerOperator('int - double', (a: bigint, b: number) => Number(a) - b)
  .registerOperator('int * double', (a: bigint, b: number) => Number(a) * b)
  .registerOperator('int / double', (a: bigint, b: number) => Number(a) / b);

/** Our code for each of the library's. The first that fits counts. */
const FAULTS: [ErrorCode, RegExp][] = [
  ['expression_field', /^no_such_key$/],
  ['expression_function', /^no_matching_overload$/],
  ['expression_division', /_by_zero$/],
  ['expression_index', /^index_out_of/],
  ['expression_number', /^(u?int|double)_conversion|overflow$/],
  ['expression_pattern', /regular_expression$/],
  ['expression_time', /timestamp$|duration$/],
  ['expression_types', /_(overload|type|operand|range)$|^bool_conversion/],
  ['expression_syntax', /macro_argument$/],
];

/** What goes wrong in an expression goes wrong again, however often it is tried. */
export const EXPRESSION_FAULTS: ErrorCode[] = [
  'bad_expression',
  'not_a_condition',
  ...FAULTS.map(([code]) => code),
];

/** The library's error as one of ours, so that it can be told in the user's language. */
function faulty(source: string, error: unknown): DeskhandError {
  const expression = source.trim();
  const { name: kind, code, message } = error as Error & { code?: string };
  const cause = message.split('\n')[0] ?? '';
  const ours = (own: ErrorCode, name = ''): DeskhandError =>
    new DeskhandError(own, `${expression}: ${cause}`, { expression, name });
  if (kind === 'ParseError') return ours('expression_syntax');
  // The library takes a position past a list's end for a missing key.
  if (cause.includes('index out of bounds')) return ours('expression_index');
  const [own = 'bad_expression'] = FAULTS.find(([, theirs]) => theirs.test(code ?? '')) ?? [];
  return ours(own, own === 'expression_field' ? cause.replace(/^.*?: /, '') : /(\w+)\(/.exec(cause)?.[1]);
}

export function notACondition(source: string): DeskhandError {
  const expression = source.trim();
  return new DeskhandError('not_a_condition', `${expression} gives neither true nor false.`, { expression });
}

/** A part of a parsed expression. */
export interface Term {
  op: string;
  args: unknown;
}

/** It throws if the expression could not be evaluated, whatever the values in it. */
export function parse(expression: string): Term {
  const { error } = cel.check(expression);
  if (error) throw faulty(expression, error);
  return cel.parse(expression).ast;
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
  throw notACondition(condition);
}

/** Every expression in the templates of a value. */
export function expressionsIn(value: unknown): string[] {
  if (typeof value === 'string')
    return [...value.matchAll(PLACEHOLDER)].map(([, expression = '']) => expression);
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(expressionsIn) : [];
}

/** Whether a template opens braces that it never closes, which would be sent as they are. */
export function hasOpenBraces(value: unknown): boolean {
  if (typeof value === 'string') return /\{\{\s*[a-z]\w*\./i.test(value.replace(PLACEHOLDER, ''));
  return typeof value === 'object' && value !== null && Object.values(value).some(hasOpenBraces);
}

/** The expression of a string that is one placeholder and nothing else. */
export function loneExpressionIn(text: string): string | undefined {
  const [first] = expressionsIn(text);
  return first !== undefined && text === `{{${first}}}` ? first : undefined;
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
  const lone = loneExpressionIn(value);
  return lone === undefined ? fillText(value, scope) : valueOf(lone, scope);
}
