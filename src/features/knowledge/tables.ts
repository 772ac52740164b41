import type { Table, Transaction } from 'dexie';
import { z } from 'zod';
import { sameModel } from '@/core/models/facts';
import { modelShape } from '@/core/models/tables';
import { startCopying } from '@/store/change-log';
import { link, text, time } from '@/store/shapes';
import { defineTable } from '@/store/table';
import {
  CATEGORIES,
  type KnowledgeBase,
  type KnowledgeEntry,
  type KnowledgeEvent,
  type KnowledgeJob,
  type PassageVector,
  type Source,
} from './contract';

declare module '@/store/db' {
  interface Db {
    knowledgeEvents: Table<KnowledgeEvent, string>;
    knowledgeJobs: Table<KnowledgeJob, string>;
    vectors: Table<PassageVector, [string, number]>;
    knowledge: Table<KnowledgeEntry, string>;
    sources: Table<Source, string>;
    bases: Table<KnowledgeBase, string>;
  }
}

const span = z.object({ start: z.int(), end: z.int() });

const knowledgeEvents = defineTable('knowledgeEvents', {
  indexes: 'id, entryId',
  erasedWith: { entryId: 'knowledge' },
  erasure: 'plain',
  copies: {
    shape: z.object({ id: text, entryId: text, at: time, kind: text }),
    merge: 'whole',
    fromBackup: 'harmless',
  },
  fork: 'skip',
});

const knowledgeJobs = defineTable('knowledgeJobs', {
  indexes: 'id, baseId, state',
  erasedWith: { sourceId: 'sources' },
  erasure: 'plain',
  copies: {
    shape: z.object({
      id: text,
      kind: z.enum(['compile', 'index']),
      sourceId: text,
      baseId: text,
      sourceRef: text,
      state: text,
      unread: z.array(span),
      analysis: text,
      segments: z.array(span.extend({ state: text })),
    }),
    merge: 'whole',
    // Going on spends money, so elsewhere it waits for the user.
    atRest: (job) => (['queued', 'running'].includes(job.state) ? { ...job, state: 'interrupted' } : job),
    fromBackup: 'harmless',
  },
  fork: 'skip',
  migrations: { 2: { database: (transaction) => startCopying(transaction, 'knowledgeJobs') } },
});

/** Format 1 kept a vector only as long as its source and its model stayed as they were. */
async function noteOrigins(transaction: Transaction): Promise<void> {
  const bases = await transaction.table<KnowledgeBase>('bases').toArray();
  const jobs = await transaction.table<KnowledgeJob>('knowledgeJobs').toArray();
  const models = new Map(bases.map(({ id, embeddingModel }) => [id, embeddingModel?.model]));
  const refs = new Map(jobs.map(({ id, sourceRef }) => [id, sourceRef]));
  await transaction
    .table<PassageVector>('vectors')
    .toCollection()
    .modify((row) => {
      row.model = models.get(row.baseId) ?? '';
      row.sourceRef = refs.get(`index:${row.sourceId}`) ?? '';
    });
  await startCopying(transaction, 'vectors');
}

const vectors = defineTable('vectors', {
  indexes: '[sourceId+start], sourceId, baseId',
  erasedWith: { sourceId: 'sources' },
  erasure: 'plain',
  copies: {
    shape: span.extend({
      sourceId: text,
      baseId: text,
      sourceRef: text,
      model: text,
      vector: z.instanceof(Float32Array),
    }),
    merge: 'whole',
    fromBackup: 'harmless',
  },
  fork: 'skip',
  migrations: { 2: { database: noteOrigins } },
});

function wordsOf({ title, body, evidence }: KnowledgeEntry): string {
  return [title, body, ...evidence.map(({ quote }) => `> ${quote}`)].join('\n');
}

const knowledge = defineTable('knowledge', {
  indexes: 'id, ref, baseId, [baseId+status]',
  erasedWith: { baseId: 'bases' },
  erasure: { final: true },
  copies: {
    shape: z.object({
      id: text,
      baseId: text,
      ref: text,
      title: text,
      body: text,
      category: z.enum(CATEGORIES),
      tags: z.array(text),
      status: z.enum(['draft', 'approved', 'rejected', 'merged']),
      evidence: z.array(z.object({ sourceId: text, sourceRef: text, quote: text })),
    }),
    merge: 'whole',
    fromBackup: {
      disarm(entry, own) {
        if (entry.status !== 'approved') return entry;
        if (own?.status !== 'approved') return { ...entry, status: 'draft' };
        return wordsOf(own) === wordsOf(entry) ? entry : null;
      },
      describe: (entry) => ({
        effect: 'instructs',
        title: entry.title,
        text: wordsOf(entry).slice(entry.title.length + 1),
      }),
    },
  },
  fork: 'skip',
});

const sources = defineTable('sources', {
  indexes: 'id, baseId, *refs, [id+ref]',
  // One that was made from a chat is the user's copy of it, and outlives the chat.
  erasedWith: { baseId: 'bases' },
  erasure: {
    final: true,
    isWrittenBy: ({ baseId, name }, _operation, input) => input.base_id === baseId && input.name === name,
  },
  copies: {
    shape: z.object({ id: text, baseId: text, name: text, text, ref: text, refs: z.array(text) }),
    merge: 'whole',
    fromBackup: 'harmless',
    isLarge: true,
  },
  fork: 'skip',
});

const bases = defineTable('bases', {
  indexes: 'id',
  // It outlives its project, and can be given to another.
  erasedWith: {},
  erasure: { final: true },
  copies: {
    shape: z.object({ id: text, name: text, projectId: link, embeddingModel: modelShape.nullable() }),
    merge: 'whole',
    fromBackup: {
      // With a model, each message is sent to it, and the sources' own text reaches the agent.
      disarm: (base, own) =>
        sameModel(base.embeddingModel, own?.embeddingModel ?? null)
          ? base
          : { ...base, embeddingModel: own?.embeddingModel ?? null },
      describe: ({ name, embeddingModel }) => ({
        effect: 'contacts',
        title: name,
        text: embeddingModel?.model ?? '',
      }),
    },
  },
  fork: 'skip',
});

export const knowledgeTables = [knowledgeEvents, knowledgeJobs, vectors, knowledge, sources, bases];
