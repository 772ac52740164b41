import { z } from 'zod';
import { found } from '@/base/errors';
import { chatInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { IF_TAKEN } from '@/features/knowledge/contract';
import { atomically } from '@/store/db';
import { erase } from '@/store/erase';
import { idInput, loadPlan, nameInput } from './bases';

const inBase = z.object({ base_id: z.string() });

const addSource = defineUserOperation({
  name: 'add_source',
  description:
    'Store a file or a text as a source. One whose name is taken can replace that source, or stand beside it. Only a scanned page goes to a model.',
  input: inBase.extend({
    name: nameInput,
    content: z.union([z.string(), z.instanceof(Uint8Array)]),
    encoding: z.string().optional(),
    if_taken: z.enum(IF_TAKEN).default('refuse'),
  }),
  risk: 'record',
  needs: ['documents', 'models'],
  async run({ base_id: baseId, name, content, encoding, if_taken: ifTaken }, context) {
    const { storeFile, storeSource } = await import('./store-source');
    const source = await (typeof content === 'string'
      ? storeSource(context, { baseId, name, text: content }, ifTaken)
      : storeFile(context, { baseId, name, bytes: content, encoding }, ifTaken));
    return source.id;
  },
});

const extractKnowledge = defineUserOperation({
  name: 'extract_knowledge',
  description: 'Store what was said in a chat as a source, and compile it.',
  input: inBase.extend(chatInput.shape),
  risk: 'record',
  async run({ base_id: baseId, chat_id: chatId }, context) {
    const source = await (await import('./store-source')).storeChat(context, baseId, chatId);
    const { queueJob } = await loadPlan();
    await atomically(context.db, () => queueJob(context, 'compile', source));
  },
});

const deleteSource = defineUserOperation({
  name: 'delete_source',
  description: 'Delete a source. Its entries stay, and their citations are marked.',
  input: idInput,
  risk: 'destructive',
  atomic: true,
  run: ({ id }, context) => erase(context, { sources: [id] }),
});

const startJob = defineUserOperation({
  name: 'start_knowledge_job',
  description:
    'Queue the compiling or indexing of a source, or what is left of it. `again` starts from the beginning.',
  input: z.object({
    source_id: z.string(),
    kind: z.enum(['compile', 'index']).default('compile'),
    again: z.boolean().default(false),
  }),
  risk: 'record',
  atomic: true,
  run: async ({ source_id: id, kind, again }, context) =>
    (await loadPlan()).queueJob(context, kind, found(await context.db.sources.get(id), 'source'), { again }),
});

const stopJob = defineUserOperation({
  name: 'cancel_knowledge_job',
  description: 'Cancel a job. What it has finished stays.',
  input: idInput,
  risk: 'record',
  atomic: true,
  run: async ({ id }, context) => (await loadPlan()).cancelJob(context, id),
});

export const sourceOperations = [addSource, extractKnowledge, deleteSource, startJob, stopJob] as const;
