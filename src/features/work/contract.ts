import type { ComponentType } from 'react';
import type { Failure } from '@/base/errors';
import { rootChatId } from '@/core/chat/family';
import type { ModelRef } from '@/core/models/records';
import type { Caller } from '@/core/operations/audit-records';
import type { Db } from '@/store/db';
import { isLive, linked } from '@/store/live';
import type { Store } from '@/store/store';
import type { workOperations } from './engine/operations';

/** What projects, ideas and tasks have in common. */
export interface WorkRecord {
  id: string;
  /** Set while it is in the trash. */
  deletedAt: number | null;
  createdAt: number;
  updatedAt: number;
}

export const PROJECT_STATUSES = ['active', 'paused', 'done', 'archived'] as const;

/** What a look at a folder found. */
export interface Scan {
  stack: string[];
  /** The directories of a monorepo's packages. */
  packages: string[];
  /** Its start. */
  readme: string;
}

export interface Project extends WorkRecord {
  name: string;
  description: string;
  /** Told to the agent in each of the project's chats. Only the user writes them. */
  instructions: string;
  status: (typeof PROJECT_STATUSES)[number];
  group: string;
  folderId: string | null;
  /** Whether the project's chats may change the folder. */
  writable: boolean;
  scan: Scan | null;
}

export interface Idea extends WorkRecord {
  title: string;
  description: string;
  tags: string[];
  projectId: string | null;
  /** Whether the project was made from it. */
  promoted: boolean;
}

/** Each is scored from 1 to 10, and more is always better. */
export const DIMENSIONS = ['value', 'feasibility', 'novelty', 'ease', 'safety'] as const;
export const SIDES = ['for', 'against', 'even'] as const;
export const RECOMMENDATIONS = ['pursue', 'refine', 'drop'] as const;

export interface Verdict {
  /** The case that was stronger. */
  winner: (typeof SIDES)[number];
  scores: Record<(typeof DIMENSIONS)[number], number>;
  recommendation: (typeof RECOMMENDATIONS)[number];
  summary: string;
  firstTasks: string[];
}

export function meanScore({ scores }: Pick<Verdict, 'scores'>): number {
  return DIMENSIONS.reduce((sum, dimension) => sum + scores[dimension], 0) / DIMENSIONS.length;
}

/** Only a finished evaluation has scores. */
export type EvaluationState =
  | { status: 'running' }
  | { status: 'failed'; failure: Failure }
  | { status: 'done'; verdict: Verdict; model: ModelRef };

export interface Evaluation {
  id: string;
  ideaId: string;
  /** Empty until it has been made. */
  caseFor: string;
  caseAgainst: string;
  state: EvaluationState;
  createdAt: number;
  updatedAt: number;
}

export const TASK_STATUSES = ['todo', 'in_progress', 'in_review', 'done', 'blocked', 'cancelled'] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];

/** The state machine: where a task may go from each status. */
export const MOVES: Record<TaskStatus, readonly TaskStatus[]> = {
  todo: ['in_progress', 'blocked', 'cancelled'],
  in_progress: ['in_review', 'todo', 'blocked', 'cancelled'],
  in_review: ['done', 'in_progress', 'cancelled'],
  done: ['todo'],
  blocked: ['todo', 'in_progress', 'cancelled'],
  cancelled: ['todo'],
};

export function isClosed({ status }: Pick<Task, 'status'>): boolean {
  return status === 'done' || status === 'cancelled';
}

export const PRIORITIES = ['urgent', 'high', 'medium', 'low'] as const;

/** The `planId` of a task that is in no chat's plan. It is not null, since null cannot be indexed. */
export const BOARD = '';

export interface Task extends WorkRecord {
  title: string;
  description: string;
  status: TaskStatus;
  priority: (typeof PRIORITIES)[number];
  /** A fractional index: a task moves between two others without either being written. */
  order: string;
  criteria: string[];
  parentId: string | null;
  dependsOn: string[];
  projectId: string | null;
  ideaId: string | null;
  /** The chat whose plan it is a step of, or `BOARD`. */
  planId: string;
  /** One for each time that it was sent back from review. */
  rounds: { comment: string; at: number }[];
  /** The chat that holds its one draft. An agent works in that chat, and another feature in chats below it. */
  chatId: string | null;
  /** The newest turn of that chat which `status` already accounts for, or empty. */
  settledTurnId: string;
  /** When it last went into progress. */
  startedAt: number | null;
  /** The project or task that took it into the trash, and that brings it back. */
  deletedWith: string | null;
}

/** The status of a task that a chat's model last read or set. */
export interface SeenTask {
  chatId: string;
  taskId: string;
  status: TaskStatus;
}

export const TRASH_KINDS = ['chat', 'project', 'idea', 'task'] as const;
export type TrashKind = (typeof TRASH_KINDS)[number];

export function byOrder(a: Task, b: Task): number {
  return a.order === b.order ? (a.id < b.id ? -1 : 1) : a.order < b.order ? -1 : 1;
}

/** The tasks with this value that are not in the trash, in their order. */
export async function tasksWhere(
  db: Db,
  index: 'planId' | 'projectId' | 'parentId' | 'ideaId',
  value: string,
): Promise<Task[]> {
  return (await db.tasks.where(index).equals(value).toArray()).filter(isLive).sort(byOrder);
}

/** The projects that are not in the trash, by name. */
export async function liveProjects(db: Db): Promise<Project[]> {
  return (await db.projects.toArray()).filter(isLive).sort((a, b) => a.name.localeCompare(b.name));
}

/** The project that a chat, or the chat that delegated to it, belongs to. */
export async function projectIdOf(db: Db, chatId: string | undefined): Promise<string | null> {
  const chat = chatId ? await db.chats.get(await rootChatId(db, chatId)) : undefined;
  return (await linked(db.projects, chat?.projectId))?.id ?? null;
}

/** The rows that hold for a chat: those of all projects first, then those of its own. */
export async function inScope<Row extends { projectId: string | null }>(
  db: Db,
  chatId: string | undefined,
  rows: Row[],
): Promise<Row[]> {
  const own = await projectIdOf(db, chatId);
  return [
    ...rows.filter(({ projectId }) => projectId === null),
    ...rows.filter(({ projectId }) => own && projectId === own),
  ];
}

export interface FoundProject {
  /** Within the parent folder. */
  path: string;
  stack: string[];
}

export interface ProjectSelectProps {
  /** A project's id, or empty. */
  value: string;
  /** The label of the empty choice. */
  none?: string;
  onChange: (projectId: string) => void;
}

export interface ProjectSection {
  name: string;
  view: ComponentType<{ project: Project }>;
}

/** Other features read this one's tables through these. A record in the trash is found too. */
export function taskById(db: Db, id: string): Promise<Task | undefined> {
  return db.tasks.get(id);
}

export function projectById(db: Db, id: string): Promise<Project | undefined> {
  return db.projects.get(id);
}

export function taskOfChat(db: Db, chatId: string): Promise<Task | undefined> {
  return db.tasks.where({ chatId }).first();
}

export async function hasDraft(db: Db, chatId: string | null): Promise<boolean> {
  return chatId !== null && (await db.drafts.where({ chatId }).count()) > 0;
}

/**
 * The folder in which work on a task goes on: where its changes wait, or else its project's. A task that has neither
 * can use `spareId`, unless that is the folder of another project than its own.
 */
export async function folderOfTask(
  db: Db,
  task: Task,
  spareId: string | null = null,
): Promise<string | null> {
  const chat = await db.chats.get(task.chatId ?? '');
  const project = await linked(db.projects, task.projectId);
  const used = chat?.workingFolderId ?? null;
  if (used && (await hasDraft(db, task.chatId))) return used;
  if (!project) return used ?? spareId;
  if (await db.folders.get(project.folderId ?? '')) return project.folderId;
  if (used && chat?.projectId === project.id) return used;
  const owners = await db.projects.where({ folderId: spareId ?? '' }).toArray();
  return owners.some(isLive) ? null : spareId;
}

/** The store, and who is acting on it. */
export type Actor = Store & { caller: Caller };

/** What has just been done to a task. */
export type TaskNews = { kind: 'sent back'; comment: string } | { kind: 'done' } | { kind: 'set aside' };

declare module '@/core/operations/operation' {
  interface FeatureHooks {
    /** Whether this feature is at work on a task, or waits for the user to take delivery of its draft. */
    taskStage?: (db: Db, taskId: string) => Promise<'working' | 'delivering' | undefined>;
    /** Runs in the transaction that changes the task. It answers true if this feature will do the rework. */
    taskNews?: (actor: Actor, task: Task, news: TaskNews) => Promise<boolean>;
    /**
     * The work feature's own, for others to call in a transaction. It refuses a task that is being worked on, and
     * otherwise gives the id of the chat that holds the task's draft. A task with no chat gets `spare.chatId`.
     */
    takeTask?: (
      actor: Actor & { hooks: readonly FeatureHooks[] },
      task: Task,
      spare: { chatId: string; folderId: string | null },
    ) => Promise<string>;
  }
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    work: typeof workOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    work:
      | 'already_promoted'
      | 'bad_verdict'
      | 'draft_open'
      | 'evaluation_cancelled'
      | 'evaluation_interrupted'
      | 'evaluation_running'
      | 'folder_bound'
      | 'folder_not_held'
      | 'illegal_move'
      | 'in_trash'
      | 'needs_comment'
      | 'no_scan'
      | 'no_such_step'
      | 'plan_full'
      | 'step_needs_title'
      | 'task_busy'
      | 'task_cycle'
      | 'task_moved'
      | 'task_needs_folder'
      | 'task_waits';
  }
}

declare module '@/kit/slots' {
  interface Slots {
    'work.projectSelect': ProjectSelectProps;
    /** Under the agent's report on a task in review, whether or not it has a draft. */
    'work.review': { task: Task };
    /** At the top of a task's page, for what another feature does or last did with it. */
    'work.aboutTask': { task: Task };
    /** The comment box and the button that send a task in review back. */
    'work.sendBack': { task: Task };
  }

  interface Lists {
    /** What a project's page gathers. */
    'work.projectSections': ProjectSection;
    /** A feature that is at work on a task shows the review itself, in `work.aboutTask`. */
    'work.workers': { isAtWork: (taskId: string) => Promise<boolean> };
  }
}
