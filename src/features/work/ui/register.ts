import { FolderKanban, Lightbulb, SquareKanban } from 'lucide-react';
import { isClosed, tasksWhere } from '@/features/work/contract';
import { db } from '@/kit/db';
import { deferred, type PageFeature } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { ChatLinks } from './tasks/chat-links';

export const work: PageFeature = {
  slots: { 'chat.links': ChatLinks },
  lists: {
    screens: [
      {
        rank: 20,
        route: '/projects/:id?',
        home: '/projects',
        label: 'nav.projects',
        icon: FolderKanban,
        onPhoneBar: true,
        view: deferred(async () => (await import('./projects/projects-screen')).ProjectsScreen, Loading),
      },
      {
        rank: 30,
        route: '/tasks/:id?',
        home: '/tasks',
        label: 'nav.tasks',
        icon: SquareKanban,
        onPhoneBar: true,
        view: deferred(async () => (await import('./tasks/tasks-screen')).TasksScreen, Loading),
      },
      {
        rank: 40,
        route: '/ideas/:id?',
        home: '/ideas',
        label: 'nav.ideas',
        icon: Lightbulb,
        view: deferred(async () => (await import('./ideas/ideas-screen')).IdeasScreen, Loading),
      },
    ],
    'chat.panelTabs': [
      {
        rank: 20,
        name: 'plan',
        label: 'panel.plan',
        wantsToOpen: async (chatId) => !(await tasksWhere(db, 'planId', chatId)).every(isClosed),
        view: deferred(async () => (await import('./tasks/plan-tab')).PlanTab, Loading),
      },
    ],
  },
  later: () => import('./later'),
};
