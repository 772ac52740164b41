import type { Table } from 'dexie';
import { defineTable } from '@/store/table';
import type { GitHost, HeldLocks, PushedBranch, StagedFile } from './contract';

declare module '@/store/db' {
  interface Db {
    gitStage: Table<StagedFile, [string, string, string]>;
    gitLocks: Table<HeldLocks, string>;
    gitHosts: Table<GitHost, string>;
    pushedBranches: Table<PushedBranch, string>;
  }
}

/** These say something about one device's repository or tokens, so they stay there. */
const local = { erasure: 'plain', copies: 'local', fork: 'skip' } as const;

export const gitTables = [
  defineTable('gitStage', {
    indexes: '[chatId+repository+name], [chatId+repository], chatId, folderId',
    erasedWith: { chatId: 'chats', folderId: 'folders' },
    ...local,
  }),
  defineTable('gitLocks', { indexes: 'id, folderId', erasedWith: { folderId: 'folders' }, ...local }),
  defineTable('gitHosts', { indexes: 'origin', erasedWith: {}, ...local }),
  defineTable('pushedBranches', {
    indexes: 'chatId, folderId',
    erasedWith: { chatId: 'chats', folderId: 'folders' },
    ...local,
  }),
];
