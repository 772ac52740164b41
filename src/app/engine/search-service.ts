import { hasCode, toFailure, type Failure } from '@/base/errors';
import { budgetOf, inTurns } from '@/base/search-memory';
import type { KeySource } from '@/core/secrets/stored-keys';
import type { FileStore } from '@/core/workspace/disk/disk';
import {
  findInWorkspace,
  type FileQuery,
  type Narrowing,
  type TextMatches,
  type TextQuery,
} from '@/core/workspace/search/search';
import { FileIndex } from '@/core/workspace/search/file-index';
import { narrow } from '@/core/workspace/search/narrow';
import { readAhead } from '@/core/workspace/search/read-ahead';
import { findText } from '@/core/workspace/search/text-search';
import { onRevoked } from '@/core/workspace/disk/grants';
import { openWorkspace } from '@/core/workspace/open';
import { PROGRESS_CHANNEL } from '@/features/commands/contract';
import type { CallProgress } from '@/sandbox/kernel/protocol';
import { untilQuiet } from './quiet';

/** About 16,000 source files. */
const MEGABYTES = 128;

export type Answer<T> = { value: T } | { failure: Failure };

/** What the search worker offers. It opens the chat's workspace itself, so the same guards hold there. */
export interface SearchService {
  findFiles: (chatId: string, query: FileQuery) => Promise<Answer<string[]>>;
  findText: (chatId: string, query: TextQuery) => Promise<Answer<TextMatches>>;
  narrow: (chatId: string, query: Narrowing) => Promise<Answer<string[] | null>>;
  readAhead: (chatId: string) => void;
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
  let index = new FileIndex(budget.inUse, store);
  const inTurn = inTurns(() => index.texts.shrink(budget.idle));
  let ahead: { folder: string } | undefined;
  onRevoked(store.db, () => {
    [index, ahead] = [new FileIndex(budget.inUse, store), undefined];
  });

  /** Only the folder that was opened last is read. */
  async function readFolderOf(chatId: string): Promise<void> {
    const workspace = await openWorkspace(store, chatId);
    const folder = workspace.workingDirectory;
    if (!folder || ahead?.folder === folder) return;
    const own = (ahead = { folder });
    async function turn(): Promise<void> {
      await untilQuiet();
      if (ahead !== own) throw new Error('Another folder was opened.');
    }
    await readAhead(index, workspace, { turn, budget: budget.idle }).catch((error: unknown) => {
      // It is tried again once the user has given the permission.
      if (ahead === own && hasCode(error, 'lapsed_grant', 'folder_missing')) ahead = undefined;
    });
  }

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
          findText(index, openWorkspace(store, chatId), query, (share) => report(query, share)),
        ),
      ),
    narrow: (chatId, query) =>
      answer(() => inTurn(async () => narrow(index, openWorkspace(store, chatId), query))),
    // A search meets the same fault, and reports it.
    readAhead: (chatId) => void readFolderOf(chatId).catch(() => {}),
    ping: () => {},
  };
}
