import type { Searchable } from '@/features/search/contract';
import type { KnowledgeBase, KnowledgeEntry, Source } from './contract';

export const knowledgeText: Searchable<KnowledgeEntry> = {
  kind: 'knowledge',
  table: 'knowledge',
  textOf: ({ title, body, tags, evidence }) =>
    [title, body, ...tags, ...evidence.map(({ quote }) => quote)].join('\n'),
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async (_db, { id, baseId, title, status }) =>
    status === 'merged' ? null : { title, route: `/knowledge/${baseId}?tab=${status}&entry=${id}` },
};

/** For the agent, which is not to take what was rejected or is out of date for knowledge. */
export const currentKnowledgeText: Searchable<KnowledgeEntry> = {
  ...knowledgeText,
  async describe(db, entry) {
    const { staleAmong } = await import('./staleness');
    const isCurrent = entry.status !== 'rejected' && (await staleAmong(db, [entry])).size === 0;
    return isCurrent ? knowledgeText.describe(db, entry) : null;
  },
};

export const baseText: Searchable<KnowledgeBase> = {
  kind: 'knowledge',
  table: 'bases',
  textOf: ({ name }) => name,
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async (_db, { id, name }) => ({ title: name, route: `/knowledge/${id}` }),
};

export const sourceText: Searchable<Source> = {
  kind: 'source',
  table: 'sources',
  rowsAtOnce: 10,
  textOf: ({ name, text }) => `${name}\n${text}`,
  shownOf: () => '',
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async (_db, { baseId, name }) => ({ title: name, route: `/knowledge/${baseId}` }),
};
