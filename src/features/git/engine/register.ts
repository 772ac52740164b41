import type { EngineFeature } from '@/core/operations/operation';
import { gitOperations } from './operations';
import { survey } from './survey';

export const git: EngineFeature = {
  operations: gitOperations,
  hooks: [
    {
      survey,
      async watch(runtime, onError) {
        try {
          if ((await runtime.db.gitLocks.count()) > 0)
            await (await import('./settle/publish')).recoverLocks(runtime);
        } catch (error) {
          onError(error);
        }
      },
    },
  ],
};
