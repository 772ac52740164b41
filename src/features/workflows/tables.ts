import type { Table } from 'dexie';
import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { isClosed, type Task } from '@/features/work/contract';
import { editsOfFormat1 } from '@/store/edits';
import { toJson } from '@/store/json';
import { edits, text } from '@/store/shapes';
import { defineTable } from '@/store/table';
import {
  DEFAULT_ROUNDS,
  NODE_TYPES,
  type DrivenRun,
  type Workflow,
  type WorkflowRun,
  type WorkflowSetup,
} from './contract';
import { stepsOf, taskIdOf } from './graph';

declare module '@/store/db' {
  interface Db {
    workflowRuns: Table<WorkflowRun, string>;
    workflows: Table<Workflow, string>;
    workflowSetups: Table<WorkflowSetup, string>;
    drivenRuns: Table<DrivenRun, string>;
  }
}

const graph = z.object({
  name: text,
  inputs: z.array(text),
  nodes: z.array(z.object({ id: text, type: z.enum(NODE_TYPES), x: z.number(), y: z.number() })),
  edges: z.array(z.object({ from: text, to: text, when: text })),
});

const workflowRuns = defineTable('workflowRuns', {
  indexes: 'id, workflowId, taskId',
  erasedWith: { workflowId: 'workflows' },
  erasure: 'plain',
  namesBlobs: true,
  copies: {
    shape: z.object({
      id: text,
      workflowId: text,
      definition: graph,
      status: text,
      nodes: z.record(text, z.object({ status: text })),
      events: z.array(z.object({ node: text })),
    }),
    merge: 'whole',
    // An approval that had not taken effect is asked for again.
    fromBackup: {
      disarm(run) {
        const nodes = Object.entries(run.nodes).map(([id, { approved: _a, granted: _g, ...node }]) => [
          id,
          node,
        ]);
        return { ...run, nodes: Object.fromEntries(nodes) };
      },
    },
  },
  fork: 'skip',
  migrations: {
    2: {
      row(row) {
        const { definition, input } = row as unknown as WorkflowRun;
        const taskId = taskIdOf(definition, input);
        return {
          ...row,
          definition: { ...definition, maxRounds: DEFAULT_ROUNDS },
          ...(taskId && { taskId }),
        };
      },
      // A run of format 1 drafted apart from its task. The task's latest draft of that kind becomes its own.
      async database(transaction) {
        const runs = await transaction.table<WorkflowRun>('workflowRuns').reverse().toArray();
        for (const { id, taskId } of runs) {
          if (!taskId || (await transaction.table('drafts').where({ chatId: id }).count()) === 0) continue;
          const task = await transaction.table<Task>('tasks').get(taskId);
          if (task && !task.chatId && !isClosed(task))
            await transaction.table('tasks').update(taskId, { chatId: id });
        }
      },
    },
  },
});

/** What it says, however its nodes are laid out and its fields are ordered. */
function textOf(workflow: Workflow): string {
  return toJson([workflow.name, workflow.description, stepsOf(workflow)]);
}

const workflows = defineTable('workflows', {
  indexes: 'id',
  erasedWith: {},
  erasure: { final: true },
  copies: {
    shape: graph.extend({ id: text, edits }),
    merge: (later, earlier, id) =>
      textOf(later) === textOf(earlier) ? [later] : [later, { ...earlier, id, name: `${earlier.name} (2)` }],
    fromBackup: {
      // A new one runs only when it is started, but one that is here may have a schedule.
      disarm: (workflow, own) => (!own || textOf(own) === textOf(workflow) ? workflow : null),
      describe: ({ name, nodes }) => ({
        effect: 'instructs',
        title: name,
        text: nodes.map(({ x: _x, y: _y, ...node }) => JSON.stringify(node)).join('\n'),
      }),
    },
  },
  fork: 'skip',
  migrations: {
    2: { row: (row) => ({ ...row, maxRounds: DEFAULT_ROUNDS, edits: editsOfFormat1(row.updatedAt) }) },
  },
});

const workflowSetups = defineTable('workflowSetups', {
  indexes: 'workflowId, dueAt',
  erasedWith: { workflowId: 'workflows' },
  erasure: 'plain',
  copies: 'local',
  fork: 'skip',
});

const drivenRuns = defineTable('drivenRuns', {
  indexes: 'runId',
  erasedWith: { runId: 'workflowRuns' },
  erasure: {
    check() {
      throw new DeskhandError('workflow_busy', 'Cancel its open runs first.');
    },
  },
  copies: 'local',
  fork: 'skip',
});

export const workflowTables = [workflowRuns, workflows, workflowSetups, drivenRuns];
