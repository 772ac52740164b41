import { z } from 'zod';
import { defineOperation, type Operation } from '@/core/operations/operation';
import type { History, Hit } from '@/features/search/contract';

const MAX_HITS = 20;

interface Query {
  query: string;
  kind?: string;
}

export const searchOperations = ({
  kinds,
  load,
}: History): [Operation<'search_history', z.ZodType<Query, Query>, undefined>] => [
  defineOperation({
    name: 'search_history',
    description: `Search the text of the user's earlier records, of these kinds: ${kinds.join(', ')}. Every word must occur.`,
    input: z.object({
      query: z.string().trim().min(1).max(500),
      kind: z.enum(kinds).optional(),
    }),
    // What it finds in other chats goes to this chat's model, so it asks first.
    risk: 'external',
    repeatable: true,
    reach: 'extra',
    async run({ query, kind }, { db }) {
      const hits: Hit[] = [];
      const search = (await import('./search')).createContentSearch(db, await load(), { inUse: 0, idle: 0 });
      await search({ text: query, kind, limit: MAX_HITS }, (found) => hits.push(...found));
      const lines = hits.map((hit) => {
        const id = hit.kind === 'chat' ? '' : ` ${hit.id}`;
        return `${hit.kind}${id} "${hit.title}", ${new Date(hit.time).toISOString().slice(0, 10)}: ${hit.snippet.join('')}`;
      });
      return { text: lines.join('\n') || 'Nothing found.' };
    },
  }),
];
