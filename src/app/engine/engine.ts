import { toFailure } from '@/base/errors';
import { watchJournal, watchRuns } from '@/core/agent/runner';
import { invoke } from '@/core/operations/invoke';
import type { Engine, Runtime } from '@/core/operations/operation';

export function createEngine(runtime: Runtime): Engine {
  return {
    invoke: (name, input, chatId) =>
      invoke(runtime, {
        id: runtime.newId(),
        name,
        input,
        caller: { kind: 'user', chatId },
        signal: new AbortController().signal,
      }).then(
        (result) => ({ result }),
        (error: unknown) => ({ failure: toFailure(error) }),
      ),
  };
}

/** Starts what goes on without being asked. `onError` gets the faults that no chat can show. */
export function startBackgroundWork(runtime: Runtime, onError: (error: unknown) => void): void {
  watchJournal(runtime, onError);
  watchRuns(runtime, onError);
  for (const { watch } of runtime.hooks) watch?.(runtime, onError);
}
