import { z } from 'zod';
import { DeskhandError, found } from '@/base/errors';
import { defineUserOperation } from '@/core/operations/operation';
import { CATEGORIES, type KnowledgeEntry } from '@/features/knowledge/contract';
import type { Store } from '@/store/store';
import { idInput } from './bases';
import { noteEvent } from './timeline';

export const wordingInput = z.object({
  title: z.string().trim().min(1).max(200),
  body: z.string().trim().min(1).max(20_000),
  category: z.enum(CATEGORIES),
  tags: z
    .array(z.string().trim().max(40))
    .max(20)
    .transform((tags) => [...new Set(tags)].filter(Boolean)),
});

export async function liveEntry({ db }: Store, id: string): Promise<KnowledgeEntry> {
  const entry = await db.knowledge.get(id);
  return found(entry?.status === 'merged' ? undefined : entry, 'entry');
}

const reviewEntries = defineUserOperation({
  name: 'review_knowledge',
  description: 'Approve or reject entries, or put them back into the review queue.',
  input: z.object({ ids: z.array(z.string()), status: z.enum(['approved', 'rejected', 'draft']) }),
  risk: 'record',
  atomic: true,
  async run({ ids, status }, context) {
    for (const id of ids) {
      if ((await liveEntry(context, id)).status === status) continue;
      await context.db.knowledge.update(id, { status, updatedAt: context.now() });
      await noteEvent(context, { entryId: id, kind: status });
    }
  },
});

const editEntry = defineUserOperation({
  name: 'edit_knowledge',
  description: 'Reword an entry. Its evidence stays as the source has it.',
  input: idInput.extend({ wording: wordingInput }),
  risk: 'record',
  atomic: true,
  async run({ id, wording }, context) {
    await context.db.knowledge.put({
      ...(await liveEntry(context, id)),
      ...wording,
      updatedAt: context.now(),
    });
    await noteEvent(context, { entryId: id, kind: 'edited' });
  },
});

const mergeEntries = defineUserOperation({
  name: 'merge_knowledge',
  description: 'Merge an entry into another, which gets the given wording and the evidence of both.',
  input: idInput.extend({ into: z.string(), wording: wordingInput }),
  risk: 'record',
  atomic: true,
  async run({ id, into, wording }, context) {
    const { db, now } = context;
    const [merged, kept] = [await liveEntry(context, id), await liveEntry(context, into)];
    if (id === into || merged.baseId !== kept.baseId) {
      throw new DeskhandError('bad_merge', 'Only two different entries of one knowledge base can be merged.');
    }
    const evidence = new Map(
      [...kept.evidence, ...merged.evidence].map((one) => [one.sourceId + one.quote, one]),
    );
    // Citations of an approved entry must go on holding.
    const status = merged.status === 'approved' ? merged.status : kept.status;
    await db.knowledge.put({
      ...kept,
      ...wording,
      status,
      evidence: [...evidence.values()],
      updatedAt: now(),
    });
    await db.knowledge.update(id, { status: 'merged', mergedInto: into, updatedAt: now() });
    for (const event of await db.knowledgeEvents.where({ entryId: id }).toArray()) {
      if (event.kind === 'compiled' || event.kind === 'used')
        await db.knowledgeEvents.put({ ...event, entryId: into });
    }
    await noteEvent(context, { entryId: into, kind: 'merged', name: merged.title });
  },
});

const keepEntry = defineUserOperation({
  name: 'keep_knowledge',
  description: 'Keep an entry in use although a new version of its source no longer has what it quotes.',
  input: idInput,
  risk: 'record',
  atomic: true,
  async run({ id }, context) {
    const { db, now } = context;
    const { evidence } = await liveEntry(context, id);
    const sources = await db.sources.bulkGet(evidence.map(({ sourceId }) => sourceId));
    const kept = evidence.map((one, index) => ({ ...one, keptFor: sources[index]?.ref }));
    await db.knowledge.update(id, { evidence: kept, updatedAt: now() });
    await noteEvent(context, { entryId: id, kind: 'kept' });
  },
});

export const reviewOperations = [reviewEntries, keepEntry, editEntry, mergeEntries] as const;
