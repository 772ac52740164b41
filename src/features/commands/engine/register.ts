import { lineUp } from '@/core/operations/line-up';
import type { EngineFeature } from '@/core/operations/operation';
import { sandboxOperations } from './operations';

export const commands: EngineFeature = {
  operations: sandboxOperations,
  hooks: [
    {
      tryCommand: async (...args) => (await import('./run')).tryCommand(...args),
      askServer: async (...args) => (await import('./servers/reach')).askServer(...args),
      startAssistant: async (...args) => (await import('./servers/assistant')).startAssistant(...args),
      // A server holds its lock to the end, so one that has not ended by then was left by a tab that has closed.
      watch: (runtime, onError) =>
        lineUp(
          runtime,
          {
            kind: 'server',
            due: () => runtime.db.servers.where('state').notEqual('ended').primaryKeys(),
            work: async (id) => {
              await runtime.db.servers.update(id, (row) => {
                if (row.state !== 'ended')
                  Object.assign(row, { state: 'ended', ending: { why: 'tabClosed' } });
              });
            },
          },
          onError,
        ),
    },
  ],
};
