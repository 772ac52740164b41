import type { Table } from 'dexie';
import type { Secret } from '@/core/models/records';
import { defineTable } from '@/store/table';
import type { AllowedFile, KnownToken } from './records';
import { dropUnusedTokens } from './token-erasure';

declare module '@/store/db' {
  interface Db {
    secrets: Table<Secret, string>;
    tokens: Table<KnownToken, string>;
    allowedFiles: Table<AllowedFile, [string, string]>;
  }
}

export const secretTables = [
  defineTable('secrets', { indexes: 'id', erasedWith: {}, erasure: 'plain', copies: 'local', fork: 'skip' }),
  defineTable('allowedFiles', {
    indexes: '[folderId+path]',
    erasedWith: { folderId: 'folders' },
    erasure: 'plain',
    copies: 'local',
    fork: 'skip',
  }),
  defineTable('tokens', {
    indexes: 'placeholder',
    erasedWith: {},
    erasure: { after: dropUnusedTokens },
    copies: 'local',
    fork: 'skip',
  }),
];
