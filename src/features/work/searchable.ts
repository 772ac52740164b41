import type { Searchable } from '@/features/search/contract';
import type { Idea, Task } from './contract';

export const taskText: Searchable<Task> = {
  kind: 'task',
  table: 'tasks',
  textOf: ({ title, description, criteria }) => [title, description, ...criteria].join('\n'),
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async (_db, { id, title, deletedAt }) =>
    deletedAt === null ? { title, route: `/tasks/${id}` } : null,
};

export const ideaText: Searchable<Idea> = {
  kind: 'idea',
  table: 'ideas',
  textOf: ({ title, description, tags }) => [title, description, ...tags].join('\n'),
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async (_db, { id, title, deletedAt }) =>
    deletedAt === null ? { title, route: `/ideas/${id}` } : null,
};
