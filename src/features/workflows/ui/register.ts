import { Workflow } from 'lucide-react';
import { db } from '@/kit/db';
import { deferred, type PageFeature } from '@/kit/slots';
import { Loading } from '@/kit/states';

export const workflows: PageFeature = {
  lists: {
    screens: [
      {
        rank: 60,
        route: '/workflows/:id?/:runId?',
        home: '/workflows',
        label: 'nav.workflows',
        icon: Workflow,
        view: deferred(async () => (await import('./workflows-screen')).WorkflowsScreen, Loading),
      },
    ],
    // A run keeps its draft, and makes its calls, in a chat with the run's id.
    chatOwners: [
      {
        routeOf: (chatId) =>
          db.workflowRuns.get(chatId, (run) => run && `/workflows/${run.workflowId}/${run.id}`),
      },
    ],
  },
  later: () => import('./later'),
};
