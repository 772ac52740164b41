import type { Table } from 'dexie';
import { z } from 'zod';
import type { LineComment } from '@/core/workspace/records';
import { text } from '@/store/shapes';
import { defineTable } from '@/store/table';

declare module '@/store/db' {
  interface Db {
    lineComments: Table<LineComment, string>;
  }
}

export const changeTables = [
  defineTable('lineComments', {
    indexes: 'id, chatId',
    erasedWith: { chatId: 'chats' },
    erasure: 'plain',
    copies: {
      shape: z.object({ id: text, chatId: text, path: text, quote: text, text }),
      merge: 'whole',
      fromBackup: 'harmless',
    },
    fork: 'skip',
  }),
];
