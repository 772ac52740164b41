import { FolderKanban, Lightbulb, SquareKanban } from 'lucide-react';
import { BOARD, tasksWhere } from '@/features/work/contract';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import type { Choice } from '@/kit/picker';
import type { PaletteGroup, PalettePlace } from '@/kit/places';
import { isLive } from '@/store/live';
import { parseCapture } from './ideas/capture';
import { STATUS_ICONS } from './tasks/task-look';

export const GROUPS: PaletteGroup[] = [
  {
    heading: 'nav.projects',
    choices: async ({ navigate }) =>
      (await db.projects.toArray()).filter(isLive).map(({ id, name, description, group }) => ({
        key: id,
        icon: FolderKanban,
        label: name,
        detail: description,
        keywords: group,
        run: () => navigate(`/projects/${id}`),
      })),
  },
  {
    heading: 'nav.tasks',
    choices: async ({ navigate }) =>
      (await tasksWhere(db, 'planId', BOARD))
        .sort((a, b) => b.updatedAt - a.updatedAt)
        .map(({ id, title, description, status }) => ({
          key: id,
          icon: STATUS_ICONS[status],
          label: title,
          detail: description,
          run: () => navigate(`/tasks/${id}`),
        })),
  },
  {
    heading: 'nav.ideas',
    choices: async ({ navigate }) =>
      (await db.ideas.toArray())
        .filter(isLive)
        .reverse()
        .map(({ id, title, description, tags }) => ({
          key: id,
          icon: Lightbulb,
          label: title,
          detail: description,
          keywords: tags.map((tag) => `#${tag}`).join(' '),
          run: () => navigate(`/ideas/${id}`),
        })),
  },
];

/** What was typed, as something new. */
export function creations(title: string, { navigate }: PalettePlace): Choice[] {
  return [
    {
      key: 'new:idea',
      icon: Lightbulb,
      label: t('palette.newIdea', { title }),
      run: async () => navigate(`/ideas/${(await invoke('create_idea', parseCapture(title))).id}`),
    },
    {
      key: 'new:task',
      icon: SquareKanban,
      label: t('palette.newTask', { title }),
      run: async () => navigate(`/tasks/${(await invoke('create_task', { title })).id}`),
    },
    {
      key: 'new:project',
      icon: FolderKanban,
      label: t('palette.newProject', { title }),
      run: async () => navigate(`/projects/${(await invoke('create_project', { name: title })).id}`),
    },
  ];
}
