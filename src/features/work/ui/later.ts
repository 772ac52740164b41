import { FolderKanban, Lightbulb, ListChecks, SquareKanban } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { evaluations, reviews } from './agenda';
import { creations, GROUPS } from './palette';
import { ProjectSelect } from './projects/project-select';
import { RECORD_KINDS } from './record-kinds';
import { TRASHED } from './restore';
import { TaskCounts } from './tasks/task-counts';

export const later: Additions = {
  slots: {
    'home.sections': TaskCounts,
    'work.projectSelect': ProjectSelect,
    'work.sendBack': deferred(async () => (await import('./tasks/send-back')).SendBack),
  },
  lists: {
    agenda: [
      { rank: 30, read: evaluations },
      { rank: 70, read: reviews },
    ],
    paletteGroups: GROUPS.map((group) => ({ ...group, rank: 20 })),
    paletteCreations: [{ choices: creations }],
    recordKinds: RECORD_KINDS,
    'trash.kinds': TRASHED,
    'search.kinds': [
      { rank: 15, kind: 'project', label: 'nav.projects', icon: FolderKanban },
      { rank: 20, kind: 'task', label: 'search.kind.task', icon: SquareKanban },
      { rank: 30, kind: 'idea', label: 'search.kind.idea', icon: Lightbulb },
    ],
    toolLooks: [
      { name: 'task_manager', icon: ListChecks, about: ['title'] },
      { name: 'create_task', icon: SquareKanban, about: ['title'] },
      { name: 'create_idea', icon: Lightbulb, about: ['title'] },
      { name: 'create_project', icon: FolderKanban, about: ['name'] },
    ],
    shortcuts: [
      {
        rank: 50,
        title: 'shortcuts.board',
        keys: () => [
          ['shortcuts.board.card', '← ↑ ↓ →'],
          ['shortcuts.board.status', 'Shift+← Shift+→'],
          ['shortcuts.board.order', 'Shift+↑ Shift+↓'],
        ],
      },
    ],
  },
};
