import { toFailure, type Failure } from '@/base/errors';
import { watchJournal, watchRuns } from '@/core/agent/runner';
import { invoke } from '@/core/operations/invoke';
import type { Result, Runtime } from '@/core/operations/operation';
import { watchDeadlines } from '@/features/chats/engine/deadlines';
import { watchTitles } from '@/features/chats/engine/titles';

/** What a tab's screens can ask of its worker. A failure is returned, since a thrown one loses its code. */
export interface Engine {
  invoke: (
    name: string,
    input: unknown,
    chatId?: string,
  ) => Promise<{ result: Result<unknown> } | { failure: Failure }>;
}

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
  watchTitles(runtime, onError);
  watchDeadlines(runtime, onError);
  for (const { watch } of runtime.hooks) watch?.(runtime, onError);
}
