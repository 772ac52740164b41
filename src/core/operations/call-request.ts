import type { Call } from '@/core/chat/records';

type JsonObject = Record<string, unknown>;

/** Far deeper JSON parses, and then overflows the stack of whatever stores or sends it. */
export const MAX_NESTING = 100;

function fitsIn(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => fitsIn(levels - 1, inner));
}

/** Strict: arguments that need repair are not arguments. Nothing at all stands for `{}`. */
export function parseArguments(text: string): JsonObject | null {
  try {
    const value: unknown = JSON.parse(text.trim() || '{}');
    return isObject(value) && fitsIn(MAX_NESTING, value) ? value : null;
  } catch {
    return null;
  }
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The operation that a call asks for. `use_tool` is only an envelope: policy and cards see its target. */
export function requestOf(call: Pick<Call, 'name' | 'arguments'>): {
  name: string;
  input: JsonObject | null;
} {
  const outer = parseArguments(call.arguments);
  if (call.name !== 'use_tool' || typeof outer?.name !== 'string') return { name: call.name, input: outer };
  const inner = outer.input ?? {};
  const input = typeof inner === 'string' ? parseArguments(inner) : isObject(inner) ? inner : null;
  return { name: outer.name, input };
}
