import { z } from 'zod';
import { MODES } from '@/core/chat/records';
import { DIRECTORY } from '@/core/workspace/records';
import { CATEGORIES } from '@/features/knowledge/contract';
import { PRIORITIES, PROJECT_STATUSES, TASK_STATUSES } from '@/features/work/contract';
import { NODE_TYPES } from '@/features/workflows/contract';
import type { PortableTable } from '@/store/tables';

const text = z.string();
const time = z.number();
const link = text.nullable();
const model = z.object({ providerId: text, model: text });
const hash = text.regex(/^[0-9a-f]{64}$/);
const version = hash.or(z.literal(DIRECTORY)).nullable();
const change = z.object({ path: text, before: version, after: version });
const placed = change.extend({ folderId: text });
const trail = placed.omit({ after: true }).extend({
  chatId: text,
  strokes: z.array(z.object({ turnId: link, askedAt: time, after: version })),
});
const work = z.object({ id: text, description: text, deletedAt: time.nullable(), updatedAt: time });
const graph = z.object({
  name: text,
  inputs: z.array(text),
  nodes: z.array(z.object({ id: text, type: z.enum(NODE_TYPES), x: z.number(), y: z.number() })),
  edges: z.array(z.object({ from: text, to: text, when: text })),
});
const result = z.object({ text });

const entry = z.object({
  id: text,
  chatId: text,
  parentId: link,
  depth: z.int().min(0),
  turnId: text,
  createdAt: time,
});

/** What a record from a file must have for the app to work with it. Other fields pass as they are. */
export const SHAPES: Record<PortableTable, z.ZodType> = {
  settings: z.object({ key: text, updatedAt: time }),
  providers: z.object({
    id: text,
    name: text,
    format: text,
    baseUrl: z.url(),
    models: z.array(z.object({ id: text })),
  }),
  usage: model.extend({ id: text, at: time, inputTokens: z.number(), outputTokens: z.number() }),
  audit: z.object({
    id: text,
    operation: text,
    caller: z.object({ kind: text }),
    input: text,
    startedAt: time,
  }),
  chats: z
    .object({
      id: z.uuid(),
      title: text,
      leafId: link,
      mode: z.enum(MODES),
      model: model.nullable(),
      activeAt: time,
      deletedAt: time.nullable(),
      parentId: text.optional(),
    })
    // A sub-agent's chat is younger than its parent, so no chain of parents can be a cycle.
    .refine(({ id, parentId }) => !parentId || parentId < id),
  projects: work.extend({
    name: text,
    instructions: text,
    status: z.enum(PROJECT_STATUSES),
    group: text,
    folderId: link,
  }),
  ideas: work.extend({ title: text, tags: z.array(text), projectId: link }),
  evaluations: z.object({
    id: text,
    ideaId: text,
    caseFor: text,
    caseAgainst: text,
    state: z.object({ status: text }),
  }),
  tasks: work.extend({
    title: text,
    status: z.enum(TASK_STATUSES),
    priority: z.enum(PRIORITIES),
    order: text,
    planId: text,
    parentId: link,
    criteria: z.array(text),
    dependsOn: z.array(text),
    rounds: z.array(z.object({ comment: text })),
  }),
  memories: z.object({
    id: text,
    projectId: link,
    title: text,
    text,
    proposal: z.object({ text }).optional(),
  }),
  skills: z.object({
    id: text,
    name: text.regex(/^[a-z\d-]+$/),
    description: text,
    files: z.array(z.object({ path: text, data: z.base64() })),
  }),
  bases: z.object({ id: text, name: text, projectId: link, embeddingModel: model.nullable() }),
  sources: z.object({ id: text, baseId: text, name: text, text, ref: text, refs: z.array(text) }),
  knowledge: z.object({
    id: text,
    baseId: text,
    ref: text,
    title: text,
    body: text,
    category: z.enum(CATEGORIES),
    tags: z.array(text),
    status: z.enum(['draft', 'approved', 'rejected', 'merged']),
    evidence: z.array(z.object({ sourceId: text, sourceRef: text, quote: text })),
  }),
  knowledgeEvents: z.object({ id: text, entryId: text, at: time, kind: text }),
  seenTasks: z.object({ chatId: text, taskId: text }),
  images: z.object({
    chatId: text,
    id: text,
    mediaType: text.regex(/^image\/(png|jpeg|gif|webp)$/),
    data: text,
  }),
  attachments: z.object({ id: text, chatId: text, name: text, text, data: text }),
  mcpServers: z.object({
    id: text,
    name: text,
    url: z.url(),
    tools: z.array(z.object({ name: text, description: text })),
  }),
  workflows: graph.extend({ id: text }),
  workflowRuns: z.object({
    id: text,
    workflowId: text,
    definition: graph,
    status: text,
    nodes: z.record(text, z.object({ status: text })),
    events: z.array(z.object({ node: text })),
  }),
  inbox: z.object({ id: text, chatId: text, kind: text, text }),
  entries: z.discriminatedUnion('kind', [
    entry.extend({ kind: z.literal('segment'), system: text, tools: z.array(z.object({ name: text })) }),
    entry.extend({ kind: z.enum(['user', 'note']), text }),
    entry.extend({ kind: z.literal('assistant'), text, reasoning: text, ending: text, model }),
  ]),
  calls: z.object({
    id: text,
    chatId: text,
    entryId: text,
    index: z.int(),
    name: text,
    arguments: text,
    state: z.discriminatedUnion('status', [
      z.object({ status: z.enum(['pending', 'running', 'needs-approval', 'needs-folder']) }),
      z.object({ status: z.literal('staged'), result, changes: z.array(placed), proposal: z.array(placed) }),
      z.object({ status: z.literal('done'), result, outcome: text, changes: z.array(change).optional() }),
    ]),
  }),
  seen: z.object({ chatId: text, path: text, at: time, earlier: z.array(z.object({ at: time })) }),
  drafts: placed.extend({ chatId: text }),
  trails: trail,
  discards: z.object({ id: text, chatId: text, trails: z.array(trail) }),
  lineComments: z.object({ id: text, chatId: text, path: text, quote: text, text }),
  changeSets: z.object({
    id: text,
    chatId: text,
    turnId: text,
    askedAt: time,
    state: text,
    files: z.array(placed),
  }),
  blobs: z.object({ hash }),
};
