import type { EngineFeature } from '@/core/operations/operation';
import { taskOfChat } from '@/features/work/contract';
import { openRunOfTask } from '@/features/workflows/task-runs';
import { workflowHooks, workflowOperations } from './operations';
import { taskHooks } from './rework';

export const workflows: EngineFeature = {
  operations: workflowOperations,
  hooks: [
    workflowHooks,
    taskHooks,
    {
      async branchPrefix(db, chatId) {
        const task = await taskOfChat(db, chatId);
        const run = task ? await openRunOfTask(db, task.id) : await db.workflowRuns.get(chatId);
        return run?.trigger === 'schedule' ? 'maintenance/' : undefined;
      },
    },
  ],
};
