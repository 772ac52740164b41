import { Workflow } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { readAgenda } from './agenda';

export const later: Additions = {
  lists: {
    'search.kinds': [{ rank: 35, kind: 'workflow', label: 'nav.workflows', icon: Workflow }],
    agenda: [{ rank: 40, read: readAgenda }],
    'work.projectSections': [
      { name: 'workflows', view: deferred(async () => (await import('./run-rows')).WorkflowRuns) },
    ],
    'audit.callers': [{ kind: 'workflow' }],
    toolLooks: [{ name: 'save_workflow', icon: Workflow, about: ['name'] }],
    shortcuts: [
      {
        rank: 60,
        title: 'shortcuts.canvas',
        keys: () => [
          ['shortcuts.canvas.select', 'Enter'],
          ['shortcuts.canvas.move', '← ↑ ↓ →'],
        ],
      },
    ],
  },
};
