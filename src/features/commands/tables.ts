import type { Table } from 'dexie';
import { defineTable } from '@/store/table';
import type { PythonPackage } from './contract';

declare module '@/store/db' {
  interface Db {
    pythonPackages: Table<PythonPackage, string>;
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
];
