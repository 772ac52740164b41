import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import type { Operation } from './operation';

type Holder = Record<PropertyKey, unknown>;

/** One round mends a list that was sent as text, and the next what is inside it. */
const MENDING_ROUNDS = 2;

function parsedOrSame(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * Mends the slips of a model that have only one meaning: null for a value that it leaves out, and a number, a
 * boolean, a list or an object that it sends as JSON text.
 */
function mended(input: unknown, { issues }: z.ZodError): unknown {
  const copy = structuredClone(input);
  for (const { path, code } of issues) {
    const key = path.at(-1);
    const holder = path
      .slice(0, -1)
      .reduce<unknown>((outer, step) => (outer as Holder | undefined)?.[step], copy);
    if (key === undefined || typeof holder !== 'object' || holder === null) continue;
    const value = (holder as Holder)[key];
    if (value === null && !Array.isArray(holder)) Reflect.deleteProperty(holder, key);
    else if (code === 'invalid_type' && typeof value === 'string')
      (holder as Holder)[key] = parsedOrSame(value);
  }
  return copy;
}

export function validate(operation: Operation, input: unknown): unknown {
  // Where another program checks the input, null can be a value.
  const isTool = operation.reach !== 'user' && !operation.parameters;
  let given =
    isTool && input !== null && typeof input === 'object'
      ? Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null))
      : input;
  let parsed = operation.input.safeParse(given);
  for (let round = 0; isTool && !parsed.success && round < MENDING_ROUNDS; round++) {
    given = mended(given, parsed.error);
    parsed = operation.input.safeParse(given);
  }
  if (parsed.success) return parsed.data;
  const cause = z.prettifyError(parsed.error);
  // The page words these in the user's language.
  const issues = JSON.stringify(parsed.error.issues.slice(0, 5));
  throw new DeskhandError('bad_input', `Invalid input for ${operation.name}:\n${cause}`, { cause, issues });
}
