import type { Table } from 'dexie';
import type { AllowedOrigin } from '@/features/mcp/contract';
import { defineTable } from '@/store/table';

declare module '@/store/db' {
  interface Db {
    origins: Table<AllowedOrigin, [string, string]>;
  }
}

export const webTables = [
  defineTable('origins', {
    indexes: '[chatId+origin], chatId',
    erasedWith: { chatId: 'chats' },
    erasure: 'plain',
    copies: 'local',
    fork: 'skip',
  }),
];
