import type { Table } from 'dexie';
import type { Bytes } from '@/base/entries';
import { defineTable } from '@/store/table';
import type { PythonPackage, Server } from './contract';

export interface ScratchEntry {
  path: string;
  /** `gone` hides a file of a cache on the disk, which a tool has removed. */
  kind: 'file' | 'directory' | 'gone';
  size: number;
  /** The cache, or the entry of `/tmp`, that it is part of. */
  root: string;
  /** Absent in `/tmp`. */
  folderId?: string;
  /** The date that programs see. */
  modifiedAt: number;
  storedAt: number;
}

declare module '@/store/db' {
  interface Db {
    servers: Table<Server, string>;
    pythonPackages: Table<PythonPackage, string>;
    /** What a chat's scratch holds, in one row, which a command reads when it starts. */
    scratch: Table<{ chatId: string; entries: ScratchEntry[]; size: number; usedAt: number }, string>;
    scratchFiles: Table<{ chatId: string; path: string; bytes: Bytes }, [string, string]>;
  }
}

export const commandTables = [
  defineTable('pythonPackages', {
    indexes: 'name',
    erasedWith: {},
    erasure: 'plain',
    copies: 'local',
    fork: 'skip',
  }),
  defineTable('servers', {
    indexes: 'id, chatId, state',
    erasedWith: { chatId: 'chats' },
    erasure: 'plain',
    copies: 'local',
    fork: 'skip',
  }),
  defineTable('scratch', {
    indexes: 'chatId, [usedAt+size+chatId]',
    erasedWith: { chatId: 'chats' },
    erasure: 'plain',
    copies: 'local',
    fork: 'skip',
  }),
  defineTable('scratchFiles', {
    indexes: '[chatId+path]',
    erasedWith: { chatId: 'chats' },
    erasure: 'plain',
    copies: 'local',
    fork: 'skip',
  }),
];
