import { Dexie } from 'dexie';
import { z } from 'zod';
import { found } from '@/base/errors';
import { sameModel } from '@/core/models/facts';
import { embeddingKey } from '@/core/models/settings';
import { modelInput } from '@/core/operations/inputs';
import { defineUserOperation, type Context } from '@/core/operations/operation';
import { readSettings, writeSettings } from '@/core/operations/settings';
import type { KnowledgeBase } from '@/features/knowledge/contract';
import { inScope } from '@/features/work/contract';
import { erase } from '@/store/erase';
import type { Store } from '@/store/store';

export const idInput = z.object({ id: z.string() });
export const nameInput = z.string().trim().min(1).max(300);

/** A transaction may await this. */
export const loadPlan = (): Promise<typeof import('./plan')> => Dexie.waitFor(import('./plan'));

export async function basesOf({ db }: Store, chatId: string | undefined): Promise<KnowledgeBase[]> {
  return inScope(db, chatId, await db.bases.toArray());
}

/** An agent that comes over MCP is in no chat, and so in no one project. */
export async function basesFor(context: Context): Promise<KnowledgeBase[]> {
  const { chatId } = context.caller;
  return chatId ? basesOf(context, chatId) : context.db.bases.toArray();
}

const createBase = defineUserOperation({
  name: 'create_knowledge_base',
  description: 'Create a knowledge base, for one project or for all.',
  input: z.object({ name: nameInput, project_id: z.string().nullable().default(null) }),
  risk: 'record',
  atomic: true,
  run: ({ name, project_id: projectId }, { db, newId, now }) =>
    db.bases.add({ id: newId(), name, projectId, embeddingModel: null, updatedAt: now() }),
});

const updateBase = defineUserOperation({
  name: 'update_knowledge_base',
  description: "Change a knowledge base's name, project or embedding model. A new model indexes its sources.",
  input: idInput.extend({
    name: nameInput.optional(),
    project_id: z.string().nullable().optional(),
    embedding_model: modelInput.nullable().optional(),
  }),
  risk: 'record',
  atomic: true,
  async run(input, context) {
    const { db, now } = context;
    const base = found(await db.bases.get(input.id), 'knowledge base');
    const {
      id: baseId,
      name = base.name,
      project_id: projectId = base.projectId,
      embedding_model: embeddingModel = base.embeddingModel,
    } = input;
    await db.bases.update(baseId, { name, projectId, embeddingModel, updatedAt: now() });
    if (sameModel(embeddingModel, base.embeddingModel)) return;
    await db.vectors.where({ baseId }).delete();
    await db.knowledgeJobs
      .where({ baseId })
      .and(({ kind }) => kind === 'index')
      .delete();
    const { queueJob } = await loadPlan();
    if (embeddingModel)
      for (const source of await db.sources.where({ baseId }).toArray())
        await queueJob(context, 'index', source);
  },
});

const deleteBase = defineUserOperation({
  name: 'delete_knowledge_base',
  description: 'Delete a knowledge base with its sources and entries.',
  input: idInput,
  risk: 'destructive',
  atomic: true,
  run: ({ id }, context) => erase(context, { bases: [id] }),
});

const setBudget = defineUserOperation({
  name: 'set_knowledge_budget',
  description: 'Set how many tokens of knowledge may be added to a message.',
  input: z.object({ tokens: z.int().min(0).max(20_000) }),
  risk: 'record',
  atomic: true,
  run: ({ tokens }, { db, now }) => writeSettings(db, { knowledgeTokens: tokens }, now()),
});

const priceEmbeddings = defineUserOperation({
  name: 'set_embedding_price',
  description: 'Say what a million tokens of an embedding model cost, in US dollars. Null takes that back.',
  input: z.object({ model: modelInput, price: z.number().min(0).max(100_000).nullable() }),
  risk: 'record',
  atomic: true,
  async run({ model, price }, { db, now }) {
    const { [embeddingKey(model)]: _old, ...others } = (await readSettings(db)).embeddingPrices;
    const embeddingPrices = price === null ? others : { ...others, [embeddingKey(model)]: price };
    await writeSettings(db, { embeddingPrices }, now());
  },
});

export const baseOperations = [createBase, updateBase, deleteBase, setBudget, priceEmbeddings] as const;
