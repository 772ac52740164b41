import { DeskhandError } from '@/base/errors';
import type { JsonSchema } from '@/features/tools/contract';

export interface SchemaField {
  name: string;
  /** `lines` is a list of strings. Whatever has no plainer control is typed as JSON. */
  kind: 'text' | 'number' | 'choice' | 'boolean' | 'lines' | 'json';
  required: boolean;
  options: string[];
  schema: JsonSchema;
}

function objectOf(schema: unknown): JsonSchema {
  return typeof schema === 'object' && schema !== null ? (schema as JsonSchema) : {};
}

function kindOf(schema: JsonSchema): SchemaField['kind'] {
  const types = (schema.anyOf ?? [schema])
    .flatMap((variant) => objectOf(variant).type)
    .filter((type) => type !== 'null');
  if (schema.enum && schema.type === 'string') return 'choice';
  if (types.every((type) => type === 'string')) return 'text';
  if (types.every((type) => type === 'number' || type === 'integer')) return 'number';
  if (schema.type === 'boolean') return 'boolean';
  return schema.type === 'array' && objectOf(schema.items).type === 'string' ? 'lines' : 'json';
}

export function fieldsOf({ properties = {}, required = [] }: JsonSchema): SchemaField[] {
  return Object.entries(properties).map(([name, property]) => {
    const schema = objectOf(property);
    const options = schema.type === 'boolean' ? ['true', 'false'] : (schema.enum?.map(String) ?? []);
    return { name, kind: kindOf(schema), required: required.includes(name), options, schema };
  });
}

function valueOf({ name, kind }: SchemaField, text: string): unknown {
  if (kind === 'text' || kind === 'choice') return text;
  if (kind === 'number') return Number(text);
  if (kind === 'lines') return text.split('\n').filter((line) => line.trim());
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = error instanceof Error ? error.message : '';
    throw new DeskhandError('bad_json', `${name} is not valid JSON. ${cause}`, { name, cause });
  }
}

/** An empty field is left out, unless it is required text, such as the content of an empty file. */
export function inputOf(fields: SchemaField[], typed: Record<string, string>): Record<string, unknown> {
  const given = fields.filter(({ name, kind, required }) => typed[name] || (required && kind === 'text'));
  return Object.fromEntries(given.map((field) => [field.name, valueOf(field, typed[field.name] ?? '')]));
}
