import { Dexie, type DexieOptions, type Table } from 'dexie';
import type { Attachment } from '@/core/chat/attachment-records';
import type { Call, Chat, Entry, InboxItem, PartialReply, Run } from '@/core/chat/records';
import type { Provider, Secret, SentRequest, StoredImage, UsageRow } from '@/core/models/records';
import type { AuditRow } from '@/core/operations/audit-records';
import type { AllowedFile, KnownToken } from '@/core/secrets/records';
import type {
  ChangeSet,
  Discard,
  DraftFile,
  Folder,
  Grant,
  SeenFile,
  StoredBlob,
  LineComment,
  Trail,
} from '@/core/workspace/records';
import type { PythonPackage } from '@/features/commands/contract';
import type {
  KnowledgeBase,
  KnowledgeEntry,
  KnowledgeEvent,
  KnowledgeJob,
  PassageVector,
  Source,
} from '@/features/knowledge/contract';
import type { AllowedOrigin, McpServer, Pairing } from '@/features/mcp/contract';
import type { Memory } from '@/features/memory/contract';
import type { LoadedSkill, StoredSkill } from '@/features/skills/contract';
import type { Evaluation, Idea, Project, SeenTask, Task } from '@/features/work/contract';
import type { DrivenRun, Workflow, WorkflowRun, WorkflowSetup } from '@/features/workflows/contract';
import { changeLog } from './change-log';
import type { Change, Stamp } from './device-records';
import type { StoredRecord } from './migration';
import { MIGRATIONS } from './migrations';
import { dropTallies, type Tally } from './tallies';

export interface Db extends Dexie {
  settings: Table<{ key: string; value: unknown; updatedAt: number }, string>;
  providers: Table<Provider, string>;
  secrets: Table<Secret, string>;
  usage: Table<UsageRow, string>;
  requests: Table<SentRequest, string>;
  images: Table<StoredImage, [string, string]>;

  chats: Table<Chat, string>;
  entries: Table<Entry, string>;
  calls: Table<Call, string>;
  runs: Table<Run, string>;
  inbox: Table<InboxItem, string>;
  partials: Table<PartialReply, string>;

  folders: Table<Folder, string>;
  grants: Table<Grant, [string, string]>;
  blobs: Table<StoredBlob, string>;
  drafts: Table<DraftFile, [string, string]>;
  trails: Table<Trail, [string, string]>;
  discards: Table<Discard, string>;
  seen: Table<SeenFile, [string, string]>;
  changeSets: Table<ChangeSet, string>;
  lineComments: Table<LineComment, string>;
  tokens: Table<KnownToken, string>;
  allowedFiles: Table<AllowedFile, [string, string]>;
  pythonPackages: Table<PythonPackage, string>;

  projects: Table<Project, string>;
  ideas: Table<Idea, string>;
  evaluations: Table<Evaluation, string>;
  tasks: Table<Task, string>;
  seenTasks: Table<SeenTask, [string, string]>;

  attachments: Table<Attachment, string>;
  memories: Table<Memory, string>;
  skills: Table<StoredSkill, string>;
  loadedSkills: Table<LoadedSkill, [string, string]>;
  bases: Table<KnowledgeBase, string>;
  sources: Table<Source, string>;
  knowledge: Table<KnowledgeEntry, string>;
  knowledgeEvents: Table<KnowledgeEvent, string>;
  knowledgeJobs: Table<KnowledgeJob, string>;
  vectors: Table<PassageVector, [string, number]>;

  audit: Table<AuditRow, string>;

  workflows: Table<Workflow, string>;
  workflowSetups: Table<WorkflowSetup, string>;
  workflowRuns: Table<WorkflowRun, string>;
  drivenRuns: Table<DrivenRun, string>;
  mcpServers: Table<McpServer, string>;
  pairings: Table<Pairing, string>;
  origins: Table<AllowedOrigin, [string, string]>;

  device: Table<{ key: string; value: unknown }, string>;
  changes: Table<Change, string>;
  stamps: Table<Stamp, string>;
  tallies: Table<Tally, string>;
}

/** Format version 1. After a release it changes only through `MIGRATIONS`. */
const SCHEMA = {
  settings: 'key',
  providers: 'id',
  secrets: 'id',
  usage: 'id, at, rootChatId, turnId',
  requests: 'id, chatId',
  images: '[chatId+id], chatId, [chatId+sent]',

  chats: 'id, parentId, wantsTitle, activeAt',
  entries: 'id, [chatId+depth]',
  calls: 'id, entryId, [chatId+entryId]',
  runs: 'chatId, state.status',
  inbox: 'id, chatId, [chatId+kind]',
  partials: 'chatId',

  folders: 'id, &name',
  grants: '[folderId+scope], folderId, scope',
  blobs: 'hash',
  drafts: '[chatId+path], chatId',
  seen: '[chatId+path], chatId',
  changeSets: 'id, chatId, turnId, state',
  lineComments: 'id, chatId',
  pythonPackages: 'name',

  projects: 'id, folderId, deletedAt',
  ideas: 'id, projectId, deletedAt',
  evaluations: 'id, ideaId, state.status',
  tasks: 'id, planId, projectId, parentId, ideaId, chatId, [status+chatId], order, deletedAt, deletedWith',
  seenTasks: '[chatId+taskId], chatId',

  attachments: 'id, chatId, [chatId+sent]',
  memories: 'id, proposal.chatId',
  skills: 'id, name',
  loadedSkills: '[chatId+name], chatId',
  bases: 'id',
  sources: 'id, baseId, *refs',
  knowledge: 'id, ref, baseId, [baseId+status]',
  knowledgeEvents: 'id, entryId',
  knowledgeJobs: 'id, baseId, state',
  vectors: '[sourceId+start], sourceId, baseId',

  audit: 'id, startedAt',

  workflows: 'id',
  workflowSetups: 'workflowId, dueAt',
  workflowRuns: 'id, workflowId',
  drivenRuns: 'runId',
  mcpServers: 'id',
  pairings: 'id, confirmed',
  origins: '[chatId+origin], chatId',

  device: 'key',
  changes: 'id, deleted',
  stamps: 'id',
  tallies: 'key',
};

interface OpenOptions extends DexieOptions {
  /** A newer version of the app has the database. This connection is closed for good. */
  onOutdated?: () => void;
}

export function openDb({ onOutdated, ...options }: OpenOptions = {}, migrations = MIGRATIONS): Db {
  // Strict durability: an accepted message or a journal row must survive a power cut.
  // No query cache: it hears of another tab's write late, and the loop decides from what it reads.
  const db = new Dexie('deskhand', { chromeTransactionDurability: 'strict', cache: 'disabled', ...options });
  db.version(1).stores(SCHEMA);
  for (const [index, { stores = {}, records = {}, database }] of migrations.entries()) {
    db.version(index + 2)
      .stores(stores)
      .upgrade(async (transaction) => {
        for (const [table, transform] of Object.entries(records)) {
          await transaction
            .table(table)
            .toCollection()
            .modify((record: StoredRecord, row) => {
              row.value = transform(record);
              return row.value !== record;
            });
        }
        await database?.(transaction);
      });
  }
  db.use(changeLog).use(dropTallies);

  // Left alone, Dexie reopens a newer database, and old code would write old shapes into it.
  const retire = (): false => {
    db.close({ disableAutoOpen: true });
    onOutdated?.();
    return false;
  };
  // Dexie stores ten times the version, and counts up by one when it only adds missing indexes.
  const isNewer = (stored: number | null): boolean =>
    stored === null || Math.floor(stored / 10) > migrations.length + 1;
  db.on('versionchange', ({ newVersion }) => (isNewer(newVersion) ? retire() : undefined));
  db.on('ready', () => isNewer(db.backendDB().version) && retire(), true);
  return db as Db;
}

/** Runs `work` as one transaction. It may await nothing but the database. */
export function atomically<T>(db: Db, work: () => Promise<T>): Promise<T> {
  return db.transaction('rw', db.tables, async () => await work());
}
