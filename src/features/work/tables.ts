import type { Table } from 'dexie';
import { z } from 'zod';
import { link, text, time } from '@/store/shapes';
import { defineTable, erasedFrom } from '@/store/table';
import {
  PRIORITIES,
  PROJECT_STATUSES,
  TASK_STATUSES,
  type Evaluation,
  type Idea,
  type Project,
  type SeenTask,
  type Task,
} from './contract';

declare module '@/store/db' {
  interface Db {
    seenTasks: Table<SeenTask, [string, string]>;
    tasks: Table<Task, string>;
    evaluations: Table<Evaluation, string>;
    ideas: Table<Idea, string>;
    projects: Table<Project, string>;
  }
}

const work = z.object({ id: text, description: text, deletedAt: time.nullable(), updatedAt: time });

const seenTasks = defineTable('seenTasks', {
  indexes: '[chatId+taskId], chatId',
  erasedWith: { chatId: 'chats', taskId: 'tasks' },
  erasure: 'plain',
  copies: { shape: z.object({ chatId: text, taskId: text }), merge: 'whole', fromBackup: 'harmless' },
  fork: 'skip',
});

const tasks = defineTable('tasks', {
  indexes: 'id, planId, projectId, parentId, ideaId, chatId, [status+chatId], order, deletedAt, deletedWith',
  erasedWith: { planId: 'chats', deletedWith: ['projects', 'tasks'] },
  erasure: {
    final: true,
    async after({ db, now }, erased) {
      const chatIds = erasedFrom(erased, 'chats').map(({ id }) => id);
      await db.tasks.where('chatId').anyOf(chatIds).modify({ chatId: null, updatedAt: now() });
    },
  },
  copies: {
    shape: work.extend({
      title: text,
      status: z.enum(TASK_STATUSES),
      priority: z.enum(PRIORITIES),
      order: text,
      planId: text,
      parentId: link,
      criteria: z.array(text),
      dependsOn: z.array(text),
      rounds: z.array(z.object({ comment: text })),
    }),
    merge: 'fields',
    fromBackup: 'harmless',
  },
  fork: 'skip',
});

const evaluations = defineTable('evaluations', {
  indexes: 'id, ideaId, state.status',
  erasedWith: { ideaId: 'ideas' },
  erasure: 'plain',
  copies: {
    shape: z.object({
      id: text,
      ideaId: text,
      caseFor: text,
      caseAgainst: text,
      state: z.object({ status: text }),
    }),
    merge: 'whole',
    fromBackup: 'harmless',
  },
  fork: 'skip',
});

const ideas = defineTable('ideas', {
  indexes: 'id, projectId, deletedAt',
  erasedWith: {},
  erasure: { final: true },
  copies: {
    shape: work.extend({ title: text, tags: z.array(text), projectId: link }),
    merge: 'fields',
    fromBackup: 'harmless',
  },
  fork: 'skip',
});

const projects = defineTable('projects', {
  indexes: 'id, folderId, deletedAt',
  erasedWith: {},
  erasure: { final: true },
  copies: {
    shape: work.extend({
      name: text,
      instructions: text,
      status: z.enum(PROJECT_STATUSES),
      group: text,
      folderId: link,
    }),
    merge: 'fields',
    fromBackup: {
      // Its chats are given its folder and its instructions.
      disarm: (project, own) => ({
        ...project,
        instructions: own?.instructions ?? '',
        folderId: own?.folderId ?? null,
        writable: own?.writable ?? project.writable,
      }),
      describe: ({ name, instructions }) => ({
        effect: instructions ? 'instructs' : 'permits',
        title: name,
        text: instructions,
      }),
    },
  },
  fork: 'skip',
});

export const workTables = [seenTasks, tasks, evaluations, ideas, projects];
