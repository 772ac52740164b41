import type { Searchable } from '@/features/search/contract';
import { projectById } from '@/features/work/contract';
import { isLive } from '@/store/live';
import type { CheckList } from './contract';

export const checkText: Searchable<CheckList> = {
  kind: 'project',
  table: 'checkLists',
  textOf: ({ commands }) => commands.join('\n'),
  shownOf: () => '',
  timeOf: ({ updatedAt }) => updatedAt,
  async describe(db, { id }) {
    const [project, folder] = [await projectById(db, id), await db.folders.get(id)];
    if (isLive(project)) return { title: project.name, route: `/projects/${id}` };
    return folder ? { title: folder.name, route: '/settings/folders' } : null;
  },
};
