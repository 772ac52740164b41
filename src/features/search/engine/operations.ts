import { z } from 'zod';
import { defineOperation } from '@/core/operations/operation';
import { HIT_KINDS, type Hit } from '@/features/search/searchable';

const MAX_HITS = 20;

const searchHistory = defineOperation({
  name: 'search_history',
  description:
    "Search the text of the user's earlier chats, tasks, ideas and knowledge. Every word must occur.",
  input: z.object({ query: z.string().trim().min(1).max(500), kind: z.enum(HIT_KINDS).optional() }),
  // What it finds in other chats goes to this chat's model, so it asks first.
  risk: 'external',
  repeatable: true,
  reach: 'extra',
  async run({ query, kind }, { db }) {
    const hits: Hit[] = [];
    const search = (await import('./search')).createContentSearch(db, { inUse: 0, idle: 0 });
    await search({ text: query, kind, limit: MAX_HITS }, (found) => hits.push(...found));
    const lines = hits.map((hit) => {
      const id = hit.kind === 'chat' ? '' : ` ${hit.id}`;
      return `${hit.kind}${id} "${hit.title}", ${new Date(hit.time).toISOString().slice(0, 10)}: ${hit.snippet.join('')}`;
    });
    return { text: lines.join('\n') || 'Nothing found.' };
  },
});

export const searchOperations = [searchHistory] as const;
