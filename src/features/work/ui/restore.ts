import type { Trashed } from '@/features/trash/contract';
import type { TrashKind } from '@/features/work/contract';
import { attempt } from '@/kit/attempt';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { showToast } from '@/kit/toasts';

type Kind = Exclude<TrashKind, 'chat'>;

export async function restore(kind: Kind, id: string): Promise<void> {
  if (kind !== 'project') await invoke(`restore_${kind}`, { id });
  else if ((await invoke('restore_project', { id })).lostFolder) showToast({ text: t('trash.lostFolder') });
}

export function offerRestore(kind: Kind, id: string, title: string): void {
  const action = { label: t('chats.restore'), run: () => void attempt(() => restore(kind, id)) };
  showToast({ text: t('trash.moved', { title }), action });
}

// A null is not indexed, so each index holds only what is in the trash.
export const TRASHED: Trashed[] = [
  {
    kind: 'project',
    label: 'kind.project',
    list: async () =>
      (await db.projects.orderBy('deletedAt').toArray()).map((project) => ({
        ...project,
        title: project.name,
      })),
    restore: (id) => restore('project', id),
  },
  {
    kind: 'idea',
    label: 'kind.idea',
    list: () => db.ideas.orderBy('deletedAt').toArray(),
    restore: (id) => restore('idea', id),
  },
  {
    kind: 'task',
    label: 'kind.task',
    list: async () =>
      (await db.tasks.orderBy('deletedAt').toArray()).filter(({ deletedWith }) => !deletedWith),
    restore: (id) => restore('task', id),
  },
];
