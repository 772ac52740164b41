import { DeskhandError } from '@/base/errors';
import { parseArguments } from '@/core/operations/call-request';
import { FIELD_TYPES } from '@/features/workflows/contract';
import { NAME } from '@/features/workflows/graph';
import { jsonFaultIn } from '@/features/workflows/json-text';

export function linesIn(text: string): string[] {
  return [
    ...new Set(
      text
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean),
    ),
  ];
}

export function nameIn(text: string): string {
  const name = text.trim();
  if (NAME.test(name)) return name;
  throw new DeskhandError('bad_name', `"${name}" cannot be a name.`, { name });
}

/** `name: value` or `name = value` lines. */
export function pairsIn(text: string): Record<string, string> {
  const pairs: Record<string, string> = {};
  for (const line of linesIn(text)) {
    const name = nameIn(line.split(/[:=：]/)[0] ?? '');
    if (Object.hasOwn(pairs, name)) throw new DeskhandError('name_taken', `"${name}" is taken.`, { name });
    pairs[name] = /[:=：]\s*(.*)/.exec(line)?.[1] ?? '';
  }
  return pairs;
}

export function pairsAsText(pairs: Record<string, string>, separator: string): string {
  return Object.entries(pairs)
    .map((pair) => pair.join(separator))
    .join('\n');
}

/** The fields of an answer, each with its type. One that names no type is a string. */
export function fieldTypesIn(text: string): Record<string, string> {
  const fields = Object.entries(pairsIn(text)).map(([name, typed]) => {
    const type = FIELD_TYPES.find((known) => known === (typed.toLowerCase() || 'string'));
    if (type) return [name, type] as const;
    throw new DeskhandError('bad_field_type', `"${typed}" is no type of a field.`, { name: typed });
  });
  return Object.fromEntries(fields);
}

export function objectIn(text: string): object {
  const fault = text.trim() && jsonFaultIn(text);
  if (fault && fault.code === 'bad_line') throw fault;
  const parsed = parseArguments(text);
  if (parsed) return parsed;
  throw new DeskhandError('not_an_object', 'This is not a JSON object.');
}
