import { Workflow } from 'lucide-react';
import { openRunOfTask } from '@/features/workflows/task-runs';
import { db } from '@/kit/db';
import { deferred, type Additions } from '@/kit/slots';
import { readAgenda } from './agenda';
import { RunNotice } from './run-notice';

export const later: Additions = {
  slots: {
    'work.aboutTask': deferred(async () => (await import('./task-run')).TaskRun),
    'chat.aboveComposer': RunNotice,
  },
  lists: {
    'search.kinds': [{ rank: 35, kind: 'workflow', label: 'nav.workflows', icon: Workflow }],
    'work.workers': [{ isAtWork: async (taskId) => (await openRunOfTask(db, taskId)) !== undefined }],
    recordKinds: [
      {
        label: 'kind.workflow',
        nameOf: async (stored, id) => (await stored.workflows.get(id))?.name,
        finder: {
          icon: Workflow,
          fills: (operation, field) => field === 'id' && /_workflows?$/.test(operation),
          list: async (stored) =>
            (await stored.workflows.toArray()).map(({ id, name }) => ({ id, title: name })),
        },
      },
      {
        label: 'kind.workflowRun',
        nameOf: async (stored, id) => (await stored.workflowRuns.get(id))?.definition.name,
      },
    ],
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
