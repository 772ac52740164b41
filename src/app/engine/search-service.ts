import { toFailure, type Failure } from '@/base/errors';
import { budgetOf, inTurns } from '@/base/search-memory';
import type { KeySource } from '@/core/secrets/stored-keys';
import type { FileStore } from '@/core/workspace/disk/disk';
import {
  findInWorkspace,
  type FileQuery,
  type TextMatches,
  type TextQuery,
} from '@/core/workspace/search/search';
import { TextSearch } from '@/core/workspace/search/text-search';
import { openWorkspace } from '@/core/workspace/open';
import { PROGRESS_CHANNEL } from '@/features/commands/contract';
import type { CallProgress } from '@/sandbox/kernel/protocol';

/** About 16,000 source files. */
const MEGABYTES = 128;

export type Answer<T> = { value: T } | { failure: Failure };

/** What the search worker offers. It opens the chat's workspace itself, so the same guards hold there. */
export interface SearchService {
  findFiles: (chatId: string, query: FileQuery) => Promise<Answer<string[]>>;
  findText: (chatId: string, query: TextQuery) => Promise<Answer<TextMatches>>;
  /** Answers whenever the worker is not stuck in a pattern. */
  ping: () => void;
}

async function answer<T>(work: () => Promise<T>): Promise<Answer<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { failure: toFailure(error) };
  }
}

export function createSearchService(store: FileStore & KeySource): SearchService {
  const budget = budgetOf(MEGABYTES);
  const search = new TextSearch(budget.inUse, store);
  const inTurn = inTurns(() => search.shrink(budget.idle));
  const channel = new BroadcastChannel(PROGRESS_CHANNEL);
  function report({ callId }: TextQuery, share?: number): void {
    if (!callId) return;
    channel.postMessage({ callId, output: '', loading: { what: 'files', share } } satisfies CallProgress);
  }
  return {
    findFiles: (chatId, query) =>
      answer(async () => findInWorkspace(await openWorkspace(store, chatId), query)),
    findText: (chatId, query) =>
      answer(() =>
        inTurn(async () =>
          search.find(await openWorkspace(store, chatId), query, (share) => report(query, share)),
        ),
      ),
    ping: () => {},
  };
}
