import type { Searchable } from '@/features/search/contract';
import { linked } from '@/store/live';
import type { Evaluation, Idea, Project, Task } from './contract';

export const taskText: Searchable<Task> = {
  kind: 'task',
  table: 'tasks',
  textOf: ({ title, description, criteria, rounds }) =>
    [title, description, ...criteria, ...rounds.map(({ comment }) => comment)].join('\n'),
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

export const evaluationText: Searchable<Evaluation> = {
  kind: 'idea',
  table: 'evaluations',
  textOf: ({ caseFor, caseAgainst, state }) =>
    [
      ...(state.status === 'done' ? [state.verdict.summary, ...state.verdict.firstTasks] : []),
      caseFor,
      caseAgainst,
    ].join('\n\n'),
  shownOf: () => '',
  timeOf: ({ updatedAt }) => updatedAt,
  async describe(db, { ideaId }) {
    const idea = await linked(db.ideas, ideaId);
    return idea && { title: idea.title, route: `/ideas/${ideaId}` };
  },
};

export const projectText: Searchable<Project> = {
  kind: 'project',
  table: 'projects',
  textOf: ({ name, description, instructions }) => [name, description, instructions].join('\n'),
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async (_db, { id, name, deletedAt }) =>
    deletedAt === null ? { title: name, route: `/projects/${id}` } : null,
};
