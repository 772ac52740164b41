import type { Searchable } from '@/features/search/contract';
import { projectById } from '@/features/work/contract';
import { isLive } from '@/store/live';
import type { Memory } from './contract';

export const memoryText: Searchable<Memory> = {
  kind: 'memory',
  table: 'memories',
  textOf: ({ title, text, proposal }) => [title, text, proposal?.text].filter(Boolean).join('\n'),
  timeOf: ({ updatedAt }) => updatedAt,
  async describe(db, { projectId, title }) {
    const project = projectId ? await projectById(db, projectId) : undefined;
    if (projectId && !isLive(project)) return null;
    return { title: title || (project?.name ?? ''), route: `/settings/memory/${projectId ?? ''}` };
  },
};
