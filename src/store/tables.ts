import type { Dexie } from 'dexie';
import type { Db } from './db';

export type TableName = Exclude<keyof Db, keyof Dexie>;

/**
 * How each table travels in backups and the mirror. Of two versions the later one wins, as a `whole` or
 * field by field. `local` tables never leave: keys, permissions, and whatever would start work elsewhere.
 * A table comes before those that it refers to, so a copy made during a run refers to nothing missing.
 */
export const TRAVEL = {
  settings: 'whole',
  providers: 'whole',
  usage: 'whole',
  audit: 'whole',
  memories: 'whole',
  skills: 'whole',
  knowledgeEvents: 'whole',
  knowledge: 'whole',
  sources: 'whole',
  bases: 'whole',
  mcpServers: 'whole',
  workflowRuns: 'whole',
  workflows: 'whole',
  tasks: 'fields',
  evaluations: 'whole',
  ideas: 'fields',
  projects: 'fields',
  seenTasks: 'whole',
  chats: 'fields',
  inbox: 'whole',
  entries: 'whole',
  calls: 'whole',
  images: 'whole',
  attachments: 'whole',
  seen: 'whole',
  drafts: 'whole',
  trails: 'whole',
  discards: 'whole',
  lineComments: 'whole',
  changeSets: 'whole',
  blobs: 'whole',

  secrets: 'local',
  tokens: 'local',
  allowedFiles: 'local',
  folders: 'local',
  grants: 'local',
  runs: 'local',
  drivenRuns: 'local',
  workflowSetups: 'local',
  pairings: 'local',
  origins: 'local',
  pythonPackages: 'local',
  loadedSkills: 'local',
  knowledgeJobs: 'local',
  vectors: 'local',
  requests: 'local',
  partials: 'local',
  device: 'local',
  changes: 'local',
  stamps: 'local',
  tallies: 'local',
} as const satisfies Record<TableName, 'whole' | 'fields' | 'local'>;

export type PortableTable = {
  [Name in TableName]: (typeof TRAVEL)[Name] extends 'local' ? never : Name;
}[TableName];

export function isPortable(name: string): name is PortableTable {
  return Object.hasOwn(TRAVEL, name) && TRAVEL[name as TableName] !== 'local';
}

export const PORTABLE_TABLES = Object.keys(TRAVEL).filter(isPortable);

export type RecordKey = string | number | (string | number)[];

export function recordId(table: string, key: RecordKey): string {
  return JSON.stringify([table, key]);
}

export function parseRecordId(id: string): [table: PortableTable, key: RecordKey] {
  return JSON.parse(id) as [PortableTable, RecordKey];
}
