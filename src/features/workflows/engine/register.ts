import type { EngineFeature } from '@/core/operations/operation';
import { workflowHooks, workflowOperations } from './operations';

export const workflows: EngineFeature = {
  operations: workflowOperations,
  hooks: [
    workflowHooks,
    {
      branchPrefix: async (db, chatId) =>
        (await db.workflowRuns.get(chatId))?.trigger === 'schedule' ? 'maintenance/' : undefined,
    },
  ],
};
