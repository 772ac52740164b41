import { z } from 'zod';
import type { ToolSpec } from '@/core/models/records';
import type { Operation } from './operation';

/** Some provider refuses each of the other keywords. Inputs are checked here in any case. */
const PORTABLE_KEYWORDS = new Set(['type', 'properties', 'required', 'description', 'enum', 'items']);

function portable(schema: Record<string, unknown>): Record<string, unknown> {
  const kept = Object.fromEntries(
    Object.entries(schema).filter(([keyword]) => PORTABLE_KEYWORDS.has(keyword)),
  );
  if (kept.items) kept.items = portable(kept.items as Record<string, unknown>);
  if (kept.properties) {
    const properties = Object.entries(kept.properties as Record<string, Record<string, unknown>>);
    kept.properties = Object.fromEntries(properties.map(([name, property]) => [name, portable(property)]));
  }
  return kept;
}

export function toolSpecOf({ name, description, input, parameters }: Operation): ToolSpec {
  return { name, description, parameters: parameters ?? portable(z.toJSONSchema(input, { io: 'input' })) };
}
