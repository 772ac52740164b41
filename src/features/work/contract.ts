import type { ComponentType } from 'react';
import type { Failure } from '@/base/errors';
import { rootChatId } from '@/core/chat/family';
import type { ModelRef } from '@/core/models/records';
import type { Db } from '@/store/db';
import { isLive, linked } from '@/store/live';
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
  /** The chat in which the agent works on it. */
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

export function taskInReview(db: Db, chatId: string): Promise<Task | undefined> {
  return db.tasks.where('[status+chatId]').equals(['in_review', chatId]).first();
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
      | 'no_scan'
      | 'no_such_step'
      | 'plan_full'
      | 'step_needs_title'
      | 'task_busy'
      | 'task_cycle'
      | 'task_moved'
      | 'task_waits';
  }
}

declare module '@/kit/slots' {
  interface Slots {
    'work.projectSelect': ProjectSelectProps;
    /** Under the agent's report on a task in review, whether or not it has a draft. */
    'work.review': { task: Task };
  }

  interface Lists {
    /** What a project's page gathers. */
    'work.projectSections': ProjectSection;
  }
}
