import type { Table } from 'dexie';
import { z } from 'zod';
import { text, time } from '@/store/shapes';
import { defineTable } from '@/store/table';
import type { Basis, CheckList, CheckRun, RunningCheck } from './contract';

declare module '@/store/db' {
  interface Db {
    checkLists: Table<CheckList, string>;
    /** The latest run of each check in a chat. */
    checkRuns: Table<CheckRun & { basis: Basis }, [string, string]>;
    runningChecks: Table<RunningCheck, string>;
  }
}

/** A run says something about one device's disk, so it stays there. */
const ofChat = { erasedWith: { chatId: 'chats' }, erasure: 'plain', copies: 'local', fork: 'skip' } as const;

export const checkTables = [
  defineTable('checkRuns', { indexes: '[chatId+command], [chatId+endedAt], chatId', ...ofChat }),
  defineTable('runningChecks', { indexes: 'chatId', ...ofChat }),
  defineTable('checkLists', {
    indexes: 'id',
    erasedWith: { id: ['projects', 'folders'] },
    erasure: 'plain',
    copies: {
      shape: z.object({ id: text, commands: z.array(text), updatedAt: time }),
      merge: 'whole',
      // The agent is told to run them.
      fromBackup: {
        disarm: (row, own) =>
          row.commands.length === 0 || String(own?.commands) === String(row.commands) ? row : null,
        describe: ({ commands }) => ({
          effect: 'instructs',
          title: commands[0] ?? '',
          text: commands.join('\n'),
        }),
      },
    },
    fork: 'skip',
  }),
];
