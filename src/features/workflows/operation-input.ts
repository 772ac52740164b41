import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import type { Operation } from '@/core/operations/operation';
import type { JsonSchema } from '@/features/tools/contract';
import { expressionsIn, loneExpressionIn } from './expressions';
import type { Shape } from './outputs';

export function inputSchemaOf({ input, parameters }: Operation): JsonSchema {
  return (
    (parameters as JsonSchema | undefined) ?? z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' })
  );
}

function partOf(schema: JsonSchema, key: string | number): JsonSchema {
  const part =
    typeof key === 'number' ? schema.items : (schema.properties?.[key] ?? schema.additionalProperties);
  return typeof part === 'object' && !Array.isArray(part) ? part : {};
}

/** Writes a value as text wherever the operation takes text, as a template around it would have. */
export function fitted(value: unknown, schema: JsonSchema): unknown {
  if (value === null || typeof value === 'string') return value;
  if (schema.type === 'string') return JSON.stringify(value);
  if (Array.isArray(value)) return value.map((item, index) => fitted(item, partOf(schema, index)));
  if (typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key, fitted(part, partOf(schema, key))]),
  );
}

/** The kinds that each type of field takes as they are. Text is read as JSON if that makes it fit. */
const KINDS: Record<string, Shape['kind']> = {
  number: 'number',
  integer: 'number',
  boolean: 'boolean',
  array: 'list',
  object: 'record',
};

function kindOf(value: unknown): string {
  if (Array.isArray(value)) return 'list';
  return typeof value === 'object' ? 'record' : typeof value;
}

function readAsJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function faultOfField(
  name: string,
  value: unknown,
  schema: JsonSchema,
  shapeOf: (expression: string) => Shape,
): DeskhandError | undefined {
  const isText = typeof value === 'string';
  const isFixed = !isText || expressionsIn(value).length === 0;
  if (isFixed && schema.enum && !schema.enum.some((option) => String(option) === String(value))) {
    const options = schema.enum.join(', ');
    return new DeskhandError('field_options', `"${name}" must be one of: ${options}.`, { name, options });
  }
  const wanted = KINDS[String(schema.type)];
  const lone = isText ? loneExpressionIn(value) : undefined;
  if (!wanted || (!isFixed && lone === undefined)) return undefined;
  const kind = lone === undefined ? kindOf(isText ? readAsJson(value) : value) : shapeOf(lone).kind;
  if (kind === wanted || kind === 'unknown' || (kind === 'string' && !isFixed)) return undefined;
  return new DeskhandError('field_type', `"${name}" must be of the type ${String(schema.type)}.`, {
    name,
    kind: wanted,
  });
}

/** What the operation would refuse in a node's input, and the fields that it would ignore. */
export function inputFaults(
  input: Record<string, unknown>,
  schema: JsonSchema,
  shapeOf: (expression: string) => Shape,
): { refused: DeskhandError[]; ignored: DeskhandError[] } {
  const given = Object.entries(input).filter(([, value]) => value !== null);
  const isBlank = (name: string): boolean =>
    !given.some(([key, value]) => key === name && (value !== '' || !partOf(schema, name).minLength));
  const missing = (schema.required ?? [])
    .filter(isBlank)
    .map((name) => new DeskhandError('field_missing', `The input lacks "${name}".`, { name }));
  const wrong = given.flatMap(
    ([name, value]) => faultOfField(name, value, partOf(schema, name), shapeOf) ?? [],
  );
  const { properties, additionalProperties } = schema;
  const fields = Object.keys(properties ?? {}).join(', ');
  const ignored = given
    .filter(([name]) => properties && !additionalProperties && !Object.hasOwn(properties, name))
    .map(
      ([name]) =>
        new DeskhandError('field_unknown', `It ignores "${name}". It takes: ${fields}.`, { name, fields }),
    );
  return { refused: [...missing, ...wrong], ignored };
}
