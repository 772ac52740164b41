import type { Entry } from '@/core/chat/records';
import type { KnowledgeEntry } from '@/features/knowledge/contract';
import type { Idea, Task } from '@/features/work/contract';
import type { Db } from '@/store/db';

export const HIT_KINDS = ['chat', 'task', 'idea', 'knowledge'] as const;
export type HitKind = (typeof HIT_KINDS)[number];

export interface SearchQuery {
  /** Every word, or quoted phrase, must occur. Letter case does not count. */
  text: string;
  kind?: HitKind;
  /** Leaves out what is older. */
  since?: number;
  limit: number;
}

export interface Hit {
  kind: HitKind;
  id: string;
  title: string;
  time: number;
  /** The screen that shows it. */
  route: string;
  /** The text around the match. Its odd parts are the matches. */
  snippet: string[];
}

export interface Searchable<Row> {
  table: string;
  textOf(row: Row): string;
  timeOf(row: Row): number;
  /** Null for a record that is in the trash. */
  describe(db: Db, row: Row): Promise<Pick<Hit, 'title' | 'route'> | null>;
}

const chat: Searchable<Entry> = {
  table: 'entries',
  textOf: (entry) => (entry.kind === 'user' || entry.kind === 'assistant' ? entry.text : ''),
  timeOf: ({ createdAt }) => createdAt,
  async describe(db, { chatId, id }) {
    const owner = await db.chats.get(chatId);
    const root = owner?.parentId ? await db.chats.get(owner.parentId) : owner;
    return owner && root?.deletedAt === null
      ? { title: owner.title, route: `/chat/${chatId}?at=${id}` }
      : null;
  },
};

const task: Searchable<Task> = {
  table: 'tasks',
  textOf: ({ title, description, criteria }) => [title, description, ...criteria].join('\n'),
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async (_db, { id, title, deletedAt }) =>
    deletedAt === null ? { title, route: `/tasks/${id}` } : null,
};

const idea: Searchable<Idea> = {
  table: 'ideas',
  textOf: ({ title, description, tags }) => [title, description, ...tags].join('\n'),
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async (_db, { id, title, deletedAt }) =>
    deletedAt === null ? { title, route: `/ideas/${id}` } : null,
};

const knowledge: Searchable<KnowledgeEntry> = {
  table: 'knowledge',
  textOf: ({ title, body, tags }) => [title, body, ...tags].join('\n'),
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async (_db, { id, baseId, title, status }) =>
    status === 'approved' || status === 'draft'
      ? { title, route: `/knowledge/${baseId}?tab=${status}&entry=${id}` }
      : null,
};

/** What search covers. Each table's key is `id`, and rises with time. */
export const SEARCHABLE: Record<HitKind, Searchable<{ id: string }>> = { chat, task, idea, knowledge };
