import { z } from 'zod';
import {
  DEFAULT_ROUNDS,
  FIELD_TYPES,
  MAX_LIMIT,
  MAX_RETRIES,
  MAX_ROUNDS,
} from '@/features/workflows/contract';
import { NAME, RESERVED } from '@/features/workflows/graph';

const name = z.string().regex(NAME, 'Use letters, digits and _, starting with a letter');
const text = z.string().max(100_000);
const limit = z.number().min(0).max(MAX_LIMIT).default(0);

const base = z.object({
  id: name.refine((id) => !RESERVED.test(id), 'This word has a meaning of its own in expressions'),
  x: z.number().optional(),
  y: z.number().optional(),
  join: z.enum(['any', 'all']).default('any'),
  retries: z.int().min(0).max(MAX_RETRIES).default(0),
  timeoutSeconds: limit,
});

const node = z.discriminatedUnion('type', [
  base.extend({
    type: z.literal('prompt'),
    prompt: text,
    fields: z.record(name, z.enum(FIELD_TYPES)).default({}),
  }),
  base.extend({ type: z.literal('agent'), prompt: text }),
  base.extend({ type: z.literal('review'), task: text }),
  base.extend({
    type: z.literal('script'),
    language: z.enum(['bash', 'python']).default('bash'),
    code: text,
    env: z.record(name, text).default({}),
  }),
  base.extend({
    type: z.literal('operation'),
    name: z.string().max(200),
    input: z.record(z.string(), z.unknown()).default({}),
    each: text.default(''),
  }),
  base.extend({
    type: z.literal('decision'),
    question: text,
    options: z.array(z.string().trim().min(1).max(200)).max(30),
    multiple: z.boolean().default(false),
    waitSeconds: limit,
    fallback: z.string().default(''),
  }),
  base.extend({ type: z.literal('deliver'), message: text.default('') }),
]);

/** The shape alone. A graph with a cycle or a bad reference can be saved, and only not run. */
export const definitionInput = z.object({
  name: z.string().trim().min(1).max(200),
  description: text.default(''),
  inputs: z.array(name).max(20).default([]),
  nodes: z
    .array(node)
    .max(100)
    .refine(
      (nodes) => new Set(nodes.map(({ id }) => id)).size === nodes.length,
      'Two nodes have the same id',
    ),
  edges: z
    .array(z.object({ from: z.string(), to: z.string(), when: text.default('') }))
    .max(400)
    .default([]),
  maxMinutes: limit,
  maxDollars: limit,
  maxRounds: z.int().min(1).max(MAX_ROUNDS).default(DEFAULT_ROUNDS),
});

/** Gives each node without a position one, in the row below the nodes that lead to it. */
export function laidOut<Node extends { id: string; x?: number; y?: number }>(
  nodes: Node[],
  edges: { from: string; to: string }[],
): (Node & { x: number; y: number })[] {
  const rows = new Map(nodes.map(({ id }) => [id, 0]));
  // Enough rounds for the longest path, and an end even with a cycle.
  for (let round = 1; round < nodes.length; round++) {
    for (const { from, to } of edges)
      rows.set(to, Math.min(nodes.length, Math.max(rows.get(to) ?? 0, (rows.get(from) ?? 0) + 1)));
  }
  return nodes.map((one) => {
    const row = nodes.filter(({ id }) => rows.get(id) === rows.get(one.id));
    return {
      ...one,
      x: one.x ?? (row.indexOf(one) - (row.length - 1) / 2) * 260,
      y: one.y ?? (rows.get(one.id) ?? 0) * 110,
    };
  });
}
