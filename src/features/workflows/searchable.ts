import { textsIn } from '@/base/text';
import type { Searchable } from '@/features/search/contract';
import type { Workflow, WorkflowRun } from './contract';

export const workflowText: Searchable<Workflow> = {
  kind: 'workflow',
  table: 'workflows',
  textOf: ({ name, description, nodes, edges }) =>
    [
      name,
      description,
      ...nodes.flatMap(({ type: _type, join: _join, ...written }) => textsIn(written)),
      ...edges.map(({ when }) => when),
    ]
      .filter(Boolean)
      .join('\n'),
  shownOf: ({ name }) => name,
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async (_db, { id, name }) => ({ title: name, route: `/workflows/${id}` }),
};

export const runText: Searchable<WorkflowRun> = {
  kind: 'workflow',
  table: 'workflowRuns',
  rowsAtOnce: 100,
  textOf: ({ input, nodes }) => textsIn([input, Object.values(nodes).map(({ output }) => output)]).join('\n'),
  shownOf: () => '',
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async (_db, { id, workflowId, definition }) => ({
    title: definition.name,
    route: `/workflows/${workflowId}/${id}`,
  }),
};
