import { lineUp } from '@/core/operations/line-up';
import type { EngineFeature } from '@/core/operations/operation';
import { checkOperations } from './operations';

export const checks: EngineFeature = {
  operations: checkOperations,
  hooks: [
    {
      survey: async (...args) => (await import('./survey')).survey(...args),
      watchCommand: async (...args) => (await import('./watch-command')).watchCommand(...args),
      // A run holds its lock to the end, so a row that is still there then was left by a tab that has closed.
      watch: (runtime, onError) =>
        lineUp(
          runtime,
          {
            kind: 'checks',
            due: () => runtime.db.runningChecks.toCollection().primaryKeys(),
            work: (chatId) => runtime.db.runningChecks.delete(chatId),
          },
          onError,
        ),
    },
  ],
};
