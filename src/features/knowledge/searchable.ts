import type { Searchable } from '@/features/search/contract';
import type { KnowledgeEntry } from './contract';

export const knowledgeText: Searchable<KnowledgeEntry> = {
  kind: 'knowledge',
  table: 'knowledge',
  textOf: ({ title, body, tags }) => [title, body, ...tags].join('\n'),
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async (_db, { id, baseId, title, status }) =>
    status === 'approved' || status === 'draft'
      ? { title, route: `/knowledge/${baseId}?tab=${status}&entry=${id}` }
      : null,
};
