import { z } from 'zod';
import { found } from '@/base/errors';
import { defineOperation, defineUserOperation, type FeatureHooks } from '@/core/operations/operation';
import type { Recall } from '@/features/knowledge/contract';
import { baseOperations, basesOf } from './bases';
import { agentOperations } from './for-agents';
import { reviewOperations } from './review';
import { sourceOperations } from './sources';
import { watchJobs } from './watch-jobs';

const MAX_SHOWN = 30;

const queryInput = z.object({ query: z.string().trim().min(1).max(2000) });

const searchKnowledge = defineOperation({
  name: 'search_knowledge',
  description: "Search the user's knowledge bases. Results can be cited.",
  input: queryInput,
  risk: 'read',
  needs: ['models'],
  repeatable: true,
  reach: 'extra',
  exposed: true,
  run: async ({ query }, context) => ({
    text: await (await import('./recall')).searchForAgent(context, query),
  }),
});

const searchBase = defineUserOperation({
  name: 'search_knowledge_base',
  description: 'Search one knowledge base as the agent would.',
  input: queryInput.extend({ id: z.string() }),
  risk: 'read',
  needs: ['models'],
  async run({ id, query }, context): Promise<Recall> {
    const bases = [found(await context.db.bases.get(id), 'knowledge base')];
    const { hits, failure } = await (
      await import('./search')
    ).search(context, { bases, query, signal: context.signal });
    return { found: hits.slice(0, MAX_SHOWN).map((hit) => hit.found), failure };
  },
});

export const knowledgeOperations = [
  searchKnowledge,
  searchBase,
  ...agentOperations,
  ...baseOperations,
  ...sourceOperations,
  ...reviewOperations,
] as const;

export const knowledgeHooks: FeatureHooks = {
  watch: watchJobs,
  exportAnswer: async (db, text) => (await import('./exported-citations')).spellOutCitations(db, text),
  async situation(store, chatId) {
    const names = (await basesOf(store, chatId)).map(({ name }) => name).join(', ');
    return { 'Knowledge bases': names && `${names}. Search them with use_tool search_knowledge {query}.` };
  },
  async recall(runtime, message, steps, signal) {
    if (!(await runtime.db.bases.count())) return null;
    return (await import('./recall')).recall(runtime, message, steps, signal);
  },
};
